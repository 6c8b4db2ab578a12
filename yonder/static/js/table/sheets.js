// The tables that a scene brings along: a score sheet, lists of words.

import { byId, html, setChildren, suited } from "../lib/dom.js";

/** @import { Sheet } from "../types/scene.js" */

/**
 * @param {string} text
 * @param {"td" | "th"} tag
 * @param {string} [scope]
 */
function cell(text, tag, scope) {
  const [main, small] = text.split("\n");
  return html(tag, { scope }, ...suited(main), small && html("small", {}, ...suited(small)));
}

/** @param {Sheet} sheet */
function table({ title, columns, rows }) {
  const head =
    columns.length && html("thead", {}, html("tr", {}, ...columns.map((name) => cell(name, "th", "col"))));
  const body = rows.map(([heading, ...cells]) =>
    html("tr", {}, cell(heading, "th", "row"), ...cells.map((text) => cell(text, "td"))),
  );
  return html("table", {}, html("caption", {}, title), head, html("tbody", {}, ...body));
}

/** @param {Sheet[]} sheets */
export function showSheets(sheets) {
  byId("sheets").hidden = !sheets.length;
  setChildren(byId("sheets"), sheets.map(table));
}
