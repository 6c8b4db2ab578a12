// Forms and buttons that call the API: data-call="POST studies/". A reply with a `url` leads there.

import { asElement, byId, closest, dataOf, html, isField, requireType } from "./dom.js";
import { call, messageOf } from "./http.js";

/** @import { Field } from "./dom.js" */

/** @typedef {Field | HTMLButtonElement} Control */

/** @param {HTMLFormElement} form */
const controlsOf = (form) =>
  [...form.elements].filter((node) => isField(node) || node instanceof HTMLButtonElement);

/**
 * @param {string} text
 * @param {string} [between] "lines" where a name can have spaces and commas
 */
export const namesIn = (text, between) =>
  text
    .trim()
    .split(between === "lines" ? /\s*\n\s*/ : /[\s,;]+/)
    .filter(Boolean);

/**
 * Whether a field differs from what the page showed.
 * @param {Field} field
 */
export function isChanged(field) {
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type))
    return field.checked !== field.defaultChecked;
  if (!(field instanceof HTMLSelectElement)) return field.value !== field.defaultValue;
  const options = [...field.options];
  if (field.multiple) return options.some((option) => option.selected !== option.defaultSelected);
  return field.value !== (options.find((option) => option.defaultSelected) ?? options[0])?.value;
}

/**
 * A page may be old, so a change leaves out what the person did not touch.
 * @param {HTMLFormElement} form
 * @param {object} body
 */
function changesIn(form, body) {
  /** @param {Control} field */
  const isSent = (field) =>
    field.type === "hidden" || field.type === "submit" || (isField(field) && isChanged(field));
  const names = controlsOf(form)
    .filter((field) => field.name && isSent(field))
    .map(({ name }) => name);
  return Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));
}

/**
 * Fields with data-list gather in a list, with data-key in an object, and data-names is text to split.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
function fieldsOf(form, submitter) {
  if (form.querySelector("[type=file]")) return new FormData(form);
  /** @type {Record<string, string | boolean | string[]>} */
  const plain = {};
  /** @type {Record<string, string[]>} */
  const lists = {};
  /** @type {Record<string, Record<string, string>>} */
  const objects = {};
  for (const field of controlsOf(form)) {
    const { name, value, type, dataset } = field;
    const isChecked = field instanceof HTMLInputElement && field.checked;
    if (!name || (type === "submit" && field !== submitter) || (type === "radio" && !isChecked)) continue;
    if ("list" in dataset) {
      lists[name] ??= [];
      if (value && (type !== "checkbox" || isChecked)) lists[name].push(value);
    } else if (dataset.key !== undefined) {
      objects[name] ??= {};
      if (value) objects[name][dataset.key] = value;
    } else {
      plain[name] =
        type === "checkbox" ? isChecked : "names" in dataset ? namesIn(value, dataset.names) : value;
    }
  }
  return { ...plain, ...lists, ...objects };
}

/** @type {(form: HTMLFormElement, error: unknown) => void} */
export const showProblem = (form, error) =>
  form.append(html("p", { class: "problem", role: "alert" }, messageOf(error)));

/**
 * Runs a form's work, and shows in the form why it failed.
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} work
 */
export async function attempt(form, work) {
  if (form.inert) return;
  form.querySelector(".problem")?.remove();
  form.inert = true;
  try {
    await work();
  } catch (error) {
    showProblem(form, error);
  }
  form.inert = false;
}

/**
 * Goes to an address, or reloads. It settles only if the reader comes back, so a form stays inert meanwhile.
 * @param {string} [address]
 * @returns {Promise<unknown>}
 */
export function leaveFor(address) {
  const next = new URL(address ?? location.href, location.href);
  const isHere = next.pathname === location.pathname && (!next.search || next.search === location.search);
  if (isHere && next.hash) location.hash = next.hash;
  if (isHere) location.reload();
  else location.assign(next);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

document.addEventListener("submit", (event) => {
  const form = requireType(event.target, HTMLFormElement, "the submission");
  const { call: route, then } = { ...form.dataset, ...event.submitter?.dataset };
  if (!route) return;
  event.preventDefault();
  attempt(form, async () => {
    const [method, path] = route.split(" ");
    const body = fieldsOf(form, event.submitter);
    /** @type {{ url?: string } | null} */
    const reply = await call(method, path, method === "PATCH" ? changesIn(form, body) : body);
    await leaveFor(then ?? reply?.url);
  });
});

// A dialog that is opened again must not show, as if saved, what was typed and then cancelled.
document.addEventListener(
  "close",
  ({ target }) => {
    const form = asElement(target)?.querySelector("form[data-call^=PATCH]:not([inert])");
    if (form instanceof HTMLFormElement) form.reset();
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  const { opens, closes } = dataOf(target);
  if (opens) byId(opens, HTMLDialogElement).showModal();
  if (closes !== undefined) requireType(closest(target, "dialog"), HTMLDialogElement, "data-closes").close();
});
