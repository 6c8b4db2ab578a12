// A tournament's pages: they keep themselves up to date, and take a player to each new game.

import "../forms.js";
import { byId } from "../dom.js";
import { followNews } from "../news.js";
import { localiseField, localiseTimes } from "../times.js";

const AT_MOST_EVERY = 1000;
const WALL_EVERY = 2000;
const FORMATS_OF_FIELDS = {
  rounds: ["swiss", "round_robin"],
  cycles: ["round_robin"],
  minutes: ["arena"],
  round_minutes: ["swiss", "round_robin", "knockout"],
};
let [isRefreshing, isStale] = [false, false];

/** What someone is filling in, or is being told about, is left alone. */
function isInUse(part) {
  const fields = [...part.querySelectorAll("input:not([type=hidden]), select")];
  const isChanged = (field) =>
    field.matches("select") ? field.selectedIndex > 0 : field.value !== field.defaultValue;
  return (
    fields.some((field) => field === document.activeElement || isChanged(field)) ||
    part.querySelector("form > .problem, [inert]")
  );
}

async function show(page) {
  const { match } = page.getElementById("event").dataset;
  if (match && match !== byId("event").dataset.match && page.querySelector(".own"))
    return location.assign(`/matches/${match}/`);
  localiseTimes(page);
  // So that no board on the wall goes blank while its next picture comes.
  await Promise.allSettled(
    [...page.images].map((image) => Object.assign(new Image(), { src: image.getAttribute("src") }).decode()),
  );
  for (const part of page.querySelectorAll("[data-live]")) {
    const old = byId(part.id);
    if (old && !old.isEqualNode(part) && !isInUse(old)) old.replaceWith(part);
  }
}

async function refresh() {
  isStale = true;
  if (isRefreshing) return;
  for (isRefreshing = true; isStale; await new Promise((resolve) => setTimeout(resolve, AT_MOST_EVERY))) {
    isStale = false;
    const text = await fetch(location.href).then(
      (reply) => reply.ok && reply.text(),
      () => null,
    );
    const page = new DOMParser().parseFromString(text || "", "text/html");
    if (page.getElementById("event")) await show(page);
  }
  isRefreshing = false;
}

function showFieldsOfFormat(form) {
  for (const [name, formats] of Object.entries(FORMATS_OF_FIELDS))
    form.querySelector(`.field-${name}`).hidden = !formats.includes(form.elements.format.value);
  for (const field of form.querySelectorAll('[class*="field-tiebreak-"]:not(.field-tiebreak-0)'))
    field.hidden = form.elements["tiebreak-0"].value === "usual";
}

document.querySelectorAll("[data-moment]").forEach(localiseField);
document.addEventListener("click", ({ target }) => "prints" in target.dataset && print());
if (byId("settings")) {
  byId("settings").onchange = () => showFieldsOfFormat(byId("settings"));
  showFieldsOfFormat(byId("settings"));
} else if (byId("event")) {
  followNews(`tournaments/${byId("event").dataset.id}`, { onFrame: refresh, onDoubt: refresh });
  if (byId("wall")) setInterval(() => document.hidden || refresh(), WALL_EVERY);
}
