// Hides what comes next. The viewer finds the moves of one side, and the rest play themselves.

import { isSeat } from "../lib/actors.js";
import { byId, setChildren, setText } from "../lib/dom.js";
import { addressOf, pathTo } from "../tree/tree.js";
import { comment } from "./notation.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Actor } from "../types/match.js" */
/** @import { CheckedMove } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

const REPLY_AFTER = 700;

// A move that is only tried has another id in each tree.
/** @param {TreeNode} node */
const nameOf = (node) => (node.isTrial ? addressOf(node) : node.id);

export class Quiz {
  /** @type {Set<string>} */
  #found = new Set();
  /** @type {Set<string>} */
  #wins = new Set(); // the moves that were found in place of the line's, and win at once

  /** @type {Actor | undefined} */
  #seat;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    byId("quizzing").onchange = () => {
      if (this.#chapterSeat !== null) this.begin(viewer.node);
      viewer.redraw();
    };
    byId("reveal").onclick = () => this.#advance(viewer.node.children[0]);
  }

  get isOn() {
    return byId("quizzing", HTMLInputElement).checked;
  }

  get #chapterSeat() {
    const { chapters, replay } = this.viewer;
    const study = chapters?.study ?? replay?.study;
    return study?.chapters.find(({ id }) => id === replay?.chapter)?.seat ?? null;
  }

  /** The address of the position at which an imported puzzle begins, if that is not its start. */
  get start() {
    if (!this.isOn) return "";
    const marked = [...this.viewer.tree.nodes.values()].find(({ comments }) =>
      comments.some(({ commands }) => commands.quiz === "start"),
    );
    return marked ? addressOf(marked) : "";
  }

  /** @param {TreeNode} node */
  allows(node) {
    return !this.isOn || !node.parent || this.#found.has(nameOf(node));
  }

  /**
   * The quiz is for the chapter's side, or else for whoever moves next from here, and through their eyes.
   * @param {TreeNode} node
   */
  begin(node) {
    this.uncover(node);
    this.#seat = this.#chapterSeat ?? node.children[0]?.seat;
    if (this.isOn && isSeat(this.#seat)) this.viewer.setViewpoint({ seat: this.#seat, eyes: "seat" });
    if (this.isOn && this.#chapterSeat !== null) this.#playOtherSide(node);
  }

  /** @param {TreeNode} node */
  uncover(node) {
    for (const step of pathTo(node)) this.#found.add(nameOf(step));
  }

  /** @param {TreeNode} node */
  #advance(node) {
    this.uncover(node);
    this.viewer.go(node);
    this.viewer.redraw();
    this.#playOtherSide(node);
  }

  /** @param {TreeNode} node */
  #playOtherSide(node) {
    const next = node.children[0];
    if (next && next.actor !== this.#seat)
      setTimeout(() => this.viewer.node.id === node.id && this.#advance(next), REPLY_AFTER);
  }

  /**
   * @param {TreeNode} node
   * @param {CheckedMove} step
   */
  guess(node, step) {
    const tried = this.viewer.tree.childBy(node, step);
    if (tried && tried === node.children[0]) return this.#advance(tried);
    if (step.wins) {
      const won = tried ?? this.viewer.tree.try(node, step);
      this.#wins.add(nameOf(won));
      return this.#advance(won);
    }
    this.viewer.redraw();
    setText(byId("verdict"), `${step.text} is not the move. Try again.`);
    const told = tried?.comments.filter(({ text }) => text) ?? [];
    setChildren(
      byId("why-not"),
      told.map((note) => comment(note)),
    );
  }

  /** @param {TreeNode} node */
  show(node) {
    const next = node.children[0];
    const isOpen = this.isOn && next && !this.allows(next);
    byId("reveal").hidden = !isOpen;
    byId("why-not").replaceChildren();
    const ask = next?.actor === this.#seat ? "Find the next move." : "";
    const end = this.#wins.has(nameOf(node)) ? `Right: ${node.text} wins.` : "That is the end of the line.";
    setText(byId("verdict"), !this.isOn ? "" : isOpen ? ask : next ? "" : end);
  }
}
