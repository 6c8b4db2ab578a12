// Enters a CSV file's players. Where a row may be someone who is known already, the organiser decides first.

import * as api from "../lib/api.js";
import { byId, fieldOf, findAll, html, requiredData } from "../lib/dom.js";
import { attempt, leaveFor } from "../lib/forms.js";

/** @import { EntryRow } from "../types/club.js" */

const CHOICES = ["members", "namesakes"];

/**
 * @param {string} choice
 * @param {EntryRow} row
 * @param {string} label
 * @param {boolean} [isTicked]
 */
function tick(choice, row, label, isTicked) {
  const checked = isTicked ? "" : undefined;
  const box = html("input", { type: "checkbox", "data-choice": choice, value: row.line, checked });
  return html("label", { class: "tick" }, box, label);
}

/** @param {EntryRow} row */
function question(row) {
  const heading = html("b", {}, `Line ${row.line}: ${row.name}. `);
  if (!row.is_repeat) {
    const box = tick("members", row, `${row.name} is the member ${row.member}`, row.member === row.name);
    return html("li", {}, heading, "A member has this name. Unticked, they play over the board.", box);
  }
  const fate = {
    entered: "",
    skipped: "An earlier row has this name, so this one is left out.",
    updated: `${row.entry} is entered already, and gets the rating ${row.rating}.`,
    unchanged: `${row.entry} is entered already.`,
  }[row.status];
  return html("li", {}, heading, fate, tick("namesakes", row, `Enter another ${row.name} instead`));
}

/** @param {EntryRow[]} rows */
function showQuestions(rows) {
  const ambiguous = rows.filter((row) => row.is_repeat || row.member);
  const others = rows.length - ambiguous.length;
  if (ambiguous.length)
    byId("entry-rows").replaceChildren(
      html("p", {}, "Nobody from the file is entered yet. Check these rows first."),
      html("ul", { class: "trail" }, ...ambiguous.map(question)),
      html("p", {}, others > 0 && `Other rows, which are entered as they are: ${others}.`),
      html("button", { class: "primary", name: "decided" }, "Enter them"),
    );
  return ambiguous.length > 0;
}

/** @param {HTMLFormElement} form */
export function askAboutRows(form) {
  fieldOf(form, "file").onchange = () => byId("entry-rows").replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(form, async () => {
      const body = new FormData(form);
      const send = () => api.importEntries(requiredData(form, "route"), body);
      if (event.submitter?.getAttribute("name") !== "decided") {
        body.set("preview", "true");
        if (showQuestions((await send()).rows)) return;
        body.delete("preview");
      }
      for (const choice of CHOICES) {
        const ticked = findAll(form, `[data-choice=${choice}]:checked`, HTMLInputElement);
        body.set(choice, ticked.map((box) => box.value).join() || "none");
      }
      await send();
      await leaveFor();
    });
  };
}
