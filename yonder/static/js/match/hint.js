// The engine's move for the player, in an unrated game against bots.

import { drawMarks, marksFor } from "../board/marks.js";
import { isAmong } from "../lib/actors.js";
import { awaitAdvice } from "../lib/advice.js";
import * as api from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { asError } from "../lib/http.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { MatchSetup, State } from "../types/match.js" */

export class Hint {
  /** @type {number | null} */
  #asked = null; // the player's last move, when the hint was asked for
  /** @type {string | null} */
  #move = null;
  #isThinking = false;
  #mayMove = false;
  #lastMove = 0;

  /**
   * @param {Surface} surface
   * @param {MatchSetup} setup
   */
  constructor(surface, { colours, state }) {
    this.state = state;
    this.surface = surface;
    this.colours = colours;
    byId("hint").onclick = () => this.#ask();
  }

  /**
   * `mayMove` says whether the board shows the present position, with the player to move.
   * A hint lasts until their `lastMove` changes, as in some games others move meanwhile.
   * @param {State} state
   * @param {boolean} mayMove
   */
  show(state, mayMove, lastMove = 0) {
    [this.state, this.#mayMove, this.#lastMove] = [state, mayMove, lastMove];
    byId("hinting").hidden = state.status !== "playing" || isAmong(state.retired, state.seat);
    byId("hint").setAttribute("aria-disabled", String(!mayMove));
    if (this.#asked !== null && this.#asked !== lastMove) {
      this.#asked = this.#move = null;
      setText(byId("hinted"), "");
    }
    const marks = this.#move && mayMove ? marksFor(this.#move, state.scene, this.surface, "green") : [];
    drawMarks(this.surface, marks, this.colours);
  }

  async #ask() {
    if (!this.#mayMove || this.#isThinking) return;
    const asked = this.#lastMove;
    this.#asked = asked;
    setText(byId("hinted"), "Thinking…");
    this.#isThinking = true;
    const answer = await awaitAdvice(api.askForHint(this.state.id)).catch(asError);
    this.#isThinking = false;
    if (this.#asked !== asked) return;
    const best = answer instanceof Error ? null : answer.best;
    const found = best ? `Try ${best.text}.` : "There is nothing to find just now.";
    this.#move = best?.move ?? null;
    setText(byId("hinted"), answer instanceof Error ? answer.message : found);
    this.show(this.state, this.#mayMove, this.#lastMove);
  }
}
