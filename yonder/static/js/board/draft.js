// Tiles laid on a crossword and not yet played, and how they read.

export class Draft {
  squares = new Map(); // square → the rack's tile on it, or null where its own letter was typed

  /** `lines` are the art's, and `letterOn(spot)` is what a square or a tile shows. */
  constructor(lines, letterOn) {
    Object.assign(this, { lines, letterOn });
  }

  get tiles() {
    return [...this.squares.values()].filter(Boolean);
  }

  lineThrough(square, way) {
    return this.lines[way].find((line) => line.includes(square));
  }

  #reads(square) {
    return this.letterOn(this.squares.get(square) ?? square);
  }

  /** The run of letters that holds the whole draft, if there is one that way. */
  #along(way) {
    const laid = [...this.squares.keys()];
    const line = this.lineThrough(laid[0], way);
    let [first, last] = [line.indexOf(laid[0]), line.indexOf(laid[0])];
    while (this.#reads(line[first - 1])) first -= 1;
    while (this.#reads(line[last + 1])) last += 1;
    const run = line.slice(first, last + 1);
    const word = run.map((square) => this.#reads(square)).join("");
    return (
      laid.every((square) => run.includes(square)) && { way, run, word, move: `${run[0]}${way}:${word}` }
    );
  }

  /** A lone tile reads the way that is asked for, unless it touches letters only the other way. */
  read(preferred) {
    if (!this.tiles.length) return null;
    const readings = [preferred, ...Object.keys(this.lines)].map((way) => this.#along(way)).filter(Boolean);
    return readings.find(({ run }) => run.length > 1) ?? readings[0] ?? null;
  }

  /** The squares of a reading whose letters stay, and those whose letters go. */
  changes({ run }) {
    const shown = run.filter((square) => this.letterOn(square));
    const skipped = shown.filter((square) => this.#reads(square) === this.letterOn(square));
    return { skipped, replaced: shown.filter((square) => !skipped.includes(square)) };
  }
}
