// A move being entered: the targets tapped so far, within the tree of steps that the server sent.

const isBranch = (node) => typeof node === "object";

export class Entry {
  steps = {};
  taps = [];

  /** Keeps as much of the move as is still possible. */
  setSteps(steps) {
    this.steps = steps;
    while (this.taps.length && !isBranch(this.after(this.taps))) this.taps.pop();
  }

  /** Where some taps lead: to a move, to further steps, or nowhere. */
  after(taps) {
    return taps.reduce(
      (node, tap) => (isBranch(node) && Object.hasOwn(node, tap) ? node[tap] : undefined),
      this.steps,
    );
  }

  get next() {
    return Object.keys(this.after(this.taps));
  }

  get possible() {
    return Object.keys(this.steps).length > 0;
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
