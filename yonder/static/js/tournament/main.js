// A tournament's pages, and the form for its settings.

import "../lib/live-page.js";
import "../lib/option-fields.js";
import "../lib/tiebreak-fields.js";
import "./walk-in.js";
import { byId, dataOf, fieldOf, findOne, maybeById, requiredData } from "../lib/dom.js";
import { people } from "../lib/sheet-people.js";
import { takeSheets } from "../lib/sheet-upload.js";

/** @param {HTMLFormElement} form */
function showFieldsOfFormat(form) {
  const format = fieldOf(form, "format");
  /** @type {Record<string, string[]>} */
  const settings = JSON.parse(requiredData(format, "settings"));
  for (const name of Object.values(settings).flat())
    findOne(form, `.field-${name}`, HTMLElement).hidden = !settings[format.value].includes(name);
}

/**
 * The other kinds' fields leave the form, so that they are not sent. They keep what was typed.
 * @param {HTMLFormElement} form
 */
function followKind(form) {
  const parts = [...byId("by-kind").children];
  const kind = fieldOf(form, "kind");
  const showParts = () =>
    byId("by-kind").replaceChildren(
      ...parts.filter((part) => requiredData(part, "kinds").includes(kind.value)),
    );
  kind.onchange = showParts;
  showParts();
}

if (maybeById("by-kind")) followKind(byId("result", HTMLFormElement));
if (maybeById("sheet-upload")) takeSheets(byId("sheet-upload", HTMLFormElement), people());
document.addEventListener("click", ({ target }) => "prints" in dataOf(target) && print());
if (document.querySelector("#settings [name=format]")) {
  const form = byId("settings", HTMLFormElement);
  form.onchange = () => showFieldsOfFormat(form);
  showFieldsOfFormat(form);
}
// The last to take their seat starts the game.
const match = maybeById("event")?.dataset.match;
if (match && location.search === "?seated") location.replace(`/matches/${match}/`);
