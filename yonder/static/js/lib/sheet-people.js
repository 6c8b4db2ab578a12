// What will happen to each row of a table of people, and the organiser's choices about them.

import { dataOf, html } from "./dom.js";
import { refusalAt, select, shortList } from "./sheet-preview.js";

/** @import { PersonRow } from "../types/club.js" */

const FIRST_ROWS = 50;
const ROW_CHOICES = ["members", "namesakes", "skip"];
const FATES = {
  invited: "To be invited",
  entered: "To be entered",
  updated: "To be changed",
  unchanged: "Unchanged",
  skipped: "Left out",
  refused: "Refused",
};

/**
 * What the organiser has chosen for a row, or else what the club has assumed.
 * @param {PersonRow} row
 */
function choiceOf(row) {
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
  facts.push(...Object.values(row.details ?? {}));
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
  ["refused", "skipped", "updated"].includes(row.status) || row.has_remark || (row.member && !row.is_repeat);

/** @returns {import("./sheet-upload.js").Kind<{ rows: PersonRow[] }>} */
export function people() {
  /** @type {Map<number, string> | null} by line, and null until the club has said what it assumes */
  let choices = null;
  return {
    forget() {
      choices = null;
    },
    choose: (field) => choices?.set(Number(dataOf(field).line), field.value),
    fill(fields) {
      for (const name of choices ? ROW_CHOICES : []) {
        const lines = [...(choices ?? [])].filter(([, choice]) => choice === name).map(([line]) => line);
        fields.set(name, lines.join() || "none");
      }
    },
    draw({ rows }) {
      if (rows.length) choices ??= new Map(rows.map((row) => [row.line, choiceOf(row)]));
      /** @param {PersonRow} row */
      const chosen = (row) => choices?.get(row.line) ?? "";
      const list = shortList(
        rows,
        (row, index) => index < FIRST_ROWS || needsLook(row) || chosen(row),
        (row) => rowItem(row, chosen(row)),
        "rows",
      );
      return {
        parts: [html("h3", {}, "Rows"), ...list],
        summary: `Rows: ${summary(rows)}.`,
        problem: refusalAt(rows.find((row) => row.status === "refused")?.line),
        rows: rows.length,
      };
    },
  };
}
