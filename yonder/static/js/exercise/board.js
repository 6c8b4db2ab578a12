// An exercise's board, as its solver's seat sees it, with the moves so far and the author's comment.

import { Surface } from "../board/surface.js";
import { byId, html, suited } from "../lib/dom.js";
import { showProblem } from "../table/problem.js";
import { showSheets } from "../table/sheets.js";
import { Table } from "../table/table.js";

/** @import { SolverSetup, SolverView } from "../types/exercise.js" */

/**
 * @typedef {object} BoardHandlers
 * @property {(move: string) => Promise<string | undefined>} onMove resolves with the reason, if it is refused
 * @property {() => void} onChange after every tap
 */

/**
 * @param {string} id
 * @param {string} markup which the server has made safe
 */
export function showMarkup(id, markup) {
  byId(id).innerHTML = markup;
  byId(id).hidden = !markup;
}

export class ExerciseBoard {
  /**
   * @param {Pick<SolverSetup, "art" | "exercise">} setup
   * @param {BoardHandlers} [handlers] without them, it is only looked at
   */
  constructor({ art, exercise }, handlers, solverName = "You") {
    const { onMove = async () => undefined, onChange = () => undefined } = handlers ?? {};
    /** @param {string} move */
    const play = async (move) => showProblem((await onMove(move)) ?? "");
    this.seat = exercise.seat;
    this.seats = exercise.sides.map((side, seat) => ({
      side,
      alias: seat === this.seat ? solverName : side,
    }));
    this.surface = new Surface(byId("boards"), art, {
      onMove: play,
      onSlip: play,
      onExcuse: showProblem,
      onWord: onMove,
      onChange,
    });
    this.table = new Table(byId("boards"), this.surface, this.seat);
    showMarkup("task", exercise.task);
  }

  /**
   * @param {SolverView} view
   * @param {boolean} mayMove
   * @param {number} at how many of the steps the position has behind it
   */
  show({ position, steps, comment }, mayMove, at = steps.length) {
    const { seat, seats } = this;
    const { scene, to_move } = position;
    this.surface.statusLine.say("");
    this.surface.show(scene, seat, mayMove ? "move" : "look");
    this.table.show({ status: "finished", seats, seat, to_move, retired: [], outcome: null }, scene, null);
    this.table.tick({ scene, clocks: null, timer: null }, 0);
    showSheets(scene.sheets, seats);
    showMarkup("remark", comment);
    const items = steps.map(({ actor, text }, index) => {
      const about = { class: actor === seat ? "own" : undefined, "aria-current": index + 1 === at };
      return html("li", about, ...suited(text));
    });
    byId("steps").replaceChildren(...items);
    byId("steps").hidden = !items.length;
    byId("steps").scrollTop = (items[at - 1]?.offsetTop ?? 0) - byId("steps").clientHeight / 2;
    byId("boards").dataset.steps = String(at);
  }
}
