// Teaches a game in a player's first match, one tip at a time, until they dismiss the tips.

import { byId, html, setText } from "../lib/dom.js";
import { withNames } from "../table/wording.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { MatchSetup, State } from "../types/match.js" */

export class Tips {
  #index = 0;
  #text = html("p", { role: "status" });
  #next = html("button", { type: "button", "data-repeats": "", onclick: () => this.#advance() });
  #close = html("button", { type: "button", "aria-label": "Dismiss the tips" }, "×");
  #node = html("aside", { id: "tips", "aria-label": "Tips" }, this.#text, this.#next, this.#close);

  /**
   * @param {MatchSetup} setup
   * @param {Surface} surface
   */
  constructor({ tips, own, state }, surface) {
    this.key = `tips-dismissed:${state.game}`;
    this.tips = localStorage.getItem(this.key) ? [] : tips;
    this.own = own;
    this.state = state;
    this.surface = surface;
    this.#close.onclick = () => this.#dismiss();
    byId("boards").before(this.#node);
  }

  /** @param {State} state */
  show(state) {
    this.state = state;
    const tip = state.status === "playing" ? this.tips[this.#index] : undefined;
    this.#node.hidden = !tip;
    for (const board of this.surface.boards) board.pointAt(tip?.spots ?? []);
    if (!tip) return;
    setText(this.#text, withNames(tip.text, state.seats, this.own));
    setText(this.#next, this.#index + 1 < this.tips.length ? "Next" : "Got it");
  }

  #advance() {
    this.#index += 1;
    if (this.#index < this.tips.length) this.show(this.state);
    else this.#dismiss();
  }

  #dismiss() {
    this.tips = [];
    localStorage.setItem(this.key, "yes");
    this.show(this.state);
  }
}
