// Says what has happened since the viewer's last move, and whether the game is about to end.

import { byId, html, setChildren, sprite, suited } from "../lib/dom.js";
import { withNames } from "../table/wording.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { State } from "../types/match.js" */

export class RecapText {
  #node = html("div", { id: "recap" });

  /**
   * @param {Surface} surface
   * @param {number[]} own
   */
  constructor({ art, crossword, statusLine }, own) {
    this.art = art;
    this.own = own;
    // A crossword and its rack fill a phone, but the line under them is free between words.
    if (crossword) statusLine.node.prepend(this.#node);
    else byId("prompt").parentElement?.after(this.#node);
  }

  /** @param {State} state */
  show({ recap, seats, seat: viewer }) {
    /** @param {string} text */
    const worded = (text) => suited(withNames(text, seats, this.own));
    const lines = recap.lines.map(({ seat, text }) =>
      seat === null
        ? html("p", {}, html("span", {}, ...worded(text)))
        : html(
            "p",
            { class: seat === viewer ? "own" : undefined },
            sprite(this.art.emblems[seat]),
            html("span", {}, ...worded(`{${seat}} ${text}`)),
          ),
    );
    const warning = recap.warning ? [html("p", { class: "warning" }, ...worded(recap.warning))] : [];
    setChildren(this.#node, [...warning, ...lines]);
  }
}
