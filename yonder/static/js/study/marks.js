// Arrows and marked spots: drawn with the right button, or with anything while the pen is on.

import { drawMarks } from "../board/marks.js";
import { closest, dataOf, findAll, maybeById } from "../lib/dom.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { Colours, Mark, Spot } from "../types/scene.js" */

/**
 * @param {Mark} one
 * @param {Mark} other
 */
const isAlong = (one, other) => one.from === other.from && one.to === other.to;

/**
 * @param {Mark} one
 * @param {Mark} other
 */
export const isSameMark = (one, other) => isAlong(one, other) && one.colour === other.colour;

/**
 * One that is there in another colour is repainted.
 * @param {Mark[]} marks
 * @param {Mark} mark
 */
export const withMark = (marks, mark) => [...marks.filter((other) => !isAlong(other, mark)), mark];

export class Marks {
  /** @type {Mark[]} */
  advice = []; // the engine's marks, which are not the annotator's to toggle
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Mark | null} */
  #drawing = null;

  /**
   * @param {HTMLElement} root
   * @param {Surface} surface
   * @param {Colours} colours
   * @param {(mark: Mark) => void} onMark
   */
  constructor(root, surface, colours, onMark) {
    this.root = root;
    this.surface = surface;
    this.colours = colours;
    this.onMark = onMark;
    const pen = maybeById("pen");
    const isOn = () => pen?.getAttribute("aria-pressed") === "true";
    pen?.addEventListener("click", () => {
      pen.setAttribute("aria-pressed", String(!isOn()));
      root.classList.toggle("drawing", isOn());
    });
    root.oncontextmenu = ({ target }) => !closest(target, ".board");
    /** @param {PointerEvent} event */
    const press = (event) => {
      const spot = (event.button === 2 || isOn()) && this.#spotAt(event);
      if (!spot) return;
      event.stopPropagation();
      this.#begin(spot, event);
    };
    root.addEventListener("pointerdown", press, { capture: true });
    document.addEventListener("pointermove", (event) => this.#drawing && this.#reach(this.#spotAt(event)));
    document.addEventListener("pointerup", () => this.#finish());
    /** @param {KeyboardEvent} event */
    const key = (event) => {
      const { spot } = dataOf(event.target);
      if (!isOn() || !spot || event.key !== "Enter") return;
      event.preventDefault();
      if (!this.#drawing) return this.#begin(spot, event);
      this.#reach(spot);
      this.#finish();
    };
    root.addEventListener("keydown", key, { capture: true });
  }

  /** @param {PointerEvent} event */
  #spotAt({ clientX, clientY }) {
    const node = document.elementFromPoint(clientX, clientY)?.closest(".board");
    const board = this.surface.boards.find((one) => one.node === node);
    const toScreen = board?.turning.getScreenCTM();
    if (!board || !toScreen) return undefined;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    /** @param {Spot} spot */
    const covers = (spot) =>
      Math.abs(spot.x - x) <= spot.width / 2 && Math.abs(spot.y - y) <= spot.height / 2;
    /** @param {Spot} spot */
    const distance = (spot) => Math.hypot(spot.x - x, spot.y - y);
    const found = [...board.spots.values()].filter((spot) => !spot.after && covers(spot));
    // Cards overlap, and the last is on top.
    return (
      found.findLast((spot) => spot.shape === "card") ?? found.sort((a, b) => distance(a) - distance(b))[0]
    )?.id;
  }

  /**
   * @param {string} from
   * @param {PointerEvent | KeyboardEvent} event
   */
  #begin(from, { shiftKey, altKey }) {
    const chosen = findAll(document, "[name=colour]:checked", HTMLInputElement).at(0)?.value ?? "green";
    this.#drawing = {
      from,
      colour: [chosen, "red", "blue", "yellow"][Number(shiftKey) + 2 * Number(altKey)],
    };
    this.show();
  }

  /** @param {string | undefined} to */
  #reach(to) {
    if (!to || !this.#drawing) return;
    this.#drawing.to = to === this.#drawing.from ? undefined : to;
    this.show();
  }

  #finish() {
    const mark = this.#drawing;
    this.#drawing = null;
    if (!mark) return;
    const others = this.#marks.filter((other) => !isSameMark(other, mark));
    this.show(others.length < this.#marks.length ? others : withMark(others, mark));
    this.onMark(mark);
  }

  show(marks = this.#marks) {
    this.#marks = marks;
    drawMarks(
      this.surface,
      [...this.advice, ...marks, ...(this.#drawing ? [this.#drawing] : [])],
      this.colours,
    );
  }
}
