// Hides the later tie-breaks of a form while the first says "The usual ones".

import { fieldOf, findAll } from "./dom.js";

for (const form of findAll(document, 'form:has([name="tiebreak-0"])', HTMLFormElement)) {
  const update = () => {
    for (const field of findAll(form, '[class*="field-tiebreak-"]:not(.field-tiebreak-0)', HTMLElement))
      field.hidden = fieldOf(form, "tiebreak-0").value === "usual";
  };
  form.addEventListener("change", update);
  update();
}
