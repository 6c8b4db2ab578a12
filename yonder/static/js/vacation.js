import { byId } from "./lib/dom.js";
import { attempt } from "./lib/forms.js";
import { call } from "./lib/http.js";

const form = byId("vacation");

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(form, async () => {
    const days = Number(form.elements.days?.value) || undefined;
    await call(event.submitter.value, "vacation/", { days, replaces: form.dataset.until || null });
    location.reload();
  });
};
