// All the boards of a match, and the move that is being entered on them. It knows targets, and no rules.

import { html, setChildren, sprite } from "../dom.js";
import { Board, installArt } from "./board.js";
import { Entry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";

const CELL = 100;

export class Surface {
  entry = new Entry();
  chooser = html("div", { class: "chooser card", role: "group", "aria-label": "Choices" });
  #scene = null;
  #sent = []; // the taps of a move that the server has yet to answer
  #hovered;

  /** `onMove(move)` hears of each move entered, and `onChange()` of each step towards one. */
  constructor(root, art, { onMove, onChange }) {
    Object.assign(this, { art, onMove, onChange });
    installArt(art);
    this.boards = art.boards.map((_, index) => new Board(art, index));
    this.boardOf = new Map(
      this.boards.flatMap((board) => [...board.spots.values()].map((spot) => [spot.target, board])),
    );
    listenToPointer(root, this);
    listenToKeyboard(root, this);
  }

  show(scene, playable) {
    const first = this.#scene === null;
    this.#scene = scene;
    this.#sent = [];
    this.entry.setSteps(playable ? scene.steps : {});
    this.#draw(!first);
  }

  tap(target, { dropped = false } = {}) {
    if (!this.entry.possible) return;
    const entered = this.entry.tap(target);
    if (entered?.move) {
      this.#sent = entered.taps;
      this.entry.setSteps({});
    }
    this.#draw(!dropped);
    // Taps that spell no legal move are sent too, so that the server can say why not.
    const spelling = entered && this.art.spellings[entered.taps.length - 1];
    const move = entered?.move ?? spelling?.replace(/\{(\d)\}/g, (_, index) => entered.taps[index]);
    if (move) this.onMove(move);
  }

  cancel() {
    this.entry.taps = [];
    this.#draw(true);
  }

  hover(target) {
    if (target === this.#hovered) return;
    this.#hovered = target;
    this.#drawPreview();
  }

  lift(target) {
    for (const board of this.boards) board.pieces.lift(target);
  }

  spriteOf(target) {
    const items = this.#scene.trays.flatMap((tray) => tray.items);
    return this.#scene.pieces[target] ?? items.find((item) => item.target === target)?.sprite;
  }

  get spriteSize() {
    const [board] = this.boards;
    return (board.node.getBoundingClientRect().width / board.plan.width) * CELL;
  }

  get prompt() {
    const { guides } = this.#scene;
    return guides[this.entry.taps.join(" ")]?.prompt || guides[""]?.prompt || "";
  }

  /** A piece goes at once where it is sent, without waiting for the rest of the move or for the server. */
  #pieces() {
    const [from, to] = this.#sent.length ? this.#sent : this.entry.taps;
    const carried = this.boardOf.get(to)?.spots.has(to) && this.spriteOf(from);
    if (!carried) return this.#scene.pieces;
    const { [from]: _, ...others } = this.#scene.pieces;
    return { ...others, [to]: carried };
  }

  #draw(animate) {
    const pieces = this.#pieces();
    for (const board of this.boards) board.show(this.#scene, pieces, this.entry, animate);
    const choices = this.entry.next.filter((target) => target in this.#scene.buttons);
    setChildren(
      this.chooser,
      choices.map((target) => this.#button(target)),
    );
    this.#drawPreview();
    this.onChange();
  }

  #button(target) {
    const button = this.#scene.buttons[target];
    return html(
      "button",
      { type: "button", "data-target": target },
      button.sprite && sprite(button.sprite),
      button.label,
    );
  }

  #drawPreview() {
    if (!this.#scene) return;
    const { taps, next } = this.entry;
    const routes = next.includes(this.#hovered) ? [[...taps, this.#hovered], taps] : [taps];
    const route = this.entry.possible && routes.find((steps) => this.#scene.guides[steps.join(" ")]?.preview);
    const home = route && (this.boardOf.get(route.at(-1)) ?? this.boards[0]);
    for (const board of this.boards)
      board.preview(board === home ? this.#scene.guides[route.join(" ")].preview : "");
  }
}
