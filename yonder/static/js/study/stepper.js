// Ways through the tree: buttons, arrow keys, the slider with each move's time, and autoplay.

import { isSeat } from "../lib/actors.js";
import { byId, closest, isField, svg } from "../lib/dom.js";
import { pathTo } from "../tree/tree.js";

/** @import { MoveNode, TreeNode } from "../tree/nodes.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {"first" | "back" | "forward" | "latest" | "above" | "below"} Way */

const AUTOPLAY = 900;
/** @type {Way[]} */
const BUTTONS = ["first", "back", "forward", "latest"];
/** @type {Record<string, Way>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "latest",
  ArrowUp: "above",
  ArrowDown: "below",
};
/** @param {TreeNode | undefined} node */
const isPassedOver = (node) => node?.is_claim && node.children.length === 1 && !node.comments.length;

export class Stepper {
  /** @type {TreeNode[]} */
  line = [];
  #scrub = byId("scrub", HTMLInputElement);
  /** @type {number | undefined} */
  #playing;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    for (const way of BUTTONS) byId(way).onclick = () => this.#step(way);
    byId("autoplay").onclick = () => (this.#playing ? this.stop() : this.#play());
    this.#scrub.oninput = () => this.#go(this.line[this.#scrub.valueAsNumber]);
    document.addEventListener("keydown", (event) => {
      const field = closest(
        event.target,
        "input:not([type=checkbox], [type=radio]), textarea, select, dialog",
      );
      if (field?.matches("select") && /Left|Right/.test(event.key)) field.blur();
      const isTaken =
        field?.contains(document.activeElement) &&
        ((isField(field) && field.value) || !field.closest(".console"));
      if (isTaken || event.defaultPrevented || event.altKey || event.metaKey || !(event.key in KEYS)) return;
      if (this.#step(KEYS[event.key])) event.preventDefault();
    });
  }

  /** @param {TreeNode} node */
  #shownAfter(node) {
    return node.children.filter((child) => this.viewer.isShown(child));
  }

  /**
   * @param {TreeNode} node
   * @returns {MoveNode | undefined}
   */
  #after(node) {
    const next = this.#shownAfter(node).at(0);
    return next && isPassedOver(next) ? (this.#after(next) ?? next) : next;
  }

  /** @param {number} step */
  #beside(step) {
    const { node } = this.viewer;
    const fork = pathTo(node).findLast(({ parent }) => this.#shownAfter(parent).length > 1);
    if (!fork || (fork !== node && node.main)) return undefined;
    const others = this.#shownAfter(fork.parent);
    return others[others.indexOf(fork) + step];
  }

  /**
   * @param {Way} way
   * @returns {TreeNode | undefined}
   */
  #target(way) {
    const { line } = this;
    const { node } = this.viewer;
    if (way === "back") {
      let before = node.parent;
      while (isPassedOver(before)) before = before?.parent;
      return node === line[0] ? undefined : before;
    }
    if (way === "above" || way === "below") return this.#beside(way === "above" ? -1 : 1);
    const target = { first: line[0], forward: this.#after(node), latest: line.at(-1) }[way];
    return target === node ? undefined : target;
  }

  /** @param {Way} way */
  #step(way) {
    const target = this.#target(way);
    if (target) this.#go(target);
    return Boolean(target);
  }

  /** @param {TreeNode} node */
  #go(node) {
    this.stop();
    this.viewer.pick(node);
  }

  #play() {
    if (!this.#target("forward")) this.viewer.pick(this.line[0]);
    const advance = () => {
      const next = this.#target("forward");
      if (next) this.viewer.pick(next);
      else this.stop();
    };
    this.#playing = setInterval(advance, AUTOPLAY);
    byId("autoplay").setAttribute("aria-pressed", "true");
  }

  stop() {
    clearInterval(this.#playing);
    this.#playing = undefined;
    byId("autoplay").setAttribute("aria-pressed", "false");
  }

  show() {
    const { tree } = this.viewer;
    this.line = tree.mainLine
      .slice(tree.mainLine.indexOf(tree.start))
      .filter((node) => this.viewer.isShown(node));
    this.#scrub.max = String(this.line.length - 1);
    byId("timeline").hidden = this.line.length < 2;
    const longest = this.line.reduce((most, { spent }) => Math.max(most, spent ?? 0), 0);
    /** @param {number} side */
    const bars = (side) =>
      this.line
        .map(({ spent, seat }, x) =>
          spent && isSeat(seat) && seat % 2 === side ? `M${x} 1v-${Math.sqrt(spent / longest)}` : "",
        )
        .join("");
    const times = byId("times", SVGSVGElement);
    times.setAttribute("viewBox", `0 0 ${Math.max(1, this.line.length - 1)} 1`);
    times.replaceChildren(...[0, 1].map((side) => svg("path", { d: bars(side) })));
    times.toggleAttribute("hidden", !longest);
  }

  /** @param {TreeNode} node */
  mark(node) {
    const onLine = pathTo(node).findLast(({ main }) => main);
    this.#scrub.value = String(onLine ? Math.max(0, this.line.indexOf(onLine)) : 0);
    this.#scrub.setAttribute("aria-valuetext", node.text ?? "The start");
    for (const way of BUTTONS) byId(way, HTMLButtonElement).disabled = !this.#target(way);
  }
}
