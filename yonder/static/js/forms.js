// Forms and buttons that call the API: data-call="POST studies/". A reply with a `url` leads there.

import { call } from "./api.js";
import { html } from "./dom.js";

export const namesIn = (text) => text.split(/[\s,;]+/).filter(Boolean);

/** Fields with data-list gather in a list, with data-key in an object, and data-names is text to split. */
function fieldsOf(form, submitter) {
  if (form.querySelector("[type=file]")) return new FormData(form);
  const body = {};
  for (const field of form.elements) {
    const { name, value, type, checked, dataset } = field;
    if (!name || (type === "submit" && field !== submitter)) continue;
    if ("list" in dataset)
      body[name] = [...(body[name] ?? []), ...(type !== "checkbox" || checked ? [value] : [])];
    else if ("key" in dataset) body[name] = { ...body[name], ...(value && { [dataset.key]: value }) };
    else body[name] = type === "checkbox" ? checked : "names" in dataset ? namesIn(value) : value;
  }
  return body;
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
    const reply = await call(...route.split(" "), fieldsOf(form, event.submitter));
    const next = then ?? reply?.url;
    if (next && next !== location.pathname) location.assign(next);
    else location.reload();
  });
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  if ("closes" in target.dataset) target.closest("dialog").close();
});
