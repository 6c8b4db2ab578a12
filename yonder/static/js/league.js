// A league's pages, and the form for its settings.

import "./lib/live-page.js";
import "./lib/option-fields.js";
import "./lib/tiebreak-fields.js";
import { byId, findAll, findOne, maybeById } from "./lib/dom.js";

/**
 * The rotation offers one more round than it has.
 * @param {HTMLElement} form
 */
function showTurns(form) {
  let isOffered = true;
  for (const field of findAll(form, '[class*="field-turn-"]', HTMLElement)) {
    field.hidden = !isOffered;
    isOffered &&= Boolean(findOne(field, "select", HTMLSelectElement).value);
  }
}

if (maybeById("settings")) {
  byId("settings").onchange = () => showTurns(byId("settings"));
  showTurns(byId("settings"));
}
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
for (const option of findAll(document, "[data-own-zone] option", HTMLOptionElement))
  if (option.value === timeZone) option.selected = true;
