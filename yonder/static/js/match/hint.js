// The engine's move for the player, in an unrated game against bots.

import { drawMarks, marksFor } from "../board/marks.js";
import { advice } from "../lib/advice.js";
import { byId, setText } from "../lib/dom.js";

export class Hint {
  #asked = null; // the player's last move, when the hint was asked for
  #move = null;
  #isThinking = false;

  constructor(surface, colours) {
    Object.assign(this, { surface, colours });
    byId("hint").onclick = () => this.#ask();
  }

  /**
   * `mayMove` says whether the board shows the present position, with the player to move.
   * A hint lasts until their `lastMove` changes, as in some games others move meanwhile.
   */
  show(state, mayMove, lastMove = 0) {
    Object.assign(this, { state, mayMove, lastMove });
    byId("hinting").hidden = state.status !== "playing" || state.retired.includes(state.seat);
    byId("hint").setAttribute("aria-disabled", !mayMove);
    if (this.#asked !== null && this.#asked !== lastMove) {
      this.#asked = this.#move = null;
      setText(byId("hinted"), "");
    }
    const marks = this.#move && mayMove ? marksFor(this.#move, state.scene, this.surface, "green") : [];
    drawMarks(this.surface, marks, this.colours);
  }

  async #ask() {
    if (!this.mayMove || this.#isThinking) return;
    const asked = this.lastMove;
    this.#asked = asked;
    setText(byId("hinted"), "Thinking…");
    this.#isThinking = true;
    const { best, error } = await advice(`matches/${this.state.id}/hint/`).catch((error) => ({ error }));
    this.#isThinking = false;
    if (this.#asked !== asked) return;
    this.#move = best?.move;
    setText(
      byId("hinted"),
      error?.message ?? (best ? `Try ${best.text}.` : "There is nothing to find just now."),
    );
    this.show(this.state, this.mayMove, this.lastMove);
  }
}
