// While its box is ticked, asks for the best move in each position at which the viewer stops.

import { marksFor } from "../board/marks.js";
import { isSeat } from "../lib/actors.js";
import { awaitAdvice, pause } from "../lib/advice.js";
import * as api from "../lib/api.js";
import { byId, html, suited } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { lineOf } from "../tree/tree.js";
import { percent } from "./percent.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Advice } from "../types/review.js" */
/** @import { Position, ViewerSetup } from "../types/study.js" */
/** @import { ReviewHost } from "./host.js" */

const SETTLE = 300;

export class BestMove {
  /** @type {Map<string | null, Advice>} */
  #answers = new Map(); // by question
  /** @type {string | null} */
  #wanted = null;
  #isAsking = false;

  /**
   * @param {ViewerSetup} setup
   * @param {ReviewHost} viewer
   */
  constructor(setup, viewer) {
    this.setup = setup;
    this.viewer = viewer;
    byId("advising").onchange = () => viewer.go(viewer.node);
  }

  /**
   * Returns marks for the best move, if it is known already.
   * @param {TreeNode} node
   * @param {Position} position
   * @param {Surface} surface
   */
  show(node, { seat, to_move, outcome, scene }, surface) {
    const isOn = byId("advising", HTMLInputElement).checked;
    const mover = to_move.find((actor) => actor === seat) ?? to_move.find(isSeat);
    const mayAsk = isOn && !outcome && mover !== undefined;
    this.#wanted = mayAsk ? JSON.stringify({ ...lineOf(node), seat: mover }) : null;
    const answer = this.#answers.get(this.#wanted);
    if (answer) this.#say(...this.#told(answer));
    else this.#say(mayAsk ? "Thinking…" : isOn ? "No player is to move." : "");
    if (mayAsk && !answer) this.#ask();
    return answer?.best ? marksFor(answer.best.move, scene, surface, "green") : [];
  }

  /** @param {...(Node | string)} parts */
  #say(...parts) {
    byId("best").replaceChildren(...parts);
  }

  /** @param {Advice} advice */
  #told({ best, chances, seat }) {
    if (!best) return ["There is no move to find."];
    const onclick = () => this.viewer.play(best.move, best.actor);
    return [
      html("button", { type: "button", title: "Play it", onclick }, ...suited(best.text)),
      html("span", { class: "hint" }, `${this.setup.sides[seat]} ${percent(chances)}`),
    ];
  }

  /** @param {api.Question} question */
  #put(question) {
    const { setup } = this;
    return setup.match === undefined ? api.askAboutGame(setup, question) : api.askForAdvice(setup, question);
  }

  /** One question at a time, and none about a position that is only stepped through. */
  async #ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    /** @type {string | null} */
    let question;
    do {
      question = this.#wanted;
      await pause(SETTLE);
    } while (question !== this.#wanted);
    try {
      if (question && !this.#answers.has(question))
        this.#answers.set(question, await awaitAdvice(this.#put(JSON.parse(question))));
    } catch (error) {
      if (question === this.#wanted) return this.#say(messageOf(error));
    } finally {
      this.#isAsking = false;
    }
    this.viewer.redrawPosition();
  }
}
