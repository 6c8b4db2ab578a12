// A form that takes a table from a file or a paste. Each correction of its preview asks for a new one.

import * as api from "./api.js";
import { byId, dataOf, fieldOf, findAll, findOne, html, isField, maybeById, requiredData } from "./dom.js";
import { attempt, isChanged, leaveFor, showProblem } from "./forms.js";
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
  findOne(document, "[name=decided]", HTMLElement).hidden = true;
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
  const decided = findOne(form, "[name=decided]", HTMLButtonElement);
  let [rows, asked, isRedrawn, latest] = [0, 0, false, Promise.resolve()];

  function body() {
    const fields = new FormData();
    const content = file.files?.[0] ?? (pasted.value.trim() && new File([pasted.value], "pasted.txt"));
    if (!content) throw new Error("Choose a file, or paste some cells.");
    fields.set("file", content);
    for (const [name, value] of Object.entries(reading)) fields.set(name, value);
    kind.fill(fields);
    return fields;
  }

  /** Someone may be typing in the next field by the time that a reply comes, so that field is kept as it is. */
  async function refresh() {
    const own = ++asked;
    form.querySelector(".problem")?.remove();
    /** @type {Reply & { sheet: import("../types/club.js").Sheet }} */
    const reply = await api.sendSheet(`${route}?preview=true`, body());
    if (own !== asked) return;
    const [outlook, focused] = [kind.draw(reply), document.activeElement];
    const wasWhole = area.querySelector("[data-whole]");
    rows = outlook.rows;
    isRedrawn = true;
    area.replaceChildren(...preview(reply.sheet, outlook));
    if (wasWhole) for (const more of findAll(area, "[data-more]", HTMLElement)) more.click();
    const twin = focused?.id ? maybeById(focused.id) : null;
    if (twin && twin !== focused && focused instanceof HTMLInputElement && isChanged(focused)) {
      twin.replaceWith(focused);
      focused.onblur = () => isRedrawn || focused.dispatchEvent(new Event("change", { bubbles: true }));
      focused.focus();
    } else twin?.focus();
    isRedrawn = false;
    decided.hidden = Boolean(reply.sheet.problem || outlook.problem);
  }

  function show() {
    latest = refresh().catch((error) => {
      decided.hidden = true; // what is shown no longer holds
      showProblem(form, error);
    });
  }

  function startAgain() {
    reading = {};
    asked += 1;
    kind.forget();
    area.replaceChildren();
    decided.hidden = true;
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
    if (!isField(target) || isRedrawn) return;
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
      await latest; // a correction may be on its way
      if (decided.hidden) return;
      await store(route, body(), rows);
      await leaveFor();
    });
  };
}
