// Forms and buttons that call the API: data-call="POST studies/". A reply with a `url` leads there.

import { html } from "./dom.js";
import { call } from "./http.js";

export const namesIn = (text) => text.split(/[\s,;]+/).filter(Boolean);

/** Whether a field differs from what the page showed. */
export function isChanged(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const options = [...field.options];
  if (field.multiple) return options.some((option) => option.selected !== option.defaultSelected);
  return field.value !== (options.find((option) => option.defaultSelected) ?? options[0])?.value;
}

/** A page may be old, so a change leaves out what the person did not touch. */
function changesIn(form, body) {
  const isSent = (field) => field.type === "hidden" || field.type === "submit" || isChanged(field);
  const names = [...form.elements].filter((field) => field.name && isSent(field)).map(({ name }) => name);
  return Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));
}

/** Fields with data-list gather in a list, with data-key in an object, and data-names is text to split. */
function fieldsOf(form, submitter) {
  if (form.querySelector("[type=file]")) return new FormData(form);
  const body = {};
  for (const field of form.elements) {
    const { name, value, type, checked, dataset } = field;
    if (!name || (type === "submit" && field !== submitter) || (type === "radio" && !checked)) continue;
    if ("list" in dataset)
      body[name] = [...(body[name] ?? []), ...(value && (type !== "checkbox" || checked) ? [value] : [])];
    else if ("key" in dataset) body[name] = { ...body[name], ...(value && { [dataset.key]: value }) };
    else body[name] = type === "checkbox" ? checked : "names" in dataset ? namesIn(value) : value;
  }
  return body;
}

/** Runs a form's work, and shows in the form why it failed. */
export async function attempt(form, work) {
  if (form.inert) return;
  form.querySelector(".problem")?.remove();
  form.inert = true;
  try {
    await work();
  } catch (error) {
    form.append(html("p", { class: "problem", role: "alert" }, error.message));
  }
  form.inert = false;
}

/** Goes to an address, or reloads. It settles only if the reader comes back, so a form stays inert meanwhile. */
export function leaveFor(address) {
  const next = new URL(address ?? location.href, location.href);
  const isHere = next.pathname === location.pathname && (!next.search || next.search === location.search);
  if (isHere && next.hash) location.hash = next.hash;
  if (isHere) location.reload();
  else location.assign(next);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { call: route, then } = { ...form.dataset, ...event.submitter?.dataset };
  if (!route) return;
  event.preventDefault();
  attempt(form, async () => {
    const [method, path] = route.split(" ");
    const body = fieldsOf(form, event.submitter);
    const reply = await call(method, path, method === "PATCH" ? changesIn(form, body) : body);
    await leaveFor(then ?? reply?.url);
  });
});

// A dialog that is opened again must not show, as if saved, what was typed and then cancelled.
document.addEventListener(
  "close",
  ({ target }) => target.querySelector("form[data-call^=PATCH]:not([inert])")?.reset(),
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  if ("closes" in target.dataset) target.closest("dialog").close();
});
