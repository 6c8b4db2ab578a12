// Finds and makes elements. A look-up checks the element's class, so that no caller needs a cast.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template T
 * @typedef {new (...parameters: never[]) => T} Class
 */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */
/**
 * A string becomes text, never markup, and whatever is falsy is left out.
 * @typedef {Node | string | false | 0 | null | undefined} Child
 */

/**
 * @template T
 * @param {unknown} node
 * @param {Class<T>} type
 * @param {string} name for the error
 */
export function requireType(node, type, name) {
  if (node instanceof type) return node;
  throw new TypeError(`The page has no ${type.name} for ${name}.`);
}

/**
 * @overload
 * @param {string} id
 * @returns {HTMLElement}
 */
/**
 * @template {Element} T
 * @overload
 * @param {string} id
 * @param {Class<T>} type
 * @returns {T}
 */
/**
 * Throws if the page has no such element.
 * @param {string} id
 * @param {Class<Element>} type
 */
export function byId(id, type = HTMLElement) {
  return requireType(document.getElementById(id), type, `#${id}`);
}

/**
 * For an element that only some pages have.
 * @param {string} id
 */
export const maybeById = (id) => document.getElementById(id);

/**
 * Throws if nothing matches.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {Class<T>} type
 */
export const findOne = (root, selector, type) => requireType(root.querySelector(selector), type, selector);

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {Class<T>} type
 */
export const findAll = (root, selector, type) =>
  [...root.querySelectorAll(selector)].map((node) => requireType(node, type, selector));

/** @param {unknown} node */
export const asElement = (node) => (node instanceof HTMLElement || node instanceof SVGElement ? node : null);

/**
 * Takes an event's target, which need not be an element.
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export const closest = (target, selector) => asElement(asElement(target)?.closest(selector));

/**
 * @param {EventTarget | null | undefined} target
 * @returns {DOMStringMap}
 */
export const dataOf = (target) => asElement(target)?.dataset ?? {};

/**
 * @param {Element} node
 * @param {string} name
 */
export function requiredData(node, name) {
  const value = dataOf(node)[name];
  if (value === undefined) throw new TypeError(`The page has no data for ${name}.`);
  return value;
}

/** @param {unknown} node */
export const isField = (node) =>
  node instanceof HTMLInputElement ||
  node instanceof HTMLSelectElement ||
  node instanceof HTMLTextAreaElement;

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function maybeFieldOf(form, name) {
  const field = form.elements.namedItem(name);
  return isField(field) ? field : null;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {Field}
 */
export function fieldOf(form, name) {
  const field = maybeFieldOf(form, name);
  if (!field) throw new TypeError(`The form has no field ${name}.`);
  return field;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children.flatMap((child) => child || []));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const html = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, name), attributes, children);

/** @param {string} name */
export const sprite = (name, className = "") =>
  svg(
    "svg",
    { class: `sprite ${className}`, viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("use", { href: `#${name}` }),
  );

/**
 * Text as nodes, with the red suits in red.
 * @param {string} text
 */
export const suited = (text) =>
  text.split(/([♥♦])/).map((part, index) => (index % 2 ? html("span", { class: "red" }, part) : part));

/**
 * Leaves equal text alone, so that a screen reader does not read it out again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Leaves equal content alone, so that focus and a press under way survive.
 * @param {Element} node
 * @param {Element[]} children
 */
export function setChildren(node, children) {
  const same =
    node.children.length === children.length &&
    children.every((child, i) => child.isEqualNode(node.children[i]));
  if (!same) node.replaceChildren(...children);
}

/**
 * @param {HTMLInputElement} field
 * @param {HTMLElement} button
 */
export async function copyField(field, button) {
  field.select();
  // The clipboard API is missing on a club that is reached over plain HTTP.
  await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).catch(() =>
    document.execCommand("copy"),
  );
  const label = button.dataset.label ?? button.textContent;
  [button.dataset.label, button.textContent] = [label, "Copied"];
  setTimeout(() => setText(button, label), 2000);
}
