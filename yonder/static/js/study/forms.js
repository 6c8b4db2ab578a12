// Forms and buttons that call the API: data-call="POST studies/". A reply with a `url` leads there.

import { call } from "../api.js";
import { html } from "../dom.js";

export const namesIn = (text) => text.split(/[\s,;]+/).filter(Boolean);

function fieldsOf(form) {
  const read = (field) =>
    field.type === "checkbox" ? field.checked : "names" in field.dataset ? namesIn(field.value) : field.value;
  return Object.fromEntries(
    [...form.elements].filter(({ name }) => name).map((one) => [one.name, read(one)]),
  );
}

/** Runs a form's work, and shows in the form why it failed. */
export async function attempt(form, work) {
  form.querySelector(".problem")?.remove();
  form.inert = true;
  try {
    await work();
  } catch (error) {
    form.append(html("p", { class: "problem", role: "alert" }, error.message));
  }
  form.inert = false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { call: route, confirm: question, then } = { ...form.dataset, ...event.submitter?.dataset };
  if (!route) return;
  event.preventDefault();
  if (question && !confirm(question)) return;
  attempt(form, async () => {
    const reply = await call(...route.split(" "), fieldsOf(form));
    const next = then ?? reply?.url;
    if (next && next !== location.pathname) location.assign(next);
    else location.reload();
  });
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  if ("closes" in target.dataset) target.closest("dialog").close();
});
