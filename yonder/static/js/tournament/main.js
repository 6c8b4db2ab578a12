// A tournament's pages, and the form for its settings.

import "../event-page.js";
import { byId } from "../dom.js";

const FORMATS_OF_FIELDS = {
  rounds: ["swiss", "round_robin"],
  cycles: ["round_robin"],
  minutes: ["arena"],
  round_minutes: ["swiss", "round_robin", "knockout"],
};
function showFieldsOfFormat(form) {
  for (const [name, formats] of Object.entries(FORMATS_OF_FIELDS))
    form.querySelector(`.field-${name}`).hidden = !formats.includes(form.elements.format.value);
  for (const field of form.querySelectorAll('[class*="field-tiebreak-"]:not(.field-tiebreak-0)'))
    field.hidden = form.elements["tiebreak-0"].value === "usual";
}

document.addEventListener("click", ({ target }) => "prints" in target.dataset && print());
if (byId("settings")) {
  byId("settings").onchange = () => showFieldsOfFormat(byId("settings"));
  showFieldsOfFormat(byId("settings"));
}
// The last to take their seat starts the game.
const match = byId("event")?.dataset.match;
if (match && location.search === "?seated") location.replace(`/matches/${match}/`);
