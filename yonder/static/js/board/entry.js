// A move being entered: the targets tapped so far, within the tree of steps that the server sent.

export class Entry {
  steps = {};
  taps = [];

  /** Keeps as much of the move as is still possible. */
  setSteps(steps) {
    this.steps = steps;
    while (this.taps.length && typeof this.#after(this.taps) !== "object") this.taps.pop();
  }

  #after(taps) {
    return taps.reduce(
      (node, tap) => (typeof node === "object" && Object.hasOwn(node, tap) ? node[tap] : undefined),
      this.steps,
    );
  }

  get next() {
    return Object.keys(this.#after(this.taps));
  }

  get possible() {
    return Object.keys(this.steps).length > 0;
  }

  /** The taps that a tap on the target would leave: it continues the move, or replaces a part of it. */
  #route(target) {
    for (let kept = this.taps.length; kept >= 0; kept -= 1) {
      const taps = [...this.taps.slice(0, kept), target];
      const node = this.#after(taps);
      // A stray tap must not play some other move than the one begun.
      if (node && (kept === this.taps.length || typeof node === "object")) return taps;
    }
    return null;
  }

  accepts(target) {
    return this.#route(target) !== null;
  }

  /** Whether a tap on the target would begin a move that takes more taps. */
  begins(target) {
    const taps = this.#route(target);
    return taps?.length === 1 && typeof this.#after(taps) === "object";
  }

  /** Returns `{taps, move}` when a move is complete, and `{taps}` for taps that spell no legal move. */
  tap(target) {
    if (target === this.taps.at(-1) && !this.next.includes(target)) {
      this.taps.pop();
      return null;
    }
    const taps = this.#route(target) ?? [...this.taps, target];
    const node = this.#after(taps);
    this.taps = typeof node === "object" ? taps : [];
    return typeof node === "object" ? null : { taps, move: node };
  }
}
