// Draws how a table was read: its columns with their meanings, and then what its kind has to say.

import { html } from "./dom.js";

/** @import { Sheet } from "../types/club.js" */

const ENCODINGS = ["utf-8", "windows-1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "shift_jis"];

/**
 * @param {Record<string, string | number>} attributes
 * @param {string[][]} options values with their labels
 * @param {string} chosen
 */
export function select(attributes, options, chosen) {
  const items = options.map(([value, label]) =>
    html("option", { value, selected: value === chosen ? "" : undefined }, label),
  );
  return html("select", attributes, ...items);
}

/** @type {(label: string, field: HTMLElement) => HTMLElement} */
export const labelled = (label, field) => html("label", { class: "field" }, html("b", {}, label), field);

/** @type {(key: string, values: string[], chosen: string) => HTMLElement} */
const oneOf = (key, values, chosen) =>
  select(
    { id: `sheet-${key}`, "data-choice": key },
    [...new Set([...values, chosen])].map((value) => [value, value]),
    chosen,
  );

/** @param {Sheet} sheet */
function source(sheet) {
  const line = { id: "sheet-heading", type: "number", min: 0, "data-choice": "heading_line" };
  return html(
    "div",
    { class: "row" },
    sheet.names.length > 1 && labelled("Sheet", oneOf("sheet", sheet.names, sheet.name)),
    sheet.encoding && labelled("Encoding", oneOf("encoding", ENCODINGS, sheet.encoding)),
    labelled("Line of the headings, or 0", html("input", { ...line, value: sheet.heading_line })),
  );
}

/** @param {Sheet} sheet */
function columns(sheet) {
  const options = [["-", "Left out"], ...Object.entries(sheet.meanings)];
  const items = sheet.columns.map(({ heading, meaning, examples }, index) => {
    const name = heading || `Column ${index + 1}`;
    const attributes = {
      id: `sheet-column-${index}`,
      "data-column": index,
      "aria-label": `Meaning of ${name}`,
    };
    return html(
      "li",
      { class: meaning ? "" : "left-out" },
      html("b", {}, name),
      html("span", { class: "hint" }, examples.join(" · ") || "Empty"),
      select(attributes, options, meaning || "-"),
    );
  });
  return html("ul", { class: "sheet-columns" }, ...items);
}

/**
 * @param {Sheet} sheet
 * @param {import("./sheet-upload.js").Outlook} outlook
 */
export function preview(sheet, { parts, summary, problem }) {
  const leftOut = sheet.columns.filter((column) => !column.meaning).length;
  return [
    html("h3", {}, leftOut ? `Columns, with ${leftOut} left out` : "Columns"),
    source(sheet),
    sheet.above.length &&
      html("p", { class: "hint" }, `Left out above the headings: ${sheet.above.join(" / ")}`),
    columns(sheet),
    ...(sheet.problem ? [] : parts),
    html("p", { role: "status" }, `Nothing is stored yet. ${sheet.problem ? "" : summary}`.trim()),
    (sheet.problem || problem) && html("p", { class: "red" }, sheet.problem || problem),
  ].flatMap((part) => part || []);
}

/**
 * A list that shows the rest of its items when asked.
 * @template Item
 * @param {Item[]} all
 * @param {(item: Item, index: number) => unknown} isShown
 * @param {(item: Item) => HTMLElement} draw
 * @param {string} noun
 */
export function shortList(all, isShown, draw, noun) {
  const shown = all.filter(isShown);
  const list = html("ul", { class: "roster" }, ...shown.map(draw));
  const more = html("button", { type: "button", "data-more": "" }, `Show all ${all.length} ${noun}`);
  more.onclick = () => {
    list.replaceChildren(...all.map(draw));
    list.dataset.whole = "";
    more.remove();
  };
  return shown.length < all.length ? [list, more] : [list];
}

/** @param {number | undefined} line the first that is refused */
export const refusalAt = (line) =>
  line ? `Line ${line} is refused. Mend the table, or leave the row out.` : "";
