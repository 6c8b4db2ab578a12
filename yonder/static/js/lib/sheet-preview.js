// Draws how a table was read: its columns with their meanings, and what will happen to each row.

import { html } from "./dom.js";

/** @import { PersonRow, Sheet } from "../types/club.js" */

const FIRST_ROWS = 50;
const ENCODINGS = ["utf-8", "windows-1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "shift_jis"];
const FATES = {
  invited: "To be invited",
  entered: "To be entered",
  updated: "To be changed",
  unchanged: "Unchanged",
  skipped: "Left out",
  refused: "Refused",
};

/**
 * @param {Record<string, string | number>} attributes
 * @param {string[][]} options values with their labels
 * @param {string} chosen
 */
function select(attributes, options, chosen) {
  const items = options.map(([value, label]) =>
    html("option", { value, selected: value === chosen ? "" : undefined }, label),
  );
  return html("select", attributes, ...items);
}

/** @type {(label: string, field: HTMLElement) => HTMLElement} */
const labelled = (label, field) => html("label", { class: "field" }, html("b", {}, label), field);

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
 * What the organiser has chosen for a row, or else what the club has assumed.
 * @param {PersonRow} row
 */
export function choiceOf(row) {
  if (row.status === "skipped" && !row.is_repeat) return "skip";
  return row.is_member && !row.is_repeat ? "members" : "";
}

/**
 * @param {PersonRow} row
 * @param {string} chosen
 */
function rowItem(row, chosen) {
  const mayBeMember = row.member && !row.is_repeat;
  const options = [
    ["", row.is_repeat ? "The same person" : mayBeMember ? "Not the member" : "Take the row"],
    ...(mayBeMember || chosen === "members" ? [["members", `The member ${row.member ?? ""}`]] : []),
    ...(row.is_repeat || chosen === "namesakes" ? [["namesakes", "Another person"]] : []),
    ["skip", "Leave it out"],
  ];
  const facts = [row.team, row.rating, row.division && `Division ${row.division}`, row.email];
  const attributes = {
    id: `sheet-line-${row.line}`,
    "data-line": row.line,
    "aria-label": `Line ${row.line}`,
  };
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("b", {}, row.name || "No name"),
      html("span", { class: "hint" }, [`Line ${row.line}`, ...facts].filter(Boolean).join(" · ")),
    ),
    html("span", { class: row.status === "refused" ? "red" : "" }, `${FATES[row.status]}. ${row.note}`),
    select(attributes, options, chosen),
  );
}

/** @param {PersonRow[]} rows */
const summary = (rows) =>
  Object.entries(FATES)
    .map(([status, label]) => [rows.filter((row) => row.status === status).length, label.toLowerCase()])
    .filter(([count]) => count)
    .map((parts) => parts.join(" "))
    .join(", ");

/** @param {PersonRow} row */
const needsLook = (row) =>
  ["refused", "skipped", "updated"].includes(row.status) || (row.member && !row.is_repeat);

/**
 * @param {{ sheet: Sheet, rows: PersonRow[] }} reply
 * @param {Map<number, string>} choices by line
 * @param {string} submit the label of the button
 */
export function preview({ sheet, rows }, choices, submit) {
  /** @param {PersonRow[]} some */
  const items = (some) => some.map((row) => rowItem(row, choices.get(row.line) ?? ""));
  const shown = rows.filter((row, index) => index < FIRST_ROWS || needsLook(row) || choices.get(row.line));
  const list = html("ul", { class: "roster" }, ...items(shown));
  const more = html("button", { type: "button" }, `Show all ${rows.length} rows`);
  more.onclick = () => {
    list.replaceChildren(...items(rows));
    more.remove();
  };
  const refused = rows.find((row) => row.status === "refused");
  const problem =
    sheet.problem || (refused && `Line ${refused.line} is refused. Mend the table, or leave the row out.`);
  const leftOut = sheet.columns.filter((column) => !column.meaning).length;
  return [
    html("h3", {}, leftOut ? `Columns, with ${leftOut} left out` : "Columns"),
    source(sheet),
    sheet.above.length &&
      html("p", { class: "hint" }, `Left out above the headings: ${sheet.above.join(" / ")}`),
    columns(sheet),
    rows.length && html("h3", {}, "Rows"),
    rows.length && list,
    shown.length < rows.length && more,
    html("p", { role: "status" }, `Nothing is stored yet.${rows.length ? ` Rows: ${summary(rows)}.` : ""}`),
    problem
      ? html("p", { class: "red" }, problem)
      : html("button", { class: "primary", name: "decided" }, submit),
  ].flatMap((part) => part || []);
}
