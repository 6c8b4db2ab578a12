// The pieces on the editor's board, the tool in hand, and what a tap or a drop does with them.

import { html, sprite } from "../lib/dom.js";
import { Boards } from "./boards.js";
import { toggled, without, withPiece } from "./placing.js";

/** @import { EditorSetup, Placed, Tool } from "../types/editor.js" */
/** @import { Pointer } from "./boards.js" */

/** @typedef {Tool | "move" | "erase"} InHand */

const LONGEST_ROW = 5; // pieces; more get a second row

/** @param {InHand} one */
function buttonFor(one) {
  if (typeof one === "string") return html("button", { type: "button" }, one === "move" ? "Move" : "Erase");
  const about = { "aria-label": one.label, title: one.label, "data-piece": one.piece };
  return html("button", { type: "button", ...about }, sprite(one.sprite));
}

export class Editor {
  /** @type {InHand} */
  inHand = "move";
  /** @type {Placed[]} */
  pieces = [];
  /** @type {Placed | undefined} */
  #picked; // to be moved by the next tap
  /** @type {Map<InHand, HTMLButtonElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} palette
   * @param {EditorSetup} setup
   * @param {(pieces: Placed[]) => void} onEdit
   */
  constructor(root, palette, { art, tools }, onEdit) {
    this.tools = new Map(tools.map((tool) => [tool.piece, tool]));
    this.boards = new Boards(root, art, this.tools);
    this.onEdit = onEdit;
    const half = tools.length > LONGEST_ROW ? Math.ceil(tools.length / 2) : tools.length;
    /** @type {InHand[]} */
    const order = [...tools.slice(0, half), "move", ...tools.slice(half), "erase"];
    for (const one of order) {
      const button = buttonFor(one);
      button.onclick = () => this.take(one);
      this.#buttons.set(one, palette.appendChild(button));
    }
    palette.style.setProperty("--columns", String(half < tools.length ? half + 1 : order.length));
  }

  /** @param {Placed[]} pieces */
  show(pieces) {
    this.pieces = pieces;
    this.take(this.inHand);
  }

  /** @param {InHand} inHand */
  take(inHand) {
    this.inHand = inHand;
    for (const [one, button] of this.#buttons) button.ariaPressed = String(one === inHand);
    this.#pick(undefined);
  }

  /** What the next tap puts on the board. */
  get tool() {
    return typeof this.inHand === "string" ? this.tools.get(this.#picked?.[1] ?? "") : this.inHand;
  }

  /** @param {Placed | undefined} placed */
  #pick(placed) {
    this.#picked = placed;
    this.boards.show(this.pieces, this.tool?.spots ?? this.pieces.map(([place]) => place), placed?.[0]);
  }

  /** @param {Pointer} pointer */
  tapAt(pointer) {
    const { tool, boards } = this;
    this.#tap(tool && boards.placeAt(pointer, tool), boards.pieceAt(pointer));
  }

  /** @param {string} place */
  tapOn(place) {
    this.#tap(
      place,
      this.pieces.find(([at]) => at === place),
    );
  }

  /**
   * @param {string | undefined} place
   * @param {Placed | undefined} placed
   */
  #tap(place, placed) {
    const { tool } = this;
    if (this.#picked) {
      if (tool && place && place !== this.#picked[0]) this.drop(tool, place, this.#picked);
      else this.#pick(undefined);
    } else if (tool) {
      if (place) this.onEdit(toggled(this.pieces, tool, place));
    } else if (this.inHand === "erase") {
      this.erase(placed);
    } else {
      this.#pick(placed);
    }
  }

  /** @param {Placed | undefined} placed */
  erase(placed) {
    if (placed) this.onEdit(without(this.pieces, placed));
  }

  /**
   * A piece that is dropped beside the board is gone.
   * @param {Tool} tool
   * @param {string | undefined} place
   * @param {Placed} [from] where it stood, unless it comes from the palette
   */
  drop(tool, place, from) {
    const rest = from ? without(this.pieces, from) : this.pieces;
    if (place !== from?.[0]) this.onEdit(place ? withPiece(rest, tool, place) : rest);
  }
}
