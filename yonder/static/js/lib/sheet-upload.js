// A form that takes a table from a file or a paste. Each correction of its preview asks for a new one.

import * as api from "./api.js";
import { byId, dataOf, fieldOf, findAll, findOne, isField, maybeById, requiredData } from "./dom.js";
import { attempt, leaveFor } from "./forms.js";
import { choiceOf, preview } from "./sheet-preview.js";

const ROW_CHOICES = ["members", "namesakes", "skip"];

/**
 * @param {HTMLFormElement} form
 * @param {(route: string, body: FormData, rows: number) => Promise<unknown>} store
 */
export function takeSheets(form, store = api.sendSheet) {
  const [route, area] = [requiredData(form, "route"), byId("sheet-preview")];
  const [file, pasted] = [findOne(form, "[type=file]", HTMLInputElement), fieldOf(form, "pasted")];
  /** @type {Record<string, string>} */
  let reading = {};
  /** @type {Map<number, string> | null} null until the club has said what it assumes */
  let choices = null;

  function body() {
    const fields = new FormData();
    const content = file.files?.[0] ?? (pasted.value.trim() && new File([pasted.value], "pasted.txt"));
    if (!content) throw new Error("Choose a file, or paste some cells.");
    fields.set("file", content);
    for (const [name, value] of Object.entries(reading)) fields.set(name, value);
    for (const name of choices ? ROW_CHOICES : []) {
      const lines = [...(choices ?? [])].filter(([, choice]) => choice === name).map(([line]) => line);
      fields.set(name, lines.join() || "none");
    }
    return fields;
  }

  async function show() {
    const focused = document.activeElement?.id;
    await attempt(form, async () => {
      area.querySelector("[name=decided]")?.remove(); // if this fails, what is shown no longer holds
      const reply = await api.sendSheet(`${route}?preview=true`, body());
      choices ??= new Map(reply.rows.map((row) => [row.line, choiceOf(row)]));
      area.replaceChildren(...preview(reply, choices, requiredData(form, "submit")));
    });
    if (focused) maybeById(focused)?.focus();
  }

  function startAgain() {
    [reading, choices] = [{}, null];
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
    const { line, choice } = dataOf(target);
    if (line) choices?.set(Number(line), target.value);
    else {
      choices = null;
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
      await store(route, body(), choices?.size ?? 0);
      await leaveFor();
    });
  };
}
