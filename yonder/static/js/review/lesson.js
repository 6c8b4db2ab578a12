// "Learn from my mistakes": each is set as a puzzle, and any move that the engine finds sound solves it.

import { advice } from "../lib/advice.js";
import { byId, setText } from "../lib/dom.js";
import { lineOf } from "../tree/tree.js";
import { FLAWS } from "./flaws.js";

export class Lesson {
  #ids = []; // of the flawed moves that are left, the present one first
  #isOpen = false; // whether that one is still to be solved

  constructor(route, sides, viewer) {
    Object.assign(this, { route, sides, viewer });
    byId("lesson-back").onclick = () => this.#set();
    byId("lesson-reveal").onclick = () => this.#reveal();
    byId("lesson-next").onclick = () => this.#next();
    byId("lesson-stop").onclick = () => this.#stop();
  }

  get #flawed() {
    return this.viewer.tree.nodes.get(this.#ids[0]);
  }

  get isOpen() {
    return this.#isOpen;
  }

  /** Whether the engine's answer to a move must not show. That to any other move may be a puzzle's too. */
  hides(node) {
    return this.#ids.length > 0 && (this.#isOpen || node.id !== this.#ids[0]);
  }

  /** Nor do variations and later moves show while a puzzle is open, as its answer may be among them. */
  allows(node) {
    if (!this.#isOpen) return true;
    return node.isTrial ? !node.isAdvice : Boolean(node.main) && node.seq <= this.#lastSeq;
  }

  /** A claimed word is listed with its verdict. */
  get #lastSeq() {
    const flawed = this.#flawed;
    return (flawed.is_claim ? flawed.children[0] : flawed).seq;
  }

  /** The move to improve on, if the puzzle is at this node. */
  setAt(node) {
    return this.#isOpen && this.#flawed?.parent === node ? this.#flawed : null;
  }

  begin(nodes) {
    [this.#ids, this.total, this.solved] = [nodes.map(({ id }) => id), nodes.length, 0];
    byId("lesson").hidden = false;
    this.#set();
    byId("lesson").focus({ preventScroll: true });
  }

  #set() {
    const { parent, judged, text } = this.#flawed;
    const { sign } = FLAWS[judged.flaw];
    this.#isOpen = true;
    byId("advising").checked = false;
    setText(byId("lesson-title"), `Puzzle ${this.total - this.#ids.length + 1} of ${this.total}`);
    this.#say(`${text}${sign} was played. Find a better move for ${this.sides[judged.seat]}.`);
    this.viewer.stay();
    this.viewer.redraw(parent);
    // A phone has just room for the two.
    this.viewer.look({ seat: judged.seat, ...(byId("eyes") && { eyes: "seat" }) }).then(() => {
      for (const id of ["boards", "lesson"]) byId(id).scrollIntoView({ block: "nearest" });
    });
  }

  #say(text, tone = "") {
    setText(byId("lesson-says"), text);
    byId("lesson-says").className = tone;
  }

  async guess(step) {
    const { id, move, judged, parent } = this.#flawed;
    let isSound = step.wins || step.move === judged.better[0].move;
    if (!isSound && step.move !== move) {
      this.#say(`Checking ${step.text}…`);
      const question = { ...lineOf(parent), seat: step.actor, move: step.move };
      const answer = await advice(this.route, question).catch((error) => ({ error }));
      if (id !== this.#ids[0] || !this.#isOpen) return;
      if (answer.error) return this.#refuse(this.#excuse(step, answer.error));
      isSound = !answer.flaw;
    }
    if (!isSound)
      return this.#refuse(
        `${step.text} ${step.move === move ? "is what was played" : "is not it"}. Try again.`,
      );
    this.solved += 1;
    const { tree } = this.viewer;
    const here = this.#flawed.parent;
    const known = here.children.find((one) => !one.isTakenBack && one.move === step.move);
    const other = known === this.#flawed.better ? "" : ` So is ${judged.better[0].text}.`;
    this.#close(known ?? tree.try(here, step), `Yes, ${step.text} is a good move.${other}`, "good");
  }

  #excuse(step, { cause, message }) {
    return cause === "not_authenticated" ? `${step.text} is not the engine's move. Try again.` : message;
  }

  #refuse(text) {
    this.#say(text, "bad");
    this.viewer.refresh();
  }

  #reveal() {
    this.#close(this.#flawed.better, `${this.#flawed.better.text} was better.`);
  }

  #close(node, text, tone) {
    this.#isOpen = false;
    this.#say(text, tone);
    this.viewer.redraw((node.is_claim && node.children[0]) || node);
    byId("lesson-next").focus({ preventScroll: true });
  }

  #next() {
    this.#ids.shift();
    if (this.#ids.length) return this.#set();
    this.#isOpen = false;
    setText(byId("lesson-title"), "That was the last");
    this.#say(`You solved ${this.solved} of ${this.total}.`);
    this.viewer.redraw();
    byId("lesson-stop").focus({ preventScroll: true });
  }

  #stop() {
    [this.#ids, this.#isOpen] = [[], false];
    byId("lesson").hidden = true;
    this.viewer.redraw();
    byId("learn").focus({ preventScroll: true });
  }

  show(node) {
    byId("lesson-back").hidden = !this.#isOpen || Boolean(this.setAt(node));
    byId("lesson-reveal").hidden = !this.setAt(node);
    byId("lesson-next").hidden = !this.#ids.length;
    byId("lesson-next").classList.toggle("primary", !this.#isOpen);
    setText(byId("lesson-next"), this.#isOpen ? "Skip" : "Next");
    setText(byId("lesson-stop"), this.#ids.length ? "Stop" : "Close");
    byId("adviser").hidden = this.#isOpen;
    for (const field of document.querySelectorAll("#remarks, #comment")) field.hidden = this.#isOpen;
  }
}
