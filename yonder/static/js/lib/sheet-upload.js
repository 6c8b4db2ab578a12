// A form that takes a table from a file or a paste. Each correction of its preview asks for a new one.

import * as api from "./api.js";
import { byId, dataOf, fieldOf, findAll, findOne, html, isField, maybeById, requiredData } from "./dom.js";
import { attempt, leaveFor } from "./forms.js";
import { preview } from "./sheet-preview.js";

/** @typedef {{ parts: HTMLElement[], summary: string, problem: string, rows: number }} Outlook */

/**
 * What one kind of table adds to the preview.
 * @template Reply
 * @typedef {object} Kind
 * @property {(reply: Reply) => Outlook} draw
 * @property {(field: import("./dom.js").Field) => unknown} choose notes a change to one of its own fields
 * @property {(fields: FormData) => void} fill adds those choices to a request
 * @property {() => void} forget
 */

const POLL_EVERY = 400;

/**
 * Shows a job's progress in the place of the preview, until it ends. The page says why, if it has failed.
 * @param {string} route
 * @param {number} rows
 */
export async function followJob(route, rows) {
  const bar = html("progress", { max: rows, value: 0, "aria-label": "Rows imported" });
  byId("sheet-preview").replaceChildren(
    html("p", {}, `Importing ${rows} rows. You can leave this page.`),
    bar,
  );
  bar.scrollIntoView({ block: "center" });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
    const { upload } = await api.getUpload(route);
    if (upload?.status !== "running") return;
    bar.value = upload.done;
  }
}

/**
 * @template Reply
 * @param {HTMLFormElement} form
 * @param {Kind<Reply>} kind
 * @param {(route: string, body: FormData, rows: number) => Promise<unknown>} store
 */
export function takeSheets(form, kind, store = api.sendSheet) {
  const [route, area] = [requiredData(form, "route"), byId("sheet-preview")];
  const [file, pasted] = [findOne(form, "[type=file]", HTMLInputElement), fieldOf(form, "pasted")];
  /** @type {Record<string, string>} */
  let reading = {};
  let rows = 0;

  function body() {
    const fields = new FormData();
    const content = file.files?.[0] ?? (pasted.value.trim() && new File([pasted.value], "pasted.txt"));
    if (!content) throw new Error("Choose a file, or paste some cells.");
    fields.set("file", content);
    for (const [name, value] of Object.entries(reading)) fields.set(name, value);
    kind.fill(fields);
    return fields;
  }

  async function show() {
    const focused = document.activeElement?.id;
    await attempt(form, async () => {
      area.querySelector("[name=decided]")?.remove(); // if this fails, what is shown no longer holds
      /** @type {Reply & { sheet: import("../types/club.js").Sheet }} */
      const reply = await api.sendSheet(`${route}?preview=true`, body());
      const outlook = kind.draw(reply);
      rows = outlook.rows;
      area.replaceChildren(...preview(reply.sheet, outlook, requiredData(form, "submit")));
    });
    if (focused) maybeById(focused)?.focus();
  }

  function startAgain() {
    reading = {};
    kind.forget();
    area.replaceChildren();
  }

  /** @param {import("./dom.js").Field} changed */
  function chooseColumns(changed) {
    const all = findAll(area, "[data-column]", HTMLSelectElement);
    // A meaning moves from the column that had it.
    reading.columns = all
      .map((one) => (one !== changed && one.value === changed.value ? "-" : one.value))
      .join();
  }

  file.onchange = () => {
    pasted.value = "";
    startAgain();
    if (file.files?.length) show();
  };
  pasted.oninput = () => {
    file.value = "";
    startAgain();
  };
  area.onchange = ({ target }) => {
    if (!isField(target)) return;
    const { column, choice } = dataOf(target);
    if (!column && !choice) kind.choose(target);
    else {
      kind.forget();
      if (!choice) chooseColumns(target);
      else if (choice === "sheet") reading = {};
      else if (choice === "heading_line") delete reading.columns;
      if (choice) reading[choice] = target.value || "0";
    }
    show();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (event.submitter?.getAttribute("name") !== "decided") return show();
    return attempt(form, async () => {
      await store(route, body(), rows);
      await leaveFor();
    });
  };
}
