// Ways through the tree: buttons, arrow keys, the slider with each move's time, and autoplay.

import { byId, svg } from "../lib/dom.js";
import { pathTo } from "../tree/tree.js";

const AUTOPLAY = 900;
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "latest",
  ArrowUp: "above",
  ArrowDown: "below",
};
const isPassedOver = (node) => node?.is_claim && node.children.length === 1 && !node.comments.length;

export class Stepper {
  #playing = null;

  /** `isShown(node)` says where one may go, and `onStep(node)` goes there. */
  constructor({ isShown, onStep }) {
    Object.assign(this, { isShown, onStep });
    for (const way of ["first", "back", "forward", "latest"]) byId(way).onclick = () => this.#step(way);
    byId("autoplay").onclick = () => (this.#playing ? this.stop() : this.#play());
    byId("scrub").oninput = ({ target }) => this.#go(this.line[target.valueAsNumber]);
    document.addEventListener("keydown", (event) => {
      const field = event.target.closest(
        "input:not([type=checkbox], [type=radio]), textarea, select, dialog",
      );
      if (field?.matches("select") && /Left|Right/.test(event.key)) field.blur();
      const isTaken = field?.contains(document.activeElement) && (field.value || !field.closest(".console"));
      if (isTaken || event.defaultPrevented || event.altKey || event.metaKey || !(event.key in KEYS)) return;
      if (this.#step(KEYS[event.key])) event.preventDefault();
    });
  }

  #after(node) {
    const next = node.children.find(this.isShown);
    return isPassedOver(next) ? (this.#after(next) ?? next) : next;
  }

  #beside(step) {
    const fork = pathTo(this.node).findLast(({ parent }) => parent.children.filter(this.isShown).length > 1);
    const others = fork?.parent.children.filter(this.isShown) ?? [];
    return fork === this.node || !this.node.main ? others[others.indexOf(fork) + step] : undefined;
  }

  #target(way) {
    const { node, line } = this;
    if (way === "back") {
      let before = node.parent;
      while (isPassedOver(before)) before = before.parent;
      return node === line[0] ? undefined : before;
    }
    if (way === "above" || way === "below") return this.#beside(way === "above" ? -1 : 1);
    const target = { first: line[0], forward: this.#after(node), latest: line.at(-1) }[way];
    return target === node ? undefined : target;
  }

  #step(way) {
    const target = this.#target(way);
    if (target) this.#go(target);
    return Boolean(target);
  }

  #go(node) {
    this.stop();
    this.onStep(node);
  }

  #play() {
    if (!this.#target("forward")) this.onStep(this.line[0]);
    const advance = () => (this.#target("forward") ? this.onStep(this.#target("forward")) : this.stop());
    this.#playing = setInterval(advance, AUTOPLAY);
    byId("autoplay").setAttribute("aria-pressed", true);
  }

  stop() {
    clearInterval(this.#playing);
    this.#playing = null;
    byId("autoplay").setAttribute("aria-pressed", false);
  }

  show(tree) {
    this.line = tree.mainLine.slice(tree.mainLine.indexOf(tree.start)).filter(this.isShown);
    byId("scrub").max = this.line.length - 1;
    byId("timeline").hidden = this.line.length < 2;
    const longest = this.line.reduce((most, { spent }) => Math.max(most, spent ?? 0), 0);
    const bars = (side) =>
      this.line
        .map(({ spent, seat }, x) =>
          spent && seat % 2 === side ? `M${x} 1v-${Math.sqrt(spent / longest)}` : "",
        )
        .join("");
    byId("times").setAttribute("viewBox", `0 0 ${Math.max(1, this.line.length - 1)} 1`);
    byId("times").replaceChildren(...[0, 1].map((side) => svg("path", { d: bars(side) })));
    byId("times").toggleAttribute("hidden", !longest);
  }

  mark(node) {
    this.node = node;
    const onLine = pathTo(node).findLast(({ main }) => main);
    byId("scrub").value = Math.max(0, this.line.indexOf(onLine));
    byId("scrub").setAttribute("aria-valuetext", node.text ?? "The start");
    for (const way of ["first", "back", "forward", "latest"]) byId(way).disabled = !this.#target(way);
  }
}
