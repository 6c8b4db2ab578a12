import { call } from "./api.js";
import { byId } from "./dom.js";
import { attempt } from "./forms.js";

const form = byId("vacation");

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(form, async () => {
    const days = Number(form.elements.days?.value) || undefined;
    await call(event.submitter.value, "vacation/", { days, replaces: form.dataset.until || null });
    location.reload();
  });
};
