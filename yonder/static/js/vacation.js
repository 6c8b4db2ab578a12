import * as api from "./lib/api.js";
import { byId, maybeFieldOf, requireType } from "./lib/dom.js";
import { attempt } from "./lib/forms.js";

const form = byId("vacation", HTMLFormElement);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, async () => {
    const days = Number(maybeFieldOf(form, "days")?.value) || undefined;
    const method = requireType(event.submitter, HTMLButtonElement, "the vacation").value;
    await api.changeVacation(method, { days, replaces: form.dataset.until || null });
    location.reload();
  });
});
