// Starts a chapter without a match: in the position editor, or from the start of a game that has none.

import * as api from "../lib/api.js";
import { byId, dataOf, findOne, requiredData } from "../lib/dom.js";
import { attempt, leaveFor } from "../lib/forms.js";
import { query } from "../lib/http.js";

const form = byId("from-position", HTMLFormElement);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [study, chosen] = [requiredData(form, "study"), findOne(form, "option:checked", HTMLOptionElement)];
  const { editor } = dataOf(chosen);
  attempt(form, async () => {
    if (editor) return leaveFor(`${editor}?${query({ study })}`);
    return leaveFor((await api.addChapter(study, { game: chosen.value, options: {}, title: "" })).url);
  });
});
