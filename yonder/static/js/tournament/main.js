// A tournament's pages, and the form for its settings.

import "../lib/live-page.js";
import { byId } from "../lib/dom.js";
import { askAboutRows } from "./entry-list.js";

const FORMATS_OF_FIELDS = {
  rounds: ["swiss", "round_robin"],
  cycles: ["round_robin"],
  leaver_rule: ["round_robin"],
  minutes: ["arena"],
  round_minutes: ["swiss", "round_robin", "knockout"],
};
function showFieldsOfFormat(form) {
  for (const [name, formats] of Object.entries(FORMATS_OF_FIELDS))
    form.querySelector(`.field-${name}`).hidden = !formats.includes(form.elements.format.value);
  for (const field of form.querySelectorAll('[class*="field-tiebreak-"]:not(.field-tiebreak-0)'))
    field.hidden = form.elements["tiebreak-0"].value === "usual";
}

/** The other kinds' fields leave the form, so that they are not sent. They keep what was typed. */
function followKind(form) {
  const parts = [...byId("by-kind").children];
  const { kind } = form.elements;
  kind.onchange = () =>
    byId("by-kind").replaceChildren(...parts.filter((part) => part.dataset.kinds.includes(kind.value)));
  kind.onchange();
}

if (byId("by-kind")) followKind(byId("result"));
if (byId("entry-list")) askAboutRows(byId("entry-list"));
document.addEventListener("click", ({ target }) => "prints" in target.dataset && print());
if (byId("settings")) {
  byId("settings").onchange = () => showFieldsOfFormat(byId("settings"));
  showFieldsOfFormat(byId("settings"));
}
// The last to take their seat starts the game.
const match = byId("event")?.dataset.match;
if (match && location.search === "?seated") location.replace(`/matches/${match}/`);
