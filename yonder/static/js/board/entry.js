// A move being entered: the targets tapped so far, within the tree of steps that the server sent.

/** @import { Steps } from "../types/scene.js" */

/** @param {Steps | string | undefined} node */
const isBranch = (node) => typeof node === "object";

export class MoveEntry {
  /** @type {Steps} */
  steps = {};
  /** @type {string[]} */
  loose = []; // targets that may be picked in any order, though the steps list them in one
  /** @type {string[]} */
  taps = [];
  #picksFreely = false; // whether loose targets stay picked although they make no move

  /**
   * Keeps as much of the move as is still possible.
   * @param {Steps} steps
   * @param {string[]} loose
   */
  setSteps(steps, loose = [], picksFreely = false) {
    this.steps = steps;
    this.loose = loose;
    this.#picksFreely = picksFreely;
    if (picksFreely && this.taps.every((tap) => loose.includes(tap))) return;
    while (this.taps.length && !isBranch(this.after(this.taps))) this.taps.pop();
  }

  /** @param {Steps} node */
  #looseBranches(node) {
    return Object.entries(node).filter(([target]) => this.loose.includes(target));
  }

  /**
   * The steps that are left after one tap. A loose target may be taken from further down.
   * @param {Steps | string | undefined} node
   * @param {string} target
   * @returns {Steps | string | undefined}
   */
  #take(node, target) {
    if (!isBranch(node)) return undefined;
    let rest = Object.hasOwn(node, target) ? node[target] : undefined;
    for (const [other, below] of this.loose.includes(target) ? this.#looseBranches(node) : []) {
      const deeper = other !== target && this.#take(below, target);
      if (deeper) rest = { ...(isBranch(rest) && rest), [other]: deeper };
    }
    return rest;
  }

  /**
   * Where some taps lead: to a move, to further steps, or nowhere.
   * @param {string[]} taps
   */
  after(taps) {
    /** @type {Steps | string | undefined} */
    let node = this.steps;
    for (const tap of taps) node = this.#take(node, tap);
    return node;
  }

  get next() {
    const node = this.after(this.taps);
    if (!isBranch(node)) return [];
    return [...new Set([...Object.keys(node), ...this.loose.filter((target) => this.#take(node, target))])];
  }

  get possible() {
    return Object.keys(this.steps).length > 0;
  }

  /**
   * Some taps as the scene's previews and captions name them.
   * @param {string[]} taps
   */
  keyOf(taps) {
    const inOrder = this.loose.filter((target) => taps.includes(target));
    return taps.map((tap) => (this.loose.includes(tap) ? inOrder.shift() : tap)).join(" ");
  }

  /** @param {string} target */
  accepts(target) {
    return Boolean(this.after([target]) || this.after([...this.taps, target]));
  }

  /**
   * Whether a tap on the target would begin a move that takes more taps.
   * @param {string} target
   */
  begins(target) {
    return !(this.taps.length && this.after([...this.taps, target])) && isBranch(this.after([target]));
  }

  /**
   * Returns `{taps, move}` when a move is complete, and `{taps}` for taps that spell no legal move.
   * @param {string} target
   * @returns {{ taps: string[], move?: string } | null}
   */
  tap(target) {
    const taps = [...this.taps, target];
    const node = this.after(taps);
    if (isBranch(node)) {
      this.taps = taps;
    } else if (node) {
      this.taps = [];
      return { taps, move: node };
    } else if (this.loose.includes(target) && this.taps.includes(target)) {
      this.taps = this.taps.filter((tap) => tap !== target);
    } else if (target === this.taps.at(-1)) {
      this.taps.pop();
    } else if (this.#picksFreely && this.taps.length) {
      if (this.loose.includes(target)) this.taps = taps;
      return { taps };
    } else if (this.begins(target)) {
      this.taps = [target];
    } else {
      // A slip lets go of a piece, but does not throw away a move that is nearly made.
      if (this.taps.length === 1) this.taps = [];
      return { taps };
    }
    return null;
  }
}
