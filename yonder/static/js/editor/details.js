// The fields for all that the pieces do not tell, such as the side to move.

import { isField } from "../lib/dom.js";

/** @import { Arrangement } from "../types/editor.js" */

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => [...form.elements].filter(isField);

/**
 * @param {HTMLFormElement} form
 * @param {string[]} numbers the names of the details that are numbers
 * @returns {Arrangement["details"]}
 */
export function readDetails(form, numbers) {
  return Object.fromEntries(
    fieldsOf(form).map((field) => {
      if (field instanceof HTMLInputElement && field.type === "checkbox") return [field.name, field.checked];
      return [field.name, numbers.includes(field.name) ? Number(field.value) : field.value];
    }),
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {Arrangement["details"]} details
 */
export function showDetails(form, details) {
  for (const field of fieldsOf(form)) {
    if (field instanceof HTMLInputElement && field.type === "checkbox")
      field.checked = Boolean(details[field.name]);
    else field.value = String(details[field.name] ?? "");
  }
}
