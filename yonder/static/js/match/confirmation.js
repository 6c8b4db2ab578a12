// The "confirm move" setting. Live games have their own, as there it costs time on the clock.

import { asElement, byId, findOne } from "../lib/dom.js";

export class Confirmation {
  #box = findOne(byId("confirming"), "input", HTMLInputElement);
  /**
   * What had the focus before the question.
   * @type {Element | null}
   */
  #origin = null;
  /** @type {((isConfirmed: boolean) => void) | null} */
  #answer = null;

  /**
   * @param {boolean} offered
   * @param {boolean} isLive
   */
  constructor(offered, isLive) {
    const setting = isLive ? "confirm-live-moves" : "confirm-moves";
    byId("confirming").hidden = !offered;
    this.#box.checked = offered && localStorage.getItem(setting) === "true";
    this.#box.onchange = () => localStorage.setItem(setting, String(this.#box.checked));
    byId("confirm-move").onclick = () => this.close(true);
    byId("cancel-move").onclick = () => this.close(false);
  }

  get asking() {
    return this.#answer !== null;
  }

  /**
   * Resolves with whether to play the move.
   * @returns {Promise<boolean>}
   */
  async ask() {
    if (!this.#box.checked) return true;
    this.#origin = document.activeElement;
    byId("confirmation").hidden = false;
    byId("confirm-move").focus({ preventScroll: true });
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }

  /** @param {boolean} confirmed */
  close(confirmed) {
    if (!this.#answer) return;
    byId("confirmation").hidden = true;
    asElement(this.#origin)?.focus({ preventScroll: true });
    this.#answer(confirmed);
    this.#answer = null;
  }
}
