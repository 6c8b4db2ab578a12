// A move being entered: the targets tapped so far, within the tree of steps that the server sent.

const isBranch = (node) => typeof node === "object";

export class Entry {
  steps = {};
  loose = []; // targets that may be picked in any order, though the steps list them in one
  taps = [];

  /** Keeps as much of the move as is still possible. */
  setSteps(steps, loose = []) {
    Object.assign(this, { steps, loose });
    while (this.taps.length && !isBranch(this.after(this.taps))) this.taps.pop();
  }

  #looseBranches(node) {
    return Object.entries(node).filter(([target]) => this.loose.includes(target));
  }

  /** The steps that are left after one tap. A loose target may be taken from further down. */
  #take(node, target) {
    if (!isBranch(node)) return undefined;
    let rest = Object.hasOwn(node, target) ? node[target] : undefined;
    for (const [other, below] of this.loose.includes(target) ? this.#looseBranches(node) : []) {
      const deeper = other !== target && this.#take(below, target);
      if (deeper) rest = { ...rest, [other]: deeper };
    }
    return rest;
  }

  /** Where some taps lead: to a move, to further steps, or nowhere. */
  after(taps) {
    return taps.reduce((node, tap) => this.#take(node, tap), this.steps);
  }

  get next() {
    const node = this.after(this.taps);
    return [...new Set([...Object.keys(node), ...this.loose.filter((target) => this.#take(node, target))])];
  }

  get possible() {
    return Object.keys(this.steps).length > 0;
  }

  /** Some taps as the scene's previews and captions name them. */
  keyOf(taps) {
    const inOrder = this.loose.filter((target) => taps.includes(target));
    return taps.map((tap) => (this.loose.includes(tap) ? inOrder.shift() : tap)).join(" ");
  }

  accepts(target) {
    return Boolean(this.after([target]) || this.after([...this.taps, target]));
  }

  /** Whether a tap on the target would begin a move that takes more taps. */
  begins(target) {
    return !(this.taps.length && this.after([...this.taps, target])) && isBranch(this.after([target]));
  }

  /** Returns `{taps, move}` when a move is complete, and `{taps}` for taps that spell no legal move. */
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
