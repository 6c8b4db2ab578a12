// All the boards of a match, and the move that is being entered on them. It knows targets, and no rules.

import { Board, installArt } from "./board.js";
import { Choices } from "./choices.js";
import { Entry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Premove } from "./premove.js";

const CELL = 100;

export class Surface {
  #move = new Entry();
  #premove = new Premove((target) => this.#premoveLength(target));
  #mode = "look";
  #scene = null;
  #seat = null;
  #held = []; // the taps of a move that is entered, but not yet played
  #hovered;

  /** `onMove(move)` hears of each legal move entered, `onSlip(move)` of an illegal one, `onChange()` of every tap. */
  constructor(root, art, { onMove, onSlip, onChange }) {
    Object.assign(this, { art, onMove, onSlip, onChange });
    installArt(art);
    this.choices = new Choices(art);
    this.boards = art.boards.map((_, index) => new Board(art, index));
    this.boardOf = new Map(
      this.boards.flatMap((board) => [...board.spots.values()].map((spot) => [spot.target, board])),
    );
    listenToPointer(root, this);
    listenToKeyboard(root, this);
  }

  get entry() {
    return this.#mode === "premove" ? this.#premove : this.#move;
  }

  /** The mode is "move", "premove", "look", or "hold" while an entered move waits for its answer. */
  show(scene, seat, mode) {
    const first = this.#scene === null;
    const early = mode === "move" ? this.#premove.taps : [];
    [this.#scene, this.#seat, this.#mode] = [scene, seat, mode];
    if (mode !== "hold") this.#held = [];
    if (mode !== "premove") this.#premove.taps = [];
    this.#move.setSteps(mode === "move" ? scene.steps : {});
    this.#draw(!first);
    if (early.length && this.#move.after(early)) for (const target of early) this.tap(target);
  }

  tap(target, { dropped = false } = {}) {
    if (!this.entry.possible) return;
    if (this.#abandons(target)) this.entry.taps = [];
    const entered = this.entry.tap(target);
    if (entered?.move) {
      this.#held = entered.taps;
      this.#move.setSteps({});
    }
    this.#draw(!dropped);
    if (entered?.move) this.onMove(entered.move);
    else if (entered && this.boardOf.has(target)) this.#slip(entered.taps);
  }

  /** Something else from the shelf starts a new move, and so does a tap beside an open chooser. */
  #abandons(target) {
    const { taps, next } = this.entry;
    if (next.includes(target) || taps.includes(target)) return false;
    return !this.boardOf.has(target) || next.some((choice) => choice in this.#scene.buttons);
  }

  #slip(taps) {
    if (new Set(taps.map((tap) => this.boardOf.get(tap)).filter(Boolean)).size > 1) return;
    const move = this.art.spellings[taps.length - 1]?.replace(/\{(\d)\}/g, (_, index) =>
      taps[index].split(":").at(-1),
    );
    if (move) this.onSlip(move);
  }

  /** Takes back the last tap, or by default all of them. */
  cancel(count = this.entry.taps.length) {
    this.entry.taps = this.entry.taps.slice(0, this.entry.taps.length - count);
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

  get #items() {
    return this.#scene.trays[this.#seat]?.items.filter((item) => item.target) ?? [];
  }

  /** What can be picked up at a target. */
  spriteOf(target) {
    return (
      this.#scene.pieces[target] ?? this.#items.find((item) => item.target === target && item.count)?.sprite
    );
  }

  get spriteSize() {
    const board = this.boardOf.get(this.entry.taps[0]) ?? this.boards[0];
    return board.node.getScreenCTM().a * CELL;
  }

  get prompt() {
    if (this.#mode === "premove") return this.#premove.complete ? "Premove set. Tap it again to cancel." : "";
    if (this.#mode !== "move") return "";
    return this.#scene.prompts[this.entry.taps.length] ?? this.#scene.prompts[0] ?? "";
  }

  /** How many taps a move from the target would take, going by how the game spells its moves. */
  #premoveLength(target) {
    const { spellings, sprites } = this.art;
    const hasOneTapMoves = Boolean(spellings[0]);
    const isTool = this.#items.some((item) => item.target === target && item.label);
    if (isTool) return hasOneTapMoves ? spellings.length : 1;
    if (!hasOneTapMoves) return sprites[this.spriteOf(target)]?.seat === this.#seat ? spellings.length : 0;
    const playedFromShelf = spellings.length === 1 && this.#items.length > 0;
    return playedFromShelf ? 0 : 1;
  }

  get #picked() {
    return this.#held.length ? this.#held : this.entry.taps;
  }

  /** A piece goes at once where it is sent, without waiting for the rest of the move or for the server. */
  #pieces() {
    const [from, to] = this.#mode === "premove" ? [] : this.#picked;
    const carried = this.boardOf.get(to)?.spots.has(to) && this.spriteOf(from);
    if (!carried) return this.#scene.pieces;
    const { [from]: _, ...others } = this.#scene.pieces;
    return { ...others, [to]: carried };
  }

  #draw(animate) {
    const entered = {
      pieces: this.#pieces(),
      picked: this.#picked,
      next: this.entry.next,
      mode: this.entry.possible && this.#mode,
    };
    for (const board of this.boards) board.show(this.#scene, entered, animate);
    this.choices.show(this.#scene, this.#items, this.entry, this.#picked);
    this.#drawPreview();
    this.onChange();
  }

  #drawPreview() {
    if (!this.#scene) return;
    const { previews } = this.#scene;
    const routes = this.entry.next.includes(this.#hovered)
      ? [[...this.#picked, this.#hovered], this.#picked]
      : [this.#picked];
    const route = routes.find((taps) => previews[taps.join(" ")]);
    const home = route && (this.boardOf.get(route.at(-1)) ?? this.boards[0]);
    for (const board of this.boards) board.preview(board === home ? previews[route.join(" ")] : "");
  }
}
