// Hides what comes next. The viewer finds the moves of the side that is to move, and the rest play themselves.

import { byId, setChildren, setText } from "../dom.js";
import { comment } from "./notation.js";
import { pathTo } from "./tree.js";

const REPLY_AFTER = 700;

export class Quiz {
  #found = new Set();

  constructor(viewer) {
    this.viewer = viewer;
    byId("quizzing").onchange = () => viewer.redraw();
    byId("reveal").onclick = () => this.#advance(viewer.node.children[0]);
  }

  get isOn() {
    return byId("quizzing").checked;
  }

  allows(node) {
    return !this.isOn || this.#found.has(node.id) || !node.parent;
  }

  /** The quiz is for whoever moves next from here, and through their eyes. */
  begin(node) {
    this.uncover(node);
    this.seat = node.children[0]?.seat;
    if (this.isOn && Number.isInteger(this.seat)) this.viewer.look({ seat: this.seat, eyes: "seat" });
  }

  uncover(node) {
    for (const step of pathTo(node)) this.#found.add(step.id);
  }

  #advance(node) {
    this.uncover(node);
    this.viewer.go(node);
    this.viewer.redraw();
    const next = node.children[0];
    if (next && next.actor !== this.seat)
      setTimeout(() => this.viewer.node.id === node.id && this.#advance(next), REPLY_AFTER);
  }

  guess(node, step) {
    const tried = this.viewer.tree.childBy(node, step);
    if (tried && tried === node.children[0]) return this.#advance(tried);
    this.viewer.redraw();
    setText(byId("verdict"), `${step.text} is not the move. Try again.`);
    const told = tried?.comments.filter(({ text }) => text) ?? [];
    setChildren(
      byId("why-not"),
      told.map((note) => comment(note)),
    );
  }

  show(node) {
    const next = node.children[0];
    const isOpen = this.isOn && next && !this.allows(next);
    byId("reveal").hidden = !isOpen;
    byId("why-not").replaceChildren();
    const ask = next?.actor === this.seat ? "Find the next move." : "";
    setText(byId("verdict"), !this.isOn ? "" : isOpen ? ask : next ? "" : "That is the end of the line.");
  }
}
