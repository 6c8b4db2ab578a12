// The tables that a scene brings along: a score sheet, lists of words.

import { byId, html, setChildren, suited } from "../lib/dom.js";
import { distinctName } from "./wording.js";

/** @import { Seat } from "../types/match.js" */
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

/**
 * A heading that is a side's name gains the player's.
 * @param {string} text
 * @param {Seat[]} seats
 */
function named(text, seats) {
  const number = seats.findIndex(({ side }) => side === text);
  const name = number < 0 ? text : distinctName(seats, number);
  return name.startsWith(text) ? name : `${name}\n${text}`;
}

/**
 * @param {Sheet} sheet
 * @param {Seat[]} seats
 */
function table({ title, columns, rows }, seats) {
  const head =
    columns.length &&
    html("thead", {}, html("tr", {}, ...columns.map((name) => cell(named(name, seats), "th", "col"))));
  const body = rows.map(([heading, ...cells]) =>
    html("tr", {}, cell(named(heading, seats), "th", "row"), ...cells.map((text) => cell(text, "td"))),
  );
  return html("table", {}, html("caption", {}, title), head, html("tbody", {}, ...body));
}

/**
 * @param {Sheet[]} sheets
 * @param {Seat[]} seats
 */
export function showSheets(sheets, seats) {
  byId("sheets").hidden = !sheets.length;
  setChildren(
    byId("sheets"),
    sheets.map((sheet) => table(sheet, seats)),
  );
}
