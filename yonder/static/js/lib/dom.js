// Children that are strings become text, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child));
  return node;
}

export const html = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, name), attributes, children);

export const sprite = (name, className = "") =>
  svg(
    "svg",
    { class: `sprite ${className}`, viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("use", { href: `#${name}` }),
  );

/** Text as nodes, with the red suits in red. */
export const suited = (text) =>
  text.split(/([♥♦])/).map((part, index) => (index % 2 ? html("span", { class: "red" }, part) : part));

/** Leaves equal text alone, so that a screen reader does not read it out again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Leaves equal content alone, so that focus and a press under way survive. */
export function setChildren(node, children) {
  const same =
    node.children.length === children.length &&
    children.every((child, i) => child.isEqualNode(node.children[i]));
  if (!same) node.replaceChildren(...children);
}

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
