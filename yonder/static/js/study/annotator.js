// The controls for writing: the comment, glyphs and marks, and a variation's place.

import { byId, findAll, html, maybeById, setChildren } from "../lib/dom.js";
import { anchorOf, pathTo } from "../tree/tree.js";
import { AudienceForm } from "./audience.js";
import { CommentBox } from "./comment.js";
import { isHint } from "./exercise-marks.js";
import { glyph } from "./glyphs.js";
import { isSameMark } from "./marks.js";
import { comment, signature } from "./notation.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { MoveNode, TreeNode } from "../tree/nodes.js" */
/** @import { Mark } from "../types/scene.js" */
/** @import { RenderedNote } from "../types/study.js" */
/** @import { Editor } from "./editing.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @typedef {{ id: number } | { sign: string } | { mark: Mark }} Removal
 * @typedef {{ deleted: number[], node: TreeNode, name: string }} Undo
 */

/** @param {TreeNode} node */
const mayArrange = (node) => node.source?.note.may_arrange;

const glyphButtons = () => findAll(byId("glyphs"), "button", HTMLButtonElement);

/** @param {EventTarget | null} target */
const pressedValue = (target) => (target instanceof HTMLButtonElement ? target.value : "");

/**
 * The viewer's variations from the last position at which the way here could have gone otherwise.
 * @param {TreeNode} node
 */
function forkBefore(node) {
  /** @param {MoveNode} node */
  const rivalsOf = ({ parent }) => parent.children.filter(mayArrange);
  const first = pathTo(node).findLast((step) => mayArrange(step) && rivalsOf(step).length > 1);
  return first && { first, place: rivalsOf(first).indexOf(first), count: rivalsOf(first).length };
}

/**
 * @param {HTMLElement} content
 * @param {string} label
 * @param {Removal} what
 */
function removable(content, label, what) {
  const button = { type: "button", value: JSON.stringify(what), "aria-label": label, title: label };
  return html("li", {}, content, html("button", button, "✕"));
}

export class Annotator {
  /** @type {Undo[]} */
  #undos = []; // the latest last

  /**
   * @param {Notes} notes
   * @param {Viewer} viewer
   */
  constructor(notes, viewer) {
    this.notes = notes;
    this.viewer = viewer;
    this.node = viewer.node;
    this.box = new CommentBox(notes, viewer.node, () => viewer.takeControl());
    this.audience = maybeById("audience") && new AudienceForm(notes, viewer);
    byId("undo").onclick = () => this.#undo();
    byId("glyphs").onclick = ({ target }) => {
      const sign = pressedValue(target);
      if (sign) notes.setGlyph(this.node, sign, !notes.signsAt(this.node).includes(sign));
    };
    byId("promote").onclick = () => this.#shift(() => 0);
    byId("raise").onclick = () => this.#shift((place) => place - 1);
    byId("lower").onclick = () => this.#shift((place) => place + 1);
    byId("prune").onclick = () => {
      const { node } = this;
      if (!node.parent) return;
      const first = node.parent.is_claim && node.parent.source ? node.parent : node;
      this.#delete(first.text, (editor, deleted) => editor.deleteFrom(anchorOf(first), deleted));
    };
    byId("remarks").onclick = ({ target }) => {
      const removal = pressedValue(target);
      if (removal) this.#remove(JSON.parse(removal));
    };
  }

  /**
   * Drawing a mark again removes it, in a study whoever drew it first.
   * @param {Mark} mark
   */
  mark(mark) {
    const within = this.node.comments.filter((note) => note.may_arrange);
    const isThere = this.notes.marksAt(this.node, within).some((other) => isSameMark(other, mark));
    this.notes.setMark(this.node, mark, !isThere);
  }

  /** @param {Removal} removal */
  #remove(removal) {
    if ("sign" in removal) this.notes.setGlyph(this.node, removal.sign, false);
    else if ("mark" in removal) this.notes.setMark(this.node, removal.mark, false);
    else this.#delete("a comment", (editor, deleted) => editor.deleteComment(removal.id, deleted));
  }

  /** @param {(place: number) => number} to */
  #shift(to) {
    const fork = forkBefore(this.node);
    if (fork) this.notes.arrange((editor) => editor.reorder(anchorOf(fork.first), to(fork.place)));
  }

  /**
   * @param {string} name
   * @param {(editor: Editor, deleted: number[]) => Promise<void>} work
   */
  async #delete(name, work) {
    // Listed at once, as the page can show the deletion before its request is answered.
    /** @type {Undo} */
    const undo = { deleted: [], node: this.node, name };
    this.#undos.push(undo);
    await this.notes.arrange((editor) => work(editor, undo.deleted));
    if (!undo.deleted.length) this.#undos = this.#undos.filter((other) => other !== undo);
    this.#showUndo();
  }

  async #undo() {
    const last = this.#undos.pop();
    if (!last) return;
    this.#showUndo();
    if (await this.notes.arrange((editor) => editor.restore(last.deleted)))
      this.viewer.go(this.viewer.tree.locate(last.node).node);
    else this.#undos.push(last);
    this.#showUndo();
  }

  #showUndo() {
    byId("undo").hidden = !this.#undos.length;
    byId("undo").title = `Bring back ${this.#undos.at(-1)?.name}`;
  }

  /** @param {TreeNode} node */
  show(node) {
    this.node = node;
    this.box.show(node);
    this.audience?.show();
    const signs = this.notes.signsAt(node);
    for (const button of glyphButtons()) {
      button.setAttribute("aria-pressed", String(signs.includes(button.value)));
      button.disabled = !node.parent;
    }
    const fork = forkBefore(node);
    byId("promote", HTMLButtonElement).disabled = byId("raise", HTMLButtonElement).disabled = !fork?.place;
    byId("lower", HTMLButtonElement).disabled = !fork || fork.place === fork.count - 1;
    byId("prune", HTMLButtonElement).disabled = !mayArrange(node);
    const notes = [...node.leads, ...node.comments].filter((note) => note.may_arrange && !isHint(note));
    setChildren(
      byId("remarks"),
      notes.flatMap((note) => this.#remarks(node, note)),
    );
  }

  /**
   * What can be removed of a note, and has no other control.
   * @param {TreeNode} node
   * @param {RenderedNote} note
   */
  #remarks(node, note) {
    const isHere = node.comments.includes(note);
    const isInBox =
      isHere && ((note.is_own && note.text === this.box.text) || this.notes.isBeingRewritten(node, note));
    /** @param {string} sign */
    const hasButton = (sign) => glyphButtons().some(({ value }) => value === sign);
    const signs = isHere ? note.signs.filter((sign) => !note.is_own || !hasButton(sign)) : [];
    const marks = isHere && !note.is_own ? note.marks : [];
    /** @param {Child} content */
    const signed = (content) => html("div", { class: "comment" }, ...signature(note), content);
    /** @param {Mark} mark */
    const marked = (mark) => {
      const name = `${mark.colour} ${mark.to ? `arrow from ${mark.from} to ${mark.to}` : `ring on ${mark.from}`}`;
      return removable(signed(name), `Remove the ${name}`, { mark });
    };
    return [
      ...(note.text && !isInBox
        ? [removable(comment(note, true), "Delete this comment", { id: note.id })]
        : []),
      ...signs.map((sign) => removable(signed(glyph(sign)), `Remove the glyph ${sign}`, { sign })),
      ...marks.map(marked),
    ];
  }
}
