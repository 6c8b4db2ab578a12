// Steps through a line on an exercise's board: its answer, or someone's try.

import { byId, isField } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";

/** @import { SolverLine } from "../types/exercise.js" */
/** @import { ExerciseBoard } from "./board.js" */

export class LineStepper {
  #wanted = 0;
  #length = 0;

  /**
   * @param {ExerciseBoard} board
   * @param {(at: number) => Promise<SolverLine>} fetchAt
   */
  constructor(board, fetchAt) {
    this.board = board;
    this.fetchAt = fetchAt;
    byId("line-back").onclick = () => this.#step(-1);
    byId("line-forward").onclick = () => this.#step(1);
    addEventListener("keydown", ({ key, target, defaultPrevented }) => {
      if (byId("stepping").hidden || defaultPrevented || isField(target)) return;
      if (key === "ArrowLeft" || key === "ArrowRight") this.#step(key === "ArrowLeft" ? -1 : 1);
    });
  }

  /** @param {SolverLine} line */
  show(line) {
    [this.#wanted, this.#length] = [line.at, line.steps.length];
    this.board.show(line, false, line.at);
    byId("stepping").hidden = false;
    byId("line-back").ariaDisabled = String(line.at === 0);
    byId("line-forward").ariaDisabled = String(line.at === this.#length);
  }

  /** @param {number} by */
  async #step(by) {
    const at = this.#wanted + by;
    if (at < 0 || at > this.#length) return;
    this.#wanted = at;
    try {
      const line = await this.fetchAt(at);
      showProblem("");
      if (at === this.#wanted) this.show(line);
    } catch (error) {
      this.#wanted -= by;
      showProblem(messageOf(error));
    }
  }
}
