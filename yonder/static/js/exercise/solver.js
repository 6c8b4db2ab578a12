// Solving one exercise, on a page that extends exercises/solver.html. The server judges every move.

import { byId, fieldOf, setText } from "../lib/dom.js";
import { messageOf, newKey } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { ExerciseBoard, showMarkup } from "./board.js";
import { LineStepper } from "./line.js";

/** @import { Exercise, SolverCalls, SolverOptions, SolverSetup, Standing, Verdict } from "../types/exercise.js" */

const REPLY_AFTER = 400; // ms, so that the solver sees their own move land first

/** @param {Exercise} exercise */
function taskOf({ goal, sides, seat }) {
  if (!goal) return `You play ${sides[seat]}. Find the move.`;
  const length = goal.moves ? ` for ${goal.moves} ${goal.moves === 1 ? "move" : "moves"}` : "";
  const aim = goal.kind === "win" ? "Win" : `Hold out${length}`;
  return `You play ${sides[seat]}. ${aim} against a bot of level ${goal.level}.`;
}

export class Solver {
  /** @type {Verdict | null} */
  #wrong = null;
  #showsAnswer = false;
  #isBusy = false;
  #key = newKey(); // stays until the server has answered, so that a move which is sent again counts once

  /**
   * @param {SolverSetup} setup
   * @param {SolverCalls} calls
   * @param {SolverOptions} options
   */
  constructor(setup, calls, options = {}) {
    this.exercise = setup.exercise;
    this.standing = setup.standing;
    this.calls = calls;
    this.options = options;
    /** The last position that right moves have reached. */
    this.reached = setup.exercise.start;
    /** @type {ExerciseBoard} */
    this.board = new ExerciseBoard(setup, {
      onMove: (move) => this.#try([...this.#moves, move]),
      onChange: () => this.#showPrompt(),
    });
    this.stepper = new LineStepper(this.board, (at) => calls.answer(at));
    this.#listen();
    this.#draw();
    this.#resume();
  }

  #listen() {
    /** @type {Record<string, () => Promise<void>>} */
    const buttons = {
      again: async () => this.#tryAgain(),
      "ask-hint": async () => showMarkup("given-hint", (await this.calls.hint(this.#moves)).hint),
      "give-up": () => this.#giveUp(),
      "see-answer": () => this.#openAnswer(),
      "play-bot": async () => this.calls.play && location.assign((await this.calls.play()).url),
    };
    for (const [id, act] of Object.entries(buttons))
      byId(id).onclick = async () => showProblem((await this.#alone(act)) ?? "");
    const form = byId("typed", HTMLFormElement);
    form.onsubmit = async (event) => {
      event.preventDefault();
      const refusal = await this.#try([...this.#moves, fieldOf(form, "move").value]);
      showProblem(refusal ?? "");
      if (!refusal) form.reset();
    };
  }

  get #moves() {
    return this.reached.steps.flatMap(({ actor, move }) => (actor === this.exercise.seat && move) || []);
  }

  get #isAsking() {
    return this.reached.status === "continue" && !this.#wrong && !this.#showsAnswer;
  }

  /**
   * Does nothing while something else is under way. Resolves with the reason, if it fails.
   * @param {() => Promise<void>} act
   */
  async #alone(act) {
    if (this.#isBusy) return undefined;
    this.#isBusy = true;
    try {
      await act();
      return undefined;
    } catch (error) {
      return messageOf(error);
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {string[]} moves */
  async #try(moves) {
    const refusal = await this.#alone(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_AFTER));
      const verdict = await this.calls.attempt(moves, this.#key);
      this.#key = newKey();
      if (verdict.reply) await pause;
      if (verdict.status === "wrong") this.#wrong = verdict;
      else this.#reach(verdict);
    });
    this.#draw();
    return refusal;
  }

  /** @param {Verdict} verdict */
  #reach(verdict) {
    this.reached = verdict;
    showMarkup("given-hint", "");
    this.#remember(verdict.status === "continue" ? this.#moves : []);
    if (verdict.status === "solved") this.#finish("solved");
  }

  /** @param {Standing} standing */
  #finish(standing) {
    if (this.standing !== "open") return;
    this.standing = standing;
    this.options.onFinish?.(standing);
  }

  #tryAgain() {
    if (!this.#wrong) this.reached = this.exercise.start;
    [this.#wrong, this.#showsAnswer] = [null, false];
    this.#draw();
  }

  async #giveUp() {
    if (!confirm(this.exercise.goal ? "Give up this exercise?" : "Give up, and see the answer?")) return;
    await this.calls.giveUp();
    this.#remember([]);
    this.#finish("gave_up");
    this.#draw();
    if (!this.exercise.goal) await this.#openAnswer();
  }

  /** It opens on the move that was asked for, if the solver has followed the answer so far. */
  async #openAnswer() {
    const start = await this.calls.answer(0);
    const { steps, status } = this.reached;
    const isOnIt = status === "continue" && steps.every(({ move }, i) => move === start.steps[i]?.move);
    const line = isOnIt ? await this.calls.answer(steps.length + 1) : start;
    [this.#wrong, this.#showsAnswer] = [null, true];
    showMarkup("given-hint", "");
    this.stepper.show(line);
    this.#draw();
  }

  /** @param {string[]} moves */
  #remember(moves) {
    try {
      if (this.options.memory) sessionStorage.setItem(this.options.memory, JSON.stringify(moves));
    } catch {} // the browser keeps nothing, so a reload starts the exercise again
  }

  async #resume() {
    try {
      const moves = this.options.memory && JSON.parse(sessionStorage.getItem(this.options.memory) ?? "[]");
      if (moves?.length) await this.#try(moves);
    } catch {} // as above
  }

  /** @returns {[string, string]} its tone and its text */
  get #headline() {
    const { goal } = this.exercise;
    if (this.#showsAnswer) return ["", "This is the answer."];
    if (this.#wrong) return ["wrong", `${this.#wrong.steps.at(-1)?.text} is not the move.`];
    if (this.reached.status === "solved" || (goal && this.standing === "solved")) return ["right", "Solved!"];
    if (this.#moves.length) return ["right", "Right! Find the next move."];
    return ["", taskOf(this.exercise)];
  }

  #showPrompt() {
    const { surface } = this.board;
    const earlier = { open: "", solved: "You have solved this one.", gave_up: "You gave up on this one." };
    const isFresh = this.#isAsking && !this.#moves.length && !surface.entry.taps.length;
    setText(byId("prompt"), (isFresh && earlier[this.standing]) || surface.prompt);
  }

  #draw() {
    const { goal } = this.exercise;
    const [isOpen, isAsking] = [this.standing === "open", this.#isAsking];
    if (!this.#showsAnswer) this.board.show(this.#wrong ?? this.reached, isAsking && !goal);
    const [tone, text] = this.#headline;
    byId("solving").dataset.tone = tone;
    setText(byId("headline"), text);
    setText(byId("again"), this.#wrong ? "Try again" : "Start again");
    byId("again").classList.toggle("primary", Boolean(this.#wrong));
    const shown = {
      again: !isAsking,
      "ask-hint": isAsking && this.reached.has_hint,
      "give-up": isOpen,
      "see-answer": !isOpen && !goal && !this.#showsAnswer,
      "play-bot": goal && isOpen && this.calls.play,
      stepping: this.#showsAnswer,
      typed: isAsking && !goal && !this.board.surface.speller,
      onward: !isOpen && !this.#wrong,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    if (this.#wrong) byId("again").focus({ preventScroll: true });
    this.#showPrompt();
  }
}
