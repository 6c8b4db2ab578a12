// Entering a round's results, with one key or one tap a board.

import { byId, closest, dataOf, fieldOf, findAll, findOne, html, requiredData } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";

const list = byId("results");
const rows = findAll(list, "li", HTMLElement);
const finder = byId("finder", HTMLFormElement);
const provisional = findAll(finder, "[name=provisional]", HTMLInputElement).at(0);
const dialog = byId("correction", HTMLDialogElement);
/** @type {Map<HTMLElement, Promise<unknown>>} so that a board's results reach the club in their order */
const sending = new Map();
/** @type {Map<HTMLElement, number>} so that a second tap does not make a provisional result final */
const assumedAt = new Map();
const DOUBLE_TAP = 1000;

/** @param {HTMLElement} row */
const cellOf = (row) => findOne(row, ".mark", HTMLElement);

/** @param {HTMLElement} row */
const choicesOf = (row) => findAll(row, ".choices button", HTMLButtonElement);

/** @param {HTMLElement} row */
const isOpen = (row) => !("decided" in cellOf(row).dataset);

/** @param {HTMLElement} [row] the one that has just been dealt with */
function focusNext(row) {
  const at = row ? rows.indexOf(row) : -1;
  const next = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].find(isOpen);
  (next ?? findOne(byId("onwards"), "a, button", HTMLElement)).focus({ preventScroll: !row });
}

/**
 * @param {HTMLElement} row
 * @param {string} label of the new result
 * @returns {Promise<string>} empty if the arbiter keeps the old one
 */
function askReason(row, label) {
  byId("correction-text").textContent =
    `${row.ariaLabel} is ${cellOf(row).textContent}. It becomes ${label}.`;
  dialog.returnValue = "";
  dialog.showModal();
  const reason = fieldOf(findOne(dialog, "form", HTMLFormElement), "reason");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue && reason.value), { once: true }),
  );
}

/**
 * The result shows at once, faint until the club has stored it. A refusal puts the old one back.
 * @param {HTMLElement} row
 * @param {string} route
 * @param {object} body
 * @param {{ shown: HTMLElement, mark?: string }} entered without a mark, it is provisional
 */
function send(row, route, body, { shown, mark }) {
  const cell = cellOf(row);
  const before = cell.cloneNode(true);
  row.querySelector(".problem")?.remove();
  shown.inert = true;
  cell.replaceChildren(shown);
  if (mark) Object.assign(cell.dataset, { mark, decided: "" });
  const store = async () => {
    try {
      const isCorrection = "reason" in body;
      /** @type {{ version: string }} */
      const stored = await call("POST", `pairings/${requiredData(row, "id")}/${route}/`, {
        ...body,
        seen: isCorrection ? cell.dataset.version : undefined,
      });
      Object.assign(cell.dataset, { version: stored.version, savedAt: performance.now() });
      shown.inert = false;
    } catch (error) {
      cellOf(row).replaceWith(before);
      const problem = html("p", { class: "problem", role: "alert" }, `Not saved. ${messageOf(error)}`);
      row.append(problem);
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  sending.set(row, (sending.get(row) ?? Promise.resolve()).then(store));
}

/**
 * @param {HTMLElement} row
 * @param {HTMLButtonElement | undefined} choice
 * @param {boolean} movesOn
 */
async function enter(row, choice, movesOn) {
  if (!choice || performance.now() - (assumedAt.get(row) ?? -DOUBLE_TAP) < DOUBLE_TAP) return;
  const { value: mark, textContent: label } = choice;
  if (provisional?.checked && isOpen(row)) {
    provisional.checked = false;
    assumedAt.set(row, performance.now());
    send(row, "provisional", { mark }, { shown: html("span", { class: "hint" }, `${label} for now`) });
  } else if (cellOf(row).dataset.mark !== mark) {
    const correction = isOpen(row) ? null : { reason: await askReason(row, label) };
    if (correction && !correction.reason) return;
    const { kind, winner } = choice.dataset;
    const winners = winner ? [findAll(row, ".names span", HTMLElement)[Number(winner)].textContent] : [];
    send(row, "result", { kind, winners, ...correction }, { shown: html("b", {}, label), mark });
  }
  if (movesOn) focusNext(row);
}

/** @type {(row: HTMLElement, mark: string | undefined) => HTMLButtonElement | undefined} */
const choiceOf = (row, mark) => choicesOf(row).find((one) => one.value === mark);

list.addEventListener("click", ({ target }) => {
  const [row, button] = [closest(target, "li"), closest(target, "button")];
  if (!(row instanceof HTMLElement && button instanceof HTMLButtonElement)) return;
  row.focus({ preventScroll: true }); // the button may be about to go
  if ("clears" in button.dataset) send(row, "provisional", { mark: "" }, { shown: html("span") });
  else enter(row, choiceOf(row, button.value), false);
});

list.addEventListener("keydown", (event) => {
  const row = closest(event.target, "li");
  if (!(row instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const choice =
    key === "Enter" && event.target === row
      ? choiceOf(row, dataOf(cellOf(row)).reported)
      : choicesOf(row).find((one) => requiredData(one, "keys").split(" ").includes(key));
  // A key that is held down must not run down the whole list.
  if (choice) enter(row, event.repeat ? undefined : choice, true);
  else if (key === "ArrowDown" || key === "ArrowUp")
    rows[rows.indexOf(row) + (key === "ArrowUp" ? -1 : 1)]?.focus();
  else if (key === "/") fieldOf(finder, "board").focus();
  else if (key === "p" && provisional) provisional.checked = !provisional.checked;
  else return;
  event.preventDefault();
});

// The last result takes the focus out of the list, just when the arbiter may want to go back and correct one.
byId("onwards").addEventListener("keydown", (event) => {
  if (event.key === "ArrowUp") rows.at(-1)?.focus();
  else if (event.key === "/") fieldOf(finder, "board").focus();
  else return;
  event.preventDefault();
});

finder.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = fieldOf(finder, "board");
  const row = rows.find((one) => one.dataset.board === field.value.trim());
  if (!row) return;
  field.value = "";
  row.focus();
});

// The next round must not be asked for before this one's last result has arrived.
byId("onwards").addEventListener("click", async (event) => {
  const control = closest(event.target, "a, button");
  if (!list.querySelector("[inert]") || !(control instanceof HTMLElement)) return;
  event.preventDefault();
  await Promise.all(sending.values());
  if (!list.querySelector(".problem")) control.click();
});
addEventListener("beforeunload", (event) => list.querySelector("[inert]") && event.preventDefault());

// When boards are paired again, or an arena adds some, the list is of no use any more.
const shownBoards = byId("boards-now").textContent;
new MutationObserver(() => {
  const isBusy = dialog.open || list.querySelector("[inert]");
  if (byId("boards-now").textContent !== shownBoards && !isBusy) location.reload();
}).observe(findOne(document, "main", HTMLElement), { childList: true });

focusNext();
