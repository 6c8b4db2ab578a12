// Tiles laid on a crossword and not yet played, and how they read.

/** @import { CrosswordArt } from "../types/scene.js" */

/** @typedef {{ way: string, run: string[], word: string, move: string }} LaidWord */

export class Draft {
  /**
   * By square: the rack's tile on it, or null where its own letter was typed.
   * @type {Map<string, string | null>}
   */
  squares = new Map();

  /**
   * `letterOn(spot)` is what a square or a tile shows.
   * @param {CrosswordArt["lines"]} lines
   * @param {(spot: string) => string | undefined} letterOn
   */
  constructor(lines, letterOn) {
    this.lines = lines;
    this.letterOn = letterOn;
  }

  get tiles() {
    return [...this.squares.values()].filter((tile) => tile !== null);
  }

  /**
   * Empty for a spot that is not a square.
   * @param {string} square
   * @param {string} way
   */
  lineThrough(square, way) {
    return this.lines[way].find((line) => line.includes(square)) ?? [];
  }

  /** @param {string} square */
  #reads(square) {
    return this.letterOn(this.squares.get(square) ?? square);
  }

  /**
   * The run of letters that holds the whole draft, if there is one that way.
   * @param {string} way
   * @returns {LaidWord | null}
   */
  #along(way) {
    const laid = [...this.squares.keys()];
    const line = this.lineThrough(laid[0], way);
    let [first, last] = [line.indexOf(laid[0]), line.indexOf(laid[0])];
    while (this.#reads(line[first - 1])) first -= 1;
    while (this.#reads(line[last + 1])) last += 1;
    const run = line.slice(first, last + 1);
    const word = run.map((square) => this.#reads(square)).join("");
    if (!laid.every((square) => run.includes(square))) return null;
    return { way, run, word, move: `${run[0]}${way}:${word}` };
  }

  /**
   * A lone tile reads the way that is asked for, unless it touches letters only the other way.
   * @param {string} preferred
   * @returns {LaidWord | null}
   */
  read(preferred) {
    if (!this.tiles.length) return null;
    const candidates = [preferred, ...Object.keys(this.lines)].flatMap((way) => this.#along(way) ?? []);
    return candidates.find(({ run }) => run.length > 1) ?? candidates[0] ?? null;
  }

  /**
   * The squares of a word whose letters stay, and those whose letters go.
   * @param {LaidWord} word
   */
  changes({ run }) {
    const shown = run.filter((square) => this.letterOn(square));
    const skipped = shown.filter((square) => this.#reads(square) === this.letterOn(square));
    return { skipped, replaced: shown.filter((square) => !skipped.includes(square)) };
  }
}
