// Arrows and marked spots: drawn with the right button, or with anything while the pen is on.

import { drawMarks } from "../board/marks.js";
import { byId } from "../lib/dom.js";

const isAlong = (one, other) => one.from === other.from && one.to === other.to;

export const isSameMark = (one, other) => isAlong(one, other) && one.colour === other.colour;

/** One that is there in another colour is repainted. */
export const withMark = (marks, mark) => [...marks.filter((other) => !isAlong(other, mark)), mark];

export class Marks {
  advice = []; // the engine's marks, which are not the annotator's to toggle
  #marks = [];
  #drawing = null;

  constructor(root, surface, colours, onMark) {
    Object.assign(this, { root, surface, colours, onMark });
    const pen = byId("pen");
    const isOn = () => pen?.getAttribute("aria-pressed") === "true";
    pen?.addEventListener("click", () => {
      pen.setAttribute("aria-pressed", !isOn());
      root.classList.toggle("drawing", isOn());
    });
    root.oncontextmenu = ({ target }) => !target.closest(".board");
    const press = (event) => {
      const spot = (event.button === 2 || isOn()) && this.#spotAt(event);
      if (!spot) return;
      event.stopPropagation();
      this.#begin(spot, event);
    };
    root.addEventListener("pointerdown", press, { capture: true });
    document.addEventListener("pointermove", (event) => this.#drawing && this.#reach(this.#spotAt(event)));
    document.addEventListener("pointerup", () => this.#finish());
    const key = (event) => {
      const { spot } = event.target.dataset;
      if (!isOn() || !spot || event.key !== "Enter") return;
      event.preventDefault();
      if (!this.#drawing) return this.#begin(spot, event);
      this.#reach(spot);
      this.#finish();
    };
    root.addEventListener("keydown", key, { capture: true });
  }

  #spotAt({ clientX, clientY }) {
    const node = document.elementFromPoint(clientX, clientY)?.closest(".board");
    const board = this.surface.boards.find((one) => one.node === node);
    if (!board) return undefined;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.turning.getScreenCTM().inverse());
    const covers = (spot) =>
      Math.abs(spot.x - x) <= spot.width / 2 && Math.abs(spot.y - y) <= spot.height / 2;
    const distance = (spot) => Math.hypot(spot.x - x, spot.y - y);
    const found = [...board.spots.values()].filter((spot) => !spot.after && covers(spot));
    // Cards overlap, and the last is on top.
    return (
      found.findLast((spot) => spot.shape === "card") ?? found.sort((a, b) => distance(a) - distance(b))[0]
    )?.id;
  }

  #begin(from, { shiftKey, altKey }) {
    const chosen = document.querySelector("[name=colour]:checked")?.value ?? "green";
    this.#drawing = { from, colour: [chosen, "red", "blue", "yellow"][shiftKey + 2 * altKey] };
    this.show();
  }

  #reach(to) {
    if (!to) return;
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
