// Loads the page again, but only when that would cost the person nothing.

import { isField } from "./dom.js";

/** @import { Field } from "./dom.js" */

const AT_REST_AFTER = 5000;
/** @type {Set<Field>} */
const edited = new Set();
let activeAt = 0;

/** @param {Field} field */
function holdsWork(field) {
  if (!field.isConnected) return false;
  if (field instanceof HTMLSelectElement) return Boolean(field.form);
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type))
    return Boolean(field.form) && field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** A script with work that is not stored yet cancels the window's "beforereload", or marks it data-unsaved. */
function isInUse() {
  return (
    (!document.hidden && Date.now() - activeAt < AT_REST_AFTER) ||
    [...edited].some(holdsWork) ||
    // The answer to a form may show something only once, and a reload would send the form again.
    document.querySelector("meta[data-posted], dialog[open], [inert], [data-unsaved]") ||
    !dispatchEvent(new Event("beforereload", { cancelable: true }))
  );
}

/** Whether the reload has begun. */
export function reloadIfFree() {
  if (isInUse()) return false;
  location.reload();
  return true;
}

export function reloadNow() {
  if (document.querySelector("meta[data-posted]")) location.replace(location.href.split("#")[0]);
  else location.reload();
}

function noteActivity() {
  activeAt = Date.now();
}

addEventListener("input", ({ target }) => isField(target) && edited.add(target), { capture: true });
for (const name of ["pointerdown", "keydown"]) addEventListener(name, noteActivity, { capture: true });
