// The line under a word game's board: what became of the last word, and the game's timer.

import { html, setText } from "../lib/dom.js";

export class Notice {
  #text = html("span", { class: "said", role: "status" });
  #label = html("span");
  #seconds = new Text();
  #timer = html("span", { class: "countdown", role: "timer", hidden: true }, this.#label, this.#seconds);
  node = html("div", { class: "notice" }, this.#text, this.#timer);

  /** The tone is "good", "bad" or none. */
  say(text, tone = "") {
    setText(this.#text, text);
    this.#text.dataset.tone = tone;
  }

  tick(countdown, timer, now) {
    this.#timer.hidden = !(countdown && timer);
    if (this.#timer.hidden) return;
    const left = Math.max(0, timer.remaining - Math.max(0, now - Date.parse(timer.as_of)));
    setText(this.#label, `${countdown.label} `);
    setText(this.#seconds, `${Math.ceil(left / 1000)} s`);
    this.#timer.classList.toggle("urgent", countdown.urgent);
    this.#timer.style.setProperty("--left", `${(100 * left) / timer.length}%`);
  }
}
