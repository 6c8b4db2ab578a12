// Hides each field, such as a game's option, while others make it pointless.

import { findAll, maybeFieldOf, requiredData } from "./dom.js";

/** @param {HTMLFormElement} form */
export function showOptionsThatApply(form) {
  for (const input of findAll(form, "[data-only-if]", HTMLElement)) {
    /** @type {Record<string, unknown>} */
    const wanted = JSON.parse(requiredData(input, "onlyIf"));
    const applies = Object.entries(wanted).every(([name, value]) => {
      const other = maybeFieldOf(form, `option-${name}`) ?? maybeFieldOf(form, name);
      return !other || [value].flat().some((one) => other.value === String(one ?? ""));
    });
    // One that holds text stays, so that it can be emptied.
    const holdsText = input instanceof HTMLInputElement && input.type === "text" && input.value !== "";
    input
      .closest(".field")
      ?.toggleAttribute("hidden", !holdsText && (!applies || "onlyIfFilled" in input.dataset));
  }
}

for (const form of findAll(document, "form:has([data-only-if])", HTMLFormElement)) {
  form.addEventListener("input", () => showOptionsThatApply(form));
  showOptionsThatApply(form);
}
