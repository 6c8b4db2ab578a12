// All the boards of a match, and the move that is being entered on them. It knows targets, and no rules.

import { html } from "../lib/dom.js";
import { Board, installArt } from "./board.js";
import { Choices } from "./choices.js";
import { Crossword } from "./crossword.js";
import { Entry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Premove, premoveLength } from "./premove.js";
import { Rack } from "./rack.js";
import { Speller } from "./speller.js";
import { Notice } from "./status-line.js";

const CELL = 100;

export class Surface {
  rack = new Rack(() => this.draw());
  hasJustMoved = false; // whether the last tap ended a move, to which nobody else has answered
  #move = new Entry();
  #premove = new Premove((target) =>
    premoveLength(this.art, this.#items, this.spriteOf(target), this.#seat, target),
  );
  #mode = "look";
  #scene = null;
  #seat = null;
  #held = []; // the taps of a move that is entered, but not yet played
  #hovered;

  /**
   * `onMove(move)` hears of each legal move entered, `onSlip(move)` of an illegal one, `onExcuse(why)` of a tap
   * that begins none, `onWord(move)` of a word, and `onChange()` of every tap.
   */
  constructor(root, art, { onMove, onSlip, onExcuse, onWord, onChange }) {
    Object.assign(this, { art, onMove, onSlip, onExcuse, onWord, onChange });
    installArt(art);
    this.choices = new Choices(art);
    this.boards = art.boards.map((_, index) => new Board(art, index));
    // Words are too many to list as steps, so a word game has a writer to spell them.
    this.writer = art.speller ? new Speller(art, this) : art.crossword && new Crossword(art, this);
    this.notice = this.writer && new Notice();
    this.console = html("div", { class: "console" }, this.rack.node, this.choices.shelf, this.writer?.node);
    listenToPointer(root, this);
    listenToKeyboard(root, this);
  }

  get entry() {
    return this.#mode === "premove" ? this.#premove : this.#move;
  }

  /** The mode is "move", "premove", "wait" for one's turn, "hold" for the answer to a move, or "look". */
  show(scene, seat, mode) {
    const first = this.#scene === null;
    const early = mode === "move" ? this.#premove.taps : [];
    if (mode === "move" && ["wait", "premove"].includes(this.#mode)) this.hasJustMoved = false;
    [this.#scene, this.#seat, this.#mode] = [scene, seat, mode];
    if (mode !== "hold") this.#held = [];
    if (mode !== "premove") this.#premove.taps = [];
    this.#move.setSteps(mode === "move" ? scene.steps : {}, scene.loose);
    this.writer?.show(scene, mode);
    this.draw(!first);
    if (early.length && this.#move.after(early)) for (const target of early) this.tap(target);
  }

  #boardOf(target) {
    return this.boards.find((board) => board.targets.has(target));
  }

  spot(id) {
    return this.boards.map((board) => board.spots.get(id)).find(Boolean);
  }

  #writerOf(target) {
    return !this.entry.taps.length && this.writer?.owns(target) ? this.writer : null;
  }

  /** Whether a press on the target may become a drag. */
  carries(target) {
    return this.#writerOf(target)?.carries(target) ?? (this.entry.begins(target) || this.rack.has(target));
  }

  /** Whether a finger that moves from the target drags something or traces a word, and so does not scroll. */
  followsFinger(target) {
    if (this.#writerOf(target)?.links) return true;
    return this.carries(target) && Boolean(this.spriteOf(target));
  }

  /** The start of a move counts on the press, so that it can be dragged. Returns whether this one counted. */
  press(target) {
    if (this.#writerOf(target)) return this.writer.press(target);
    const begins = !this.rack.has(target) && this.entry.begins(target) && this.entry.taps[0] !== target;
    if (begins) this.tap(target);
    else this.hover(target);
    return begins;
  }

  drop(from, to) {
    if (this.rack.has(from) && this.rack.has(to)) return this.rack.move(from, to);
    if (this.#writerOf(from)) return this.writer.drop(from, to);
    if (this.rack.has(from)) {
      const isLast = this.entry.taps.includes(from) && this.entry.next.includes(to);
      if (!isLast && this.#move.after([from])) this.entry.taps = [from];
      else if (!isLast) return;
    }
    if (to) this.tap(to, { dropped: true });
  }

  /** A press that ends elsewhere counts where it ends. Into the rack, it takes what it began on. */
  slide(from, to) {
    this.tap(this.rack.has(to) && !this.writer && this.entry.accepts(from) ? from : to);
  }

  tap(target, { dropped = false } = {}) {
    if (this.#writerOf(target)) return this.writer.tap(target);
    if (!this.entry.possible) return;
    if (this.#abandons(target)) this.entry.taps = [];
    if (this.art.crossword) this.writer.clear();
    const entered = this.entry.tap(target);
    this.hasJustMoved = Boolean(entered?.move);
    if (entered?.move) {
      this.#held = entered.taps;
      this.#move.setSteps({});
    }
    this.draw(!dropped);
    if (this.writer && this.entry.taps.length) this.notice.say(this.prompt);
    const excuse = entered?.taps.length === 1 && !entered.move && this.#scene.excuses[target];
    this.onExcuse(excuse || "");
    if (entered?.move) this.onMove(entered.move);
    else if (entered && !excuse && this.#boardOf(target)) this.#slip(entered.taps);
  }

  /** Resolves with whether the word was taken to be judged. */
  async sendWord(move, word) {
    this.notice.say(`Checking ${word.toUpperCase()}…`);
    const refusal = await this.onWord(move);
    if (refusal) this.notice.say(refusal, "bad");
    return !refusal;
  }

  /** Something else from the shelf starts a new move, and so does a tap beside an open chooser. */
  #abandons(target) {
    const { taps, next } = this.entry;
    if (next.includes(target) || taps.includes(target)) return false;
    if (this.#boardOf(target)) return next.some((choice) => choice in this.#scene.buttons);
    return this.#mode === "premove" || this.entry.accepts(target);
  }

  #slip(taps) {
    if (new Set(taps.map((tap) => this.#boardOf(tap)).filter(Boolean)).size > 1) return;
    const move = this.art.spellings[taps.length - 1]?.replace(/\{(\d)\}/g, (_, index) =>
      taps[index].split(":").at(-1),
    );
    if (move) this.onSlip(move);
  }

  /** Takes back the last taps, or by default all that has been entered. */
  cancel(count) {
    this.entry.taps = count ? this.entry.taps.slice(0, -count) : [];
    if (!count) this.writer?.clear();
    this.draw();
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
    const isShown = this.#mode !== "look" || !this.writer;
    return this.#scene.trays[this.#seat]?.items.filter((item) => item.target && isShown) ?? [];
  }

  /** What can be picked up at a target. */
  spriteOf(target) {
    const pieces = this.writer?.pieces(this.#scene.pieces) ?? this.#scene.pieces;
    return pieces[target] ?? this.#items.find((item) => item.target === target && item.count)?.sprite;
  }

  /** In pixels, of the piece there. */
  sizeOf(target) {
    const board = this.#boardOf(target) ?? this.boards[0];
    return board.node.getScreenCTM().a * CELL * (board.spots.get(target)?.scale ?? 1);
  }

  get prompt() {
    if (this.#mode === "premove") return this.#premove.complete ? "Premove set. Tap it again to cancel." : "";
    if (this.#mode !== "move") return "";
    const { captions, prompts } = this.#scene;
    const { taps } = this.#move;
    return captions[this.#move.keyOf(taps)] ?? prompts[Math.min(taps.length, prompts.length - 1)] ?? "";
  }

  get #picked() {
    return this.#held.length ? this.#held : this.entry.taps;
  }

  /** A piece goes at once to the square that it is sent to, without waiting for the rest or for the server. */
  #pieces() {
    if (this.writer) return this.writer.pieces(this.#scene.pieces);
    const [from, to] = this.#mode === "premove" ? [] : this.#picked;
    const carried = this.#boardOf(to)?.plan.spots.some(({ id }) => id === to) && this.spriteOf(from);
    if (!carried) return this.#scene.pieces;
    const { [from]: _, ...others } = this.#scene.pieces;
    return { ...others, [to]: carried };
  }

  draw(animate = true) {
    const picked = [...this.#picked, ...(this.writer?.picked ?? [])];
    const canAct = this.entry.possible || (this.writer && this.#mode === "move");
    const entered = {
      spots: this.rack.arrange(this.#scene, picked),
      pieces: this.#pieces(),
      picked,
      next: this.writer && !this.entry.taps.length ? [] : this.entry.next,
      mode: canAct ? this.#mode : this.#mode !== "look" && this.rack.order.length && "arrange",
    };
    for (const board of this.boards) board.show(this.#scene, entered, animate);
    if (this.writer) this.boards[0].marks.replaceChildren(...this.writer.marks());
    this.choices.show(this.#scene, this.#items, this.entry, this.#picked);
    this.#drawPreview();
    this.onChange();
  }

  #drawPreview() {
    if (!this.#scene) return;
    const drawing = (taps) => this.#scene.previews[this.#move.keyOf(taps)];
    // A loose target is tried by tapping it, so the preview stays that of what is picked.
    const hovers = this.entry.next.includes(this.#hovered) && !this.#scene.loose.includes(this.#hovered);
    const route = [...(hovers ? [[...this.#picked, this.#hovered]] : []), this.#picked].find(drawing);
    const home = route && (this.#boardOf(route.at(-1)) ?? this.boards[0]);
    for (const board of this.boards) board.preview(board === home ? drawing(route) : "");
  }
}
