// The line under a word game's board: what became of the last word, and the game's timer.

import { html, setText } from "../lib/dom.js";

/** @import { Timer } from "../types/match.js" */
/** @import { Countdown } from "../types/scene.js" */

export class StatusLine {
  #text = html("span", { class: "said", role: "status" });
  #label = html("span");
  #seconds = new Text();
  #timer = html("span", { class: "countdown", role: "timer", hidden: true }, this.#label, this.#seconds);
  node = html("div", { class: "notice" }, this.#text, this.#timer);

  /**
   * @param {string} text
   * @param {"good" | "bad" | ""} tone
   */
  say(text, tone = "") {
    setText(this.#text, text);
    this.#text.dataset.tone = tone;
  }

  /**
   * @param {Countdown | null} countdown
   * @param {Timer | null} timer
   * @param {number} now
   */
  tick(countdown, timer, now) {
    this.#timer.hidden = !(countdown && timer);
    if (!countdown || !timer) return;
    const left = Math.max(0, timer.remaining - Math.max(0, now - Date.parse(timer.as_of)));
    setText(this.#label, `${countdown.label} `);
    setText(this.#seconds, `${Math.ceil(left / 1000)} s`);
    this.#timer.classList.toggle("urgent", countdown.urgent);
    this.#timer.style.setProperty("--left", `${(100 * left) / timer.length}%`);
  }
}
