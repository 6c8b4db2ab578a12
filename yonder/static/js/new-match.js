// Shows only the fields that the choices so far call for.

import "./lib/option-fields.js";
import { byId, fieldOf, findAll, findOne, maybeFieldOf, requireType } from "./lib/dom.js";

const form = byId("new-match", HTMLFormElement);
const [opponent, side] = ["opponent", "side"].map((name) =>
  requireType(form.elements.namedItem(name), RadioNodeList, name),
);
const visibility = fieldOf(form, "visibility");
/** @param {string} name */
const field = (name) => findOne(form, `.field-${name}`, HTMLElement);
let wanted = visibility.value; // as the person chose it
/** @type {string | null} */
let forced = null; // what the kind of opponent has made of it

function update() {
  const seats = Number(maybeFieldOf(form, "option-players")?.value ?? side.length - 1);
  for (const choice of side) choice.parentElement?.toggleAttribute("hidden", Number(choice.value) >= seats);
  if (Number(side.value) >= seats) side.value = "0";

  field("opponent").hidden = field("side").hidden = seats === 1;
  const kinds = opponent.value === "mixed" || seats === 1 ? [] : [opponent.value];
  byId("seats").hidden = kinds.length > 0 || seats === 1;
  for (const [seat, row] of findAll(byId("seats"), ":scope > *", HTMLElement).entries()) {
    row.hidden = seat >= seats || String(seat) === side.value;
    if (!row.hidden && !byId("seats").hidden) kinds.push(findOne(row, "select", HTMLSelectElement).value);
  }
  field("level").hidden = !kinds.includes("bot");
  const hasRival = kinds.some((kind) => kind !== "bot" && kind !== "screen");
  if (maybeFieldOf(form, "rated")) field("rated").hidden = fieldOf(form, "rated").disabled = !hasRival;
  field("names").hidden = !kinds.includes("name");
  field("visibility").hidden = kinds.includes("open");

  // A public match's open seat could be taken by anyone, and not only by the friend.
  if (visibility.value !== forced) wanted = visibility.value;
  const anyone = findOne(visibility, '[value="public"]', HTMLOptionElement);
  anyone.disabled = kinds.includes("link") && !kinds.includes("open");
  if (kinds.includes("open")) forced = "public";
  else forced = anyone.disabled && wanted === "public" ? "unlisted" : null;
  visibility.value = forced ?? wanted;
}

form.addEventListener("change", update);
update();
