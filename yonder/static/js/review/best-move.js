// While its box is ticked, asks for the best move in each position at which the viewer stops.

import { advice, pause } from "../lib/advice.js";
import { byId, html, suited } from "../lib/dom.js";
import { lineOf } from "../tree/tree.js";
import { percent } from "./percent.js";

const SETTLE = 300;

export class BestMove {
  #answers = new Map(); // by question
  #wanted = null;
  #isAsking = false;

  constructor(route, sides, viewer) {
    Object.assign(this, { route, sides, viewer });
    byId("advising").onchange = () => viewer.go(viewer.node);
  }

  /** Returns the best move, if it is known already. */
  show(node, { seat, to_move, outcome }) {
    const isOn = byId("advising").checked;
    const mover = to_move.includes(seat) ? seat : to_move.find(Number.isInteger);
    const mayAsk = isOn && !outcome && mover !== undefined;
    this.#wanted = mayAsk ? JSON.stringify({ ...lineOf(node), seat: mover }) : null;
    const answer = this.#answers.get(this.#wanted);
    if (answer) this.#say(...this.#told(answer));
    else this.#say(mayAsk ? "Thinking…" : isOn ? "No player is to move." : "");
    if (mayAsk && !answer) this.#ask();
    return answer?.best?.move;
  }

  #say(...parts) {
    byId("best").replaceChildren(...parts);
  }

  #told({ best, chances, seat }) {
    if (!best) return ["There is no move to find."];
    const onclick = () => this.viewer.play(best.move, best.actor);
    return [
      html("button", { type: "button", title: "Play it", onclick }, ...suited(best.text)),
      html("span", { class: "hint" }, `${this.sides[seat]} ${percent(chances)}`),
    ];
  }

  /** One question at a time, and none about a position that is only stepped through. */
  async #ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    let question;
    do {
      question = this.#wanted;
      await pause(SETTLE);
    } while (question !== this.#wanted);
    try {
      if (question && !this.#answers.has(question))
        this.#answers.set(question, await advice(this.route, JSON.parse(question)));
    } catch (error) {
      if (question === this.#wanted) return this.#say(error.message);
    } finally {
      this.#isAsking = false;
    }
    this.viewer.refresh();
  }
}
