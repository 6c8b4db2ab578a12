// Laying a word from the rack: by dragging tiles, by tapping them, or by typing at a cursor.

import { dataOf, html, svg } from "../lib/dom.js";
import { Draft } from "./draft.js";

/** @import { Art, CrosswordArt, Scene } from "../types/scene.js" */
/** @import { Mode, Surface } from "./surface.js" */

/** @type {Record<string, [way: number, step: number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };

export class Crossword {
  /** @type {Scene["pieces"]} */
  #pieces = {};
  /** @type {Mode} */
  #mode = "look";
  /** @type {string | null} */
  #cursor = null;
  /** @type {string | null} */
  #held = null; // a tile that was tapped before any square
  #isSent = false; // whether the draft, as it stands, has gone to be judged

  /**
   * @param {Art} art
   * @param {CrosswordArt} crossword
   * @param {Surface} surface
   */
  constructor({ sprites }, { lines }, surface) {
    this.surface = surface;
    this.ways = Object.keys(lines);
    this.way = this.ways[0];
    this.draft = new Draft(lines, (id) => sprites[this.#pieces[id]]?.letters);
    this.recall = html("button", { type: "button", onclick: () => this.clear() }, "Recall");
    this.play = html("button", { type: "button", class: "go", onclick: () => this.#submit() }, "Play");
    this.node = html("div", { class: "shelf" }, this.recall, this.play);
  }

  /**
   * A draft outlasts a refusal and the opponent's thinking, but not a change to the board or the rack.
   * @param {Scene} scene
   * @param {Mode} mode
   */
  show(scene, mode) {
    if (mode === "look" || JSON.stringify(scene.pieces) !== JSON.stringify(this.#pieces)) this.#reset();
    [this.#pieces, this.#mode] = [scene.pieces, mode];
    this.node.hidden = mode === "look";
  }

  #reset() {
    this.draft.squares.clear();
    this.#cursor = this.#held = null;
    this.#isSent = false;
  }

  clear() {
    this.#reset();
    this.#changed();
  }

  get picked() {
    return this.#held ? [this.#held] : [];
  }

  /** @param {string} id */
  #isSquare(id) {
    return this.draft.lineThrough(id, this.way).length > 0;
  }

  /** @param {string} tile */
  #isFree(tile) {
    return this.surface.rack.has(tile) && !this.draft.tiles.includes(tile);
  }

  /** @param {string} id */
  owns(id) {
    return (
      this.#mode !== "look" &&
      this.surface.rack.order.length > 0 &&
      (this.#isSquare(id) || this.surface.rack.has(id))
    );
  }

  /** @param {string} id */
  carries(id) {
    return this.#isFree(id) || Boolean(this.draft.squares.get(id));
  }

  press() {
    return false;
  }

  /** @param {string} id */
  tap(id) {
    if (!this.#isSquare(id)) {
      if (!this.#isFree(id)) return;
      if (this.#cursor) this.#layAtCursor(id, this.#cursor);
      else this.#held = this.#held === id ? null : id;
    } else if (this.#held) {
      this.#lay(this.#held, id);
    } else if (this.#cursor === id && !this.draft.squares.has(id)) {
      this.way = this.ways[(this.ways.indexOf(this.way) + 1) % this.ways.length];
    } else {
      // Whoever picks the tile first takes one back without getting a cursor, which would catch their next.
      const wasLaid = this.draft.squares.delete(id);
      if (this.#cursor || !wasLaid) this.#cursor = id;
    }
    this.#changed();
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    const tile = this.draft.squares.get(from) ?? from;
    this.draft.squares.delete(from);
    if (to && this.#isSquare(to)) this.#lay(tile, to);
    this.#changed();
  }

  /** @param {string} square */
  #ahead(square) {
    const line = this.draft.lineThrough(square, this.way);
    return line.slice(line.indexOf(square) + 1);
  }

  /**
   * @param {string} tile
   * @param {string} square
   */
  #lay(tile, square) {
    const { squares, letterOn } = this.draft;
    squares.set(square, letterOn(tile) === letterOn(square) ? null : tile);
    if (squares.size > 1) this.way = this.draft.read(this.way)?.way ?? this.way;
    this.#cursor = this.#held = null;
  }

  /**
   * @param {string} tile
   * @param {string} square
   */
  #layAtCursor(tile, square) {
    const { squares, letterOn } = this.draft;
    this.#lay(tile, square);
    this.#cursor = this.#ahead(square).find((next) => !letterOn(next) && !squares.has(next)) ?? null;
  }

  /**
   * The word is typed as it will read, so a letter that is there already takes no tile.
   * @param {string} letter
   * @param {string | null} square
   */
  #type(letter, square) {
    const { squares, letterOn } = this.draft;
    const tile = this.surface.rack.order.find((id) => this.#isFree(id) && letterOn(id) === letter);
    if (!square) return this.surface.statusLine.say("Pick a square for that letter first.", "bad");
    if (!tile && letterOn(square) !== letter)
      return this.surface.statusLine.say(`Your rack has no ${letter.toUpperCase()}.`, "bad");
    squares.set(square, letterOn(square) === letter ? null : (tile ?? null));
    this.#cursor = this.#ahead(square)[0] ?? null;
    this.#changed();
  }

  /**
   * Returns whether the key was used.
   * @param {KeyboardEvent} event
   */
  key({ key, target }) {
    if (!this.owns(this.surface.rack.order[0])) return false;
    const { spot } = dataOf(target);
    const focused = spot && this.#isSquare(spot) ? spot : null;
    const last = [...this.draft.squares.keys()].at(-1);
    const latest = this.#cursor ?? last;
    if (/^[a-z]$/i.test(key)) {
      this.#type(key.toLowerCase(), this.#cursor ?? (last ? null : focused));
    } else if (key === "Backspace" && last) {
      this.draft.squares.delete(last);
      this.#cursor = last;
      this.#changed();
    } else if (key in ARROWS && latest && !focused) {
      this.#moveCursor(latest, ...ARROWS[key]);
    } else if (key === "Enter" && last && (focused || target === document.body)) {
      this.#submit();
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {string} from
   * @param {number} way
   * @param {number} step
   */
  #moveCursor(from, way, step) {
    const line = this.draft.lineThrough(from, this.ways[way]);
    this.#cursor = line[line.indexOf(from) + step] ?? from;
    this.#changed();
  }

  /** A second press would spend another try on the same word, or find its tiles gone. */
  async #submit() {
    if (this.#isSent || !this.draft.tiles.length) return;
    if (this.#mode !== "move") return this.surface.statusLine.say("It is not your turn.", "bad");
    const laid = this.draft.read(this.way);
    if (!laid) return this.surface.statusLine.say("Lay your tiles in one line, with no gap.", "bad");
    this.#isSent = true;
    if (!(await this.surface.sendWord(laid.move, laid.word))) this.#isSent = false;
  }

  #changed() {
    this.#isSent = false;
    const laid = this.draft.read(this.way);
    const told = Object.entries(laid ? this.draft.changes(laid) : {})
      .filter(([, squares]) => squares.length)
      .map(([how, squares]) => `${squares.map(this.draft.letterOn).join(", ").toUpperCase()} ${how}`);
    this.surface.statusLine.say(laid ? [laid.word.toUpperCase(), ...told].join(" · ") : "");
    this.surface.draw();
  }

  /** @param {Scene["pieces"]} pieces */
  pieces(pieces) {
    const shown = { ...pieces };
    for (const [square, tile] of this.draft.squares) {
      if (!tile) continue;
      shown[square] = pieces[tile];
      delete shown[tile];
    }
    return shown;
  }

  marks() {
    this.play.setAttribute(
      "aria-disabled",
      String(this.#mode !== "move" || this.#isSent || !this.draft.tiles.length),
    );
    this.recall.setAttribute("aria-disabled", String(!this.draft.squares.size));
    const laid = this.draft.read(this.way);
    const { skipped = [], replaced = [] } = laid ? this.draft.changes(laid) : {};
    /**
     * @param {string} square
     * @param {...SVGElement} parts
     */
    const at = (square, ...parts) => {
      const spot = this.surface.spot(square);
      return svg("g", { transform: spot && `translate(${spot.x} ${spot.y})` }, ...parts);
    };
    /** @param {string} className */
    const frame = (className) =>
      svg("rect", { class: className, x: -47, y: -47, width: 94, height: 94, rx: 12 });
    /** @param {string} square */
    const old = (square) =>
      svg("use", { href: `#${this.#pieces[square]}`, transform: "translate(36 -36) scale(0.52)" });
    const ring = () => svg("circle", { class: "replaced", cx: 36, cy: -36, r: 29 });
    const arrow = svg("path", {
      class: "arrow",
      d: "M30-14 50 0 30 14Z",
      transform: `rotate(${90 * this.ways.indexOf(this.way)})`,
    });
    return [
      ...skipped.map((square) => at(square, frame("skipped"))),
      ...replaced.map((square) => at(square, old(square), ring())),
      ...(this.#cursor ? [at(this.#cursor, frame("cursor"), arrow)] : []),
    ];
  }
}
