// A league's pages, and the form for its settings.

import "./lib/live-page.js";
import { byId } from "./lib/dom.js";

/** The rotation offers one more round than it has. */
function showTurns(form) {
  let isOffered = true;
  for (const field of form.querySelectorAll('[class*="field-turn-"]')) {
    field.hidden = !isOffered;
    isOffered &&= Boolean(field.querySelector("select").value);
  }
}

if (byId("settings")) {
  byId("settings").onchange = () => showTurns(byId("settings"));
  showTurns(byId("settings"));
}
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
for (const option of document.querySelectorAll("[data-own-zone] option"))
  if (option.value === timeZone) option.selected = true;
