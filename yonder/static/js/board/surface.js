// All the boards of a match, and the move that is being entered on them. It knows targets, and no rules.

import { html } from "../lib/dom.js";
import { Board, installArt } from "./board.js";
import { Choices } from "./choices.js";
import { Crossword } from "./crossword.js";
import { MoveEntry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Premove, premoveLength } from "./premove.js";
import { Rack } from "./rack.js";
import { Speller } from "./speller.js";
import { StatusLine } from "./status-line.js";

/** @import { Art, Recap, Scene } from "../types/scene.js" */
/** @import { Entered } from "./board.js" */
/** @import { ShelfItem } from "./choices.js" */

const CELL = 100;

// The viewer draws its board only once a position has come, but keys and clicks can come before that.
/** @type {Scene} */
export const NO_SCENE = {
  pieces: {},
  spots: [],
  last: [],
  trail: [],
  under: [],
  over: [],
  trays: [],
  steps: {},
  loose: [],
  attempts: {},
  buttons: {},
  prompts: [],
  previews: {},
  captions: {},
  excuses: {},
  remarks: {},
  rack: {},
  sheets: [],
  countdown: null,
};

/**
 * One may "move", "premove", "wait" for one's turn, "hold" for the answer to a move, or only "look".
 * @typedef {"move" | "premove" | "wait" | "hold" | "look"} Mode
 */

/**
 * @typedef {object} SurfaceHandlers
 * @property {(move: string) => void} onMove a legal move was entered
 * @property {(move: string) => void} onSlip an illegal one was
 * @property {(why: string) => void} onExcuse a tap began none
 * @property {(move: string) => Promise<string | undefined>} onWord resolves with the reason, if it is refused
 * @property {() => void} onChange after every tap
 */

export class Surface {
  rack = new Rack(() => this.draw());
  hasJustMoved = false; // whether the last tap ended a move, to which nobody else has answered
  #move = new MoveEntry();
  /** @type {Premove} */
  #premove = new Premove(
    (target) => premoveLength(this.art, this.#items, this.spriteOf(target), this.#seat, target),
    (from, to) =>
      this.art.questions.find(
        ({ sprite, starts, ends }) =>
          sprite === this.spriteOf(from) && starts.includes(from) && ends.includes(to),
      ),
  );
  /** @type {Recap | null} */
  #recap = null;
  /** @type {Mode} */
  #mode = "look";
  #scene = NO_SCENE;
  /** @type {number | null} */
  #seat = null;
  /** @type {string[]} */
  #held = []; // the taps of a move that is entered, but not yet played
  /** @type {string | undefined} */
  #hovered;

  /**
   * @param {HTMLElement} root
   * @param {Art} art
   * @param {SurfaceHandlers} handlers
   */
  constructor(root, art, { onMove, onSlip, onExcuse, onWord, onChange }) {
    this.art = art;
    this.onMove = onMove;
    this.onSlip = onSlip;
    this.onExcuse = onExcuse;
    this.onWord = onWord;
    this.onChange = onChange;
    installArt(art);
    this.choices = new Choices(art);
    this.boards = art.boards.map((_, index) => new Board(art, index));
    // Words are too many to list as steps, so a word game has its own input to spell them.
    /** @type {Speller | null} */
    this.speller = art.speller && new Speller(art, art.speller, this);
    /** @type {Crossword | null} */
    this.crossword = art.crossword && new Crossword(art, art.crossword, this);
    this.wordInput = this.speller ?? this.crossword;
    this.statusLine = new StatusLine(); // on the page only in a word game
    this.console = html(
      "div",
      { class: "console" },
      this.rack.node,
      this.choices.shelf,
      this.wordInput?.node,
    );
    listenToPointer(root, this);
    listenToKeyboard(root, this);
  }

  get entry() {
    return this.#mode === "premove" ? this.#premove : this.#move;
  }

  /**
   * @param {Scene} scene
   * @param {number | null} seat
   * @param {Mode} mode
   * @param {Recap | null} recap
   */
  show(scene, seat, mode, recap = null) {
    const first = this.#scene === NO_SCENE;
    const early = mode === "move" ? this.#premove.taps : [];
    const secondPiece = mode === "move" && this.#premove.secondPiece;
    if (mode === "move" && ["wait", "premove"].includes(this.#mode)) this.hasJustMoved = false;
    [this.#scene, this.#seat, this.#mode, this.#recap] = [scene, seat, mode, recap];
    if (mode !== "hold") this.#held = [];
    if (mode !== "premove") this.#premove.taps = [];
    this.#move.setSteps(
      mode === "move" ? scene.steps : {},
      scene.loose,
      mode === "move" && this.#hasAttempts,
    );
    this.wordInput?.show(scene, mode);
    this.draw(!first);
    if (early.length && this.#move.after(early)) for (const target of early) this.tap(target);
    else if (secondPiece && this.#move.begins(secondPiece)) this.tap(secondPiece);
  }

  get #hasAttempts() {
    return Object.keys(this.#scene.attempts).length > 0;
  }

  get #buttons() {
    return this.#premove.question?.buttons ?? this.#scene.buttons;
  }

  /** @param {string} target */
  #boardOf(target) {
    return this.boards.find((board) => board.targets.has(target));
  }

  /** @param {string} id */
  spot(id) {
    return this.boards.map((board) => board.spots.get(id)).find(Boolean);
  }

  /** @param {string} target */
  #wordInputOf(target) {
    return !this.entry.taps.length && this.wordInput?.owns(target) ? this.wordInput : null;
  }

  /**
   * Whether a press on the target may become a drag.
   * @param {string} target
   */
  carries(target) {
    return this.#wordInputOf(target)?.carries(target) ?? (this.entry.begins(target) || this.rack.has(target));
  }

  /**
   * Whether a finger that moves from the target drags something or traces a word, and so does not scroll.
   * @param {string} target
   */
  followsFinger(target) {
    if (this.#wordInputOf(target) && this.speller?.links) return true;
    return this.carries(target) && Boolean(this.spriteOf(target));
  }

  /**
   * The start of a move counts on the press, so that it can be dragged. Returns whether this one counted.
   * @param {string} target
   */
  press(target) {
    const wordInput = this.#wordInputOf(target);
    if (wordInput) return wordInput.press(target);
    const begins = !this.rack.has(target) && this.entry.begins(target) && this.entry.taps[0] !== target;
    if (begins) this.tap(target);
    else this.hover(target);
    return begins;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    if (to && this.rack.has(from) && this.rack.has(to)) return this.rack.move(from, to);
    if (this.#wordInputOf(from)) return this.crossword?.drop(from, to);
    if (this.rack.has(from)) {
      const isLast = to && this.entry.taps.includes(from) && this.entry.next.includes(to);
      if (!isLast && this.#move.after([from])) this.entry.taps = [from];
      else if (!isLast) return;
    }
    if (to) this.tap(to, { dropped: true });
  }

  /**
   * A press that ends elsewhere counts where it ends. Into the rack, it takes what it began on.
   * @param {string} from
   * @param {string} to
   */
  slide(from, to) {
    this.tap(this.rack.has(to) && !this.wordInput && this.entry.accepts(from) ? from : to);
  }

  /** @param {string} target */
  tap(target, { dropped = false } = {}) {
    const wordInput = this.#wordInputOf(target);
    if (wordInput) return wordInput.tap(target);
    if (!this.entry.possible) return;
    if (this.#abandons(target)) this.entry.taps = [];
    this.crossword?.clear();
    const entered = this.entry.tap(target);
    this.hasJustMoved = Boolean(entered?.move);
    if (entered?.move) {
      this.#held = entered.taps;
      this.#move.setSteps({});
    }
    this.draw(!dropped);
    if (this.wordInput && this.entry.taps.length) this.statusLine.say(this.prompt);
    const excuse = entered?.taps.length === 1 && !entered.move && this.#scene.excuses[target];
    this.onExcuse(excuse || "");
    if (entered?.move) this.onMove(entered.move);
    else if (entered && !excuse && this.#hasAttempts) this.#attempt(entered.taps);
    else if (entered && !excuse && this.#boardOf(target)) this.#slip(entered.taps);
  }

  /**
   * Resolves with whether the word was taken to be judged.
   * @param {string} move
   * @param {string} word
   */
  async sendWord(move, word) {
    this.statusLine.say(`Checking ${word.toUpperCase()}…`);
    const refusal = await this.onWord(move);
    if (refusal) this.statusLine.say(refusal, "bad");
    return !refusal;
  }

  /**
   * Something else from the shelf starts a new move, and so does a tap beside an open chooser.
   * @param {string} target
   */
  #abandons(target) {
    const { taps, next } = this.entry;
    if (next.includes(target) || taps.includes(target)) return false;
    if (this.#boardOf(target)) return next.some((choice) => choice in this.#buttons);
    return this.#mode === "premove" || this.entry.accepts(target);
  }

  /** @param {string[]} taps */
  #attempt(taps) {
    const { loose, attempts } = this.#scene;
    const [picked, last] = [taps.filter((tap) => loose.includes(tap)), taps[taps.length - 1]];
    const spelling = loose.includes(last) ? Object.values(attempts)[0] : attempts[last];
    if (picked.length && spelling) this.onSlip(spelling.replace("{}", picked.join(",")));
  }

  /** @param {string[]} taps */
  #slip(taps) {
    if (new Set(taps.map((tap) => this.#boardOf(tap)).filter(Boolean)).size > 1) return;
    const move = this.art.spellings[taps.length - 1]?.replace(/\{(\d)\}/g, (_, index) =>
      taps[Number(index)].replace(/.*:/, ""),
    );
    if (move) this.onSlip(move);
  }

  /**
   * Takes back the last taps, or by default all that has been entered.
   * @param {number} [count]
   */
  cancel(count) {
    this.entry.taps = count ? this.entry.taps.slice(0, -count) : [];
    if (!count) this.wordInput?.clear();
    this.draw();
  }

  /** @param {string | undefined} target */
  hover(target) {
    if (target === this.#hovered) return;
    this.#hovered = target;
    this.#drawPreview();
  }

  /** @param {string | null} target */
  lift(target) {
    for (const board of this.boards) board.pieces.lift(target);
  }

  /** @returns {ShelfItem[]} */
  get #items() {
    const isShown = this.#mode !== "look" || !this.wordInput;
    if (!isShown || this.#seat === null) return [];
    const items = this.#scene.trays[this.#seat]?.items ?? [];
    return items.flatMap(({ target, ...item }) => (target ? { ...item, target } : []));
  }

  /**
   * What can be picked up at a target.
   * @param {string} target
   * @returns {string | undefined}
   */
  spriteOf(target) {
    const pieces = this.wordInput?.pieces(this.#scene.pieces) ?? this.#scene.pieces;
    return (
      pieces[target] ?? this.#items.find((item) => item.target === target && item.count)?.sprite ?? undefined
    );
  }

  /**
   * In pixels, of the piece there.
   * @param {string} target
   */
  sizeOf(target) {
    const board = this.#boardOf(target) ?? this.boards[0];
    return (board.node.getScreenCTM()?.a ?? 1) * CELL * (board.spots.get(target)?.scale ?? 1);
  }

  get prompt() {
    const { complete, question } = this.#premove;
    if (this.#mode === "premove")
      return complete ? "Premove set. Tap it again to cancel." : (question?.prompt ?? "");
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
    if (this.wordInput) return this.wordInput.pieces(this.#scene.pieces);
    const [from, to] = this.#mode === "premove" ? [] : this.#picked;
    const carried = this.#boardOf(to)?.plan.spots.some(({ id }) => id === to) && this.spriteOf(from);
    if (!carried) return this.#scene.pieces;
    const { [from]: _, ...others } = this.#scene.pieces;
    return { ...others, [to]: carried };
  }

  draw(animate = true) {
    const picked = [...this.#picked, ...(this.wordInput?.picked ?? [])];
    const canAct = this.entry.possible || (this.wordInput && this.#mode === "move");
    const mayArrange = this.#mode !== "look" && this.rack.order.length > 0;
    /** @type {Entered} */
    const entered = {
      spots: this.rack.arrange(this.#scene, picked),
      pieces: this.#pieces(),
      picked,
      recap: this.#held.length ? null : this.#recap,
      next: this.wordInput && !this.entry.taps.length ? [] : this.entry.next,
      mode: canAct ? this.#mode : mayArrange ? "arrange" : "look",
    };
    for (const board of this.boards) board.show(this.#scene, entered, animate);
    if (this.wordInput) this.boards[0].marks.replaceChildren(...this.wordInput.marks());
    this.choices.show(this.#buttons, this.#items, this.entry, this.#picked);
    this.#drawPreview();
    this.onChange();
  }

  #drawPreview() {
    /** @param {string[]} taps */
    const drawing = (taps) => this.#scene.previews[this.#move.keyOf(taps)];
    // A loose target is tried by tapping it, so the preview stays that of what is picked.
    const hovered = this.entry.next.filter(
      (next) => next === this.#hovered && !this.#scene.loose.includes(next),
    );
    const route = [[...this.#picked, ...hovered], this.#picked].find(drawing);
    const home = route && (this.#boardOf(route[route.length - 1]) ?? this.boards[0]);
    for (const board of this.boards) board.preview(route && board === home ? drawing(route) : "");
  }
}
