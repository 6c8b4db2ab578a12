// One seat's winning chances along the match. It lies over the slider, and is dragged as that is.

import { byId, findOne, setText, svg } from "../lib/dom.js";
import { pathTo } from "../tree/tree.js";
import { percent } from "./percent.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { ShownReview } from "./review.js" */

/** @param {number} share */
const place = (share) => `${(100 * share).toFixed(2)}%`;

export class Graph {
  #box = byId("chances", SVGSVGElement);
  #cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  /** @type {TreeNode[]} */
  #line = [];
  /** @type {Map<TreeNode, number>} */
  #values = new Map();
  /** @type {TreeNode | undefined} */
  #current;
  #side = "";

  /** @param {(node: TreeNode) => void} onPick */
  constructor(onPick) {
    /** @param {PointerEvent} event */
    const pick = ({ buttons, clientX }) => {
      const { left, width } = this.#box.getBoundingClientRect();
      const node = this.#line[Math.round(((clientX - left) / width) * (this.#line.length - 1))];
      if (buttons === 1 && node && node !== this.#current) onPick(node);
    };
    this.#box.onpointerdown = this.#box.onpointermove = pick;
  }

  /**
   * `line` has the slider's nodes, and `moves` are the review's.
   * @param {TreeNode[]} line
   * @param {ShownReview} review
   * @param {number} seat
   * @param {string} side
   */
  show(line, { moves, status }, seat, side) {
    [this.#line, this.#side] = [line, side];
    this.#values.clear();
    byId("graph").hidden = !moves.length;
    if (!moves.length) return;
    const judged = new Map(moves.map((move) => [move.seq, move]));
    const even = moves[0].chances.reduce((sum, one) => sum + one) / moves[0].chances.length;
    let chances = even;
    const points = line
      .filter(({ seq }) => status === "done" || seq <= moves[moves.length - 1].seq)
      .map((node, index) => {
        chances = judged.get(node.seq)?.chances[seat] ?? chances;
        this.#values.set(node, chances);
        return { x: index / (line.length - 1), y: 1 - chances, flaw: judged.get(node.seq)?.flaw };
      });
    const curve = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
    const level = place(1 - even);
    this.#box.replaceChildren(
      svg(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
        svg("path", { class: "area", d: `${curve}V1H0Z` }),
        svg("path", { class: "curve", d: curve }),
      ),
      svg("line", { class: "level", x1: 0, x2: "100%", y1: level, y2: level }),
      this.#cursor,
      ...points.flatMap(({ x, y, flaw }) =>
        flaw ? svg("circle", { class: flaw, cx: place(x), cy: place(y) }) : [],
      ),
    );
  }

  /** @param {TreeNode} node */
  mark(node) {
    this.#current = node;
    const onLine = pathTo(node).findLast(({ main }) => main) ?? this.#line[0];
    const x = place(Math.max(0, this.#line.indexOf(onLine)) / Math.max(1, this.#line.length - 1));
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, x);
    const chances = this.#values.get(node);
    const figure = chances === undefined ? "" : `: ${percent(chances)}`;
    setText(findOne(byId("graph"), "figcaption", HTMLElement), `Winning chances of ${this.#side}${figure}`);
  }
}
