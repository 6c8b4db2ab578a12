// Laying a word from the rack: by dragging tiles, by tapping them, or by typing at a cursor.

import { html, svg } from "../lib/dom.js";
import { Draft } from "./draft.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] }; // way, step

export class Crossword {
  #scene = null;
  #mode = "look";
  #cursor = null;
  #held = null; // a tile that was tapped before any square
  #isSent = false; // whether the draft, as it stands, has gone to be judged

  /** `desk` is the surface: it knows the spots and the rack, sends words, and draws. */
  constructor(art, desk) {
    Object.assign(this, { art, desk, ways: Object.keys(art.crossword.lines) });
    this.way = this.ways[0];
    this.draft = new Draft(art.crossword.lines, (id) => art.sprites[this.#scene.pieces[id]]?.letters);
    this.recall = html("button", { type: "button", onclick: () => this.clear() }, "Recall");
    this.play = html("button", { type: "button", class: "go", onclick: () => this.#submit() }, "Play");
    this.node = html("div", { class: "shelf" }, this.recall, this.play);
  }

  /** A draft outlasts a refusal and the opponent's thinking, but not a change to the board or the rack. */
  show(scene, mode) {
    if (mode === "look" || JSON.stringify(scene.pieces) !== JSON.stringify(this.#scene?.pieces))
      this.#reset();
    [this.#scene, this.#mode] = [scene, mode];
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

  #isSquare(id) {
    return Boolean(this.draft.lineThrough(id, this.way));
  }

  #isFree(tile) {
    return this.desk.rack.has(tile) && !this.draft.tiles.includes(tile);
  }

  owns(id) {
    return (
      this.#mode !== "look" &&
      this.desk.rack.order.length > 0 &&
      (this.#isSquare(id) || this.desk.rack.has(id))
    );
  }

  carries(id) {
    return this.#isFree(id) || Boolean(this.draft.squares.get(id));
  }

  press() {
    return false;
  }

  tap(id) {
    if (!this.#isSquare(id)) {
      if (!this.#isFree(id)) return;
      if (this.#cursor) this.#lay(id, this.#cursor);
      else this.#held = this.#held === id ? null : id;
    } else if (this.#held) {
      this.#lay(this.#held, id);
    } else if (this.#cursor === id && !this.draft.squares.has(id)) {
      this.way = this.ways[(this.ways.indexOf(this.way) + 1) % this.ways.length];
    } else {
      this.draft.squares.delete(id);
      this.#cursor = id;
    }
    this.#changed();
  }

  drop(from, to) {
    const tile = this.draft.squares.get(from) ?? from;
    this.draft.squares.delete(from);
    if (this.#isSquare(to)) this.#lay(tile, to);
    this.#changed();
  }

  #ahead(square) {
    const line = this.draft.lineThrough(square, this.way);
    return line.slice(line.indexOf(square) + 1);
  }

  #lay(tile, square) {
    const { squares, letterOn } = this.draft;
    squares.set(square, letterOn(tile) === letterOn(square) ? null : tile);
    if (squares.size > 1) this.way = this.draft.read(this.way)?.way ?? this.way;
    this.#cursor = this.#ahead(square).find((next) => !letterOn(next) && !squares.has(next)) ?? null;
    this.#held = null;
  }

  /** The word is typed as it will read, so a letter that is there already takes no tile. */
  #type(letter, square) {
    const { squares, letterOn } = this.draft;
    const tile = this.desk.rack.order.find((id) => this.#isFree(id) && letterOn(id) === letter);
    if (!square) return this.desk.notice.say("Pick a square for that letter first.", "bad");
    if (!tile && letterOn(square) !== letter)
      return this.desk.notice.say(`Your rack has no ${letter.toUpperCase()}.`, "bad");
    squares.set(square, letterOn(square) === letter ? null : tile);
    [this.#cursor = null] = this.#ahead(square);
    this.#changed();
  }

  /** Returns whether the key was used. */
  key({ key, target }) {
    if (!this.owns(this.desk.rack.order[0])) return false;
    const focused = this.#isSquare(target.dataset.spot) ? target.dataset.spot : null;
    const last = [...this.draft.squares.keys()].at(-1);
    if (/^[a-z]$/i.test(key)) {
      this.#type(key.toLowerCase(), this.#cursor ?? (last ? null : focused));
    } else if (key === "Backspace" && last) {
      this.draft.squares.delete(last);
      this.#cursor = last;
      this.#changed();
    } else if (key in ARROWS && (this.#cursor || last) && !focused) {
      this.#moveCursor(this.#cursor ?? last, ...ARROWS[key]);
    } else if (key === "Enter" && last && (focused || target === document.body)) {
      this.#submit();
    } else {
      return false;
    }
    return true;
  }

  #moveCursor(from, way, step) {
    const line = this.draft.lineThrough(from, this.ways[way]);
    this.#cursor = line[line.indexOf(from) + step] ?? from;
    this.#changed();
  }

  /** A second press would spend another try on the same word, or find its tiles gone. */
  async #submit() {
    if (this.#isSent || !this.draft.tiles.length) return;
    if (this.#mode !== "move") return this.desk.notice.say("It is not your turn.", "bad");
    const reading = this.draft.read(this.way);
    if (!reading) return this.desk.notice.say("Lay your tiles in one line, with no gap.", "bad");
    this.#isSent = true;
    if (!(await this.desk.sendWord(reading.move, reading.word))) this.#isSent = false;
  }

  #changed() {
    this.#isSent = false;
    const reading = this.draft.read(this.way);
    const told = Object.entries(reading ? this.draft.changes(reading) : {})
      .filter(([, squares]) => squares.length)
      .map(([how, squares]) => `${squares.map(this.draft.letterOn).join(", ").toUpperCase()} ${how}`);
    this.desk.notice.say(reading ? [reading.word.toUpperCase(), ...told].join(" · ") : "");
    this.desk.draw();
  }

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
      this.#mode !== "move" || this.#isSent || !this.draft.tiles.length,
    );
    this.recall.setAttribute("aria-disabled", !this.draft.squares.size);
    const reading = this.draft.read(this.way);
    const { skipped = [], replaced = [] } = reading ? this.draft.changes(reading) : {};
    const at = (square, ...parts) => {
      const { x, y } = this.desk.spot(square);
      return svg("g", { transform: `translate(${x} ${y})` }, ...parts);
    };
    const frame = (className) =>
      svg("rect", { class: className, x: -47, y: -47, width: 94, height: 94, rx: 12 });
    const old = (square) =>
      svg("use", { href: `#${this.#scene.pieces[square]}`, transform: "translate(36 -36) scale(0.52)" });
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
