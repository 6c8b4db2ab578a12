// "Learn from my mistakes": each is set as a puzzle, and any move that the engine finds sound solves it.

import { awaitAdvice } from "../lib/advice.js";
import * as api from "../lib/api.js";
import { byId, findAll, maybeById, setText } from "../lib/dom.js";
import { asError, codeOf } from "../lib/http.js";
import { lineOf, listedFor } from "../tree/tree.js";
import { FLAWS, isFlawed } from "./flaws.js";

/** @import { MoveNode, TreeNode } from "../tree/nodes.js" */
/** @import { CheckedMove, ReplaySetup } from "../types/study.js" */
/** @import { FlawedNode } from "./flaws.js" */
/** @import { ReviewHost } from "./host.js" */

export class Lesson {
  /** @type {string[]} */
  #ids = []; // of the flawed moves that are left, the present one first
  #isOpen = false; // whether that one is still to be solved

  #total = 0;
  #solved = 0;

  /**
   * @param {ReplaySetup} setup
   * @param {ReviewHost} viewer
   */
  constructor(setup, viewer) {
    this.setup = setup;
    this.viewer = viewer;
    byId("lesson-back").onclick = () => this.#set();
    byId("lesson-reveal").onclick = () => this.#reveal();
    byId("lesson-next").onclick = () => this.#next();
    byId("lesson-stop").onclick = () => this.#stop();
  }

  get #flawed() {
    const node = this.viewer.tree.nodes.get(this.#ids[0]);
    if (!isFlawed(node)) throw new Error("No puzzle is set.");
    return node;
  }

  get isOpen() {
    return this.#isOpen;
  }

  /**
   * Whether the engine's answer to a move must not show. That to any other move may be a puzzle's too.
   * @param {string} id
   */
  hides(id) {
    return this.#ids.length > 0 && (this.#isOpen || id !== this.#ids[0]);
  }

  /**
   * Nor do variations and later moves show while a puzzle is open, as its answer may be among them.
   * @param {TreeNode} node
   */
  allows(node) {
    if (!this.#isOpen) return true;
    return node.isTrial ? !node.isAdvice : Boolean(node.main) && node.seq <= listedFor(this.#flawed).seq;
  }

  /**
   * The move to improve on, if the puzzle is at this node.
   * @param {TreeNode} node
   */
  setAt(node) {
    return this.#isOpen && this.#flawed.parent === node ? this.#flawed : null;
  }

  /** @param {FlawedNode[]} nodes */
  begin(nodes) {
    [this.#ids, this.#total, this.#solved] = [nodes.map(({ id }) => id), nodes.length, 0];
    byId("lesson").hidden = false;
    this.#set();
    byId("lesson").focus({ preventScroll: true });
  }

  #set() {
    const { parent, judged, text } = this.#flawed;
    const { sign } = FLAWS[judged.flaw];
    this.#isOpen = true;
    byId("advising", HTMLInputElement).checked = false;
    setText(byId("lesson-title"), `Puzzle ${this.#total - this.#ids.length + 1} of ${this.#total}`);
    this.#say(`${text}${sign} was played. Find a better move for ${this.setup.sides[judged.seat]}.`);
    this.viewer.takeControl();
    this.viewer.redraw(parent);
    // A phone has just room for the two.
    this.viewer.setViewpoint({ seat: judged.seat, ...(maybeById("eyes") && { eyes: "seat" }) }).then(() => {
      for (const id of ["boards", "lesson"]) byId(id).scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string} text */
  #say(text, tone = "") {
    setText(byId("lesson-says"), text);
    byId("lesson-says").className = tone;
  }

  /** @param {CheckedMove} step */
  async guess(step) {
    const { id, move, judged, parent } = this.#flawed;
    let isSound = step.wins || step.move === judged.better[0].move;
    if (!isSound && step.move !== move) {
      this.#say(`Checking ${step.text}…`);
      const question = { ...lineOf(parent), seat: step.actor, move: step.move };
      const answer = await awaitAdvice(api.askForAdvice(this.setup, question)).catch(asError);
      if (id !== this.#ids[0] || !this.#isOpen) return;
      if (answer instanceof Error) return this.#refuse(this.#excuse(step, answer));
      isSound = !answer.flaw;
    }
    if (!isSound)
      return this.#refuse(
        `${step.text} ${step.move === move ? "is what was played" : "is not it"}. Try again.`,
      );
    this.#solved += 1;
    const { tree } = this.viewer;
    const here = this.#flawed.parent;
    const known = here.children.find((one) => !one.isTakenBack && one.move === step.move);
    const other = known === this.#flawed.better ? "" : ` So is ${judged.better[0].text}.`;
    this.#close(known ?? tree.try(here, step), `Yes, ${step.text} is a good move.${other}`, "good");
  }

  /**
   * @param {CheckedMove} step
   * @param {Error} error
   */
  #excuse(step, error) {
    return codeOf(error) === "not_authenticated"
      ? `${step.text} is not the engine's move. Try again.`
      : error.message;
  }

  /** @param {string} text */
  #refuse(text) {
    this.#say(text, "bad");
    this.viewer.redrawPosition();
  }

  #reveal() {
    this.#close(this.#flawed.better, `${this.#flawed.better.text} was better.`);
  }

  /**
   * @param {MoveNode} node
   * @param {string} text
   * @param {string} [tone]
   */
  #close(node, text, tone) {
    this.#isOpen = false;
    this.#say(text, tone);
    this.viewer.redraw(listedFor(node));
    byId("lesson-next").focus({ preventScroll: true });
  }

  #next() {
    this.#ids.shift();
    if (this.#ids.length) return this.#set();
    this.#isOpen = false;
    setText(byId("lesson-title"), "That was the last");
    this.#say(`You solved ${this.#solved} of ${this.#total}.`);
    this.viewer.redraw();
    byId("lesson-stop").focus({ preventScroll: true });
  }

  #stop() {
    [this.#ids, this.#isOpen] = [[], false];
    byId("lesson").hidden = true;
    this.viewer.redraw();
    byId("learn").focus({ preventScroll: true });
  }

  /** @param {TreeNode} node */
  show(node) {
    byId("lesson-back").hidden = !this.#isOpen || Boolean(this.setAt(node));
    byId("lesson-reveal").hidden = !this.setAt(node);
    byId("lesson-next").hidden = !this.#ids.length;
    byId("lesson-next").classList.toggle("primary", !this.#isOpen);
    setText(byId("lesson-next"), this.#isOpen ? "Skip" : "Next");
    setText(byId("lesson-stop"), this.#ids.length ? "Stop" : "Close");
    byId("adviser").hidden = this.#isOpen;
    for (const field of findAll(document, "#remarks, #comment", HTMLElement)) field.hidden = this.#isOpen;
  }
}
