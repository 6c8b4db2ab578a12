// Ticking who has come, without leaving the page.

import { byId, closest, fieldOf, findAll, requiredData } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {HTMLElement} list
 * @param {HTMLFormElement} finder
 */
function start(list, finder) {
  const [route, part, problem] = [requiredData(list, "route"), fieldOf(finder, "part"), byId("problem")];
  /** @type {Promise<unknown>} one after another, so that a tick and its undoing keep their order */
  let sending = Promise.resolve();
  let unsent = 0;

  function narrow() {
    const words = plain(part.value).split(/[\s,]+/);
    for (const row of findAll(list, "li", HTMLElement))
      row.hidden = !words.every((word) => plain(requiredData(row, "name")).includes(word));
  }

  /** @param {HTMLInputElement} box */
  function send(box) {
    const { checked, name } = box;
    const body = { player: closest(box, "li")?.dataset.name, cancel: !checked, round: list.dataset.round };
    unsent += 1;
    sending = sending
      .then(() => call("POST", `${route}${name === "here" ? "check-in" : "byes"}/`, body))
      .then(
        () => {
          box.defaultChecked = checked;
          closest(box, "li")?.setAttribute("data-saved-at", String(performance.now()));
        },
        (error) => {
          box.checked = box.defaultChecked;
          Object.assign(problem, {
            hidden: false,
            textContent: `${body.player} is not saved. ${messageOf(error)}`,
          });
        },
      )
      .finally(() => (unsent -= 1));
  }

  list.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    // Nobody is both here and excused.
    for (const other of findAll(closest(target, "li") ?? list, "input:checked", HTMLInputElement))
      if (target.checked && other !== target) other.click();
    send(target);
  });
  finder.addEventListener("input", narrow);
  new MutationObserver(narrow).observe(list, { childList: true });
  finder.addEventListener("submit", (event) => {
    event.preventDefault();
    const [box, another] = findAll(list, "li:not([hidden]) [name=here]", HTMLInputElement);
    if (!box || another) return;
    if (!box.checked) box.click();
    part.value = "";
    narrow();
  });
  // A round must not be paired, nor the page left, before the last tick has arrived.
  document.addEventListener(
    "submit",
    async (event) => {
      const { target, submitter } = event;
      if (!unsent || target === finder || !(target instanceof HTMLFormElement)) return;
      event.preventDefault();
      event.stopPropagation();
      await sending;
      target.requestSubmit(submitter);
    },
    { capture: true },
  );
}

if (document.getElementById("attendance")) start(byId("attendance"), byId("finder", HTMLFormElement));
