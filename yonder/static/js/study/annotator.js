// The controls for writing: the comment, glyphs and marks, and a variation's place.

import { byId, html, setChildren } from "../lib/dom.js";
import { pathTo, spotOf } from "../tree/tree.js";
import { Audience } from "./audience.js";
import { CommentBox } from "./comment.js";
import { glyph } from "./glyphs.js";
import { isSameMark } from "./marks.js";
import { comment, signature } from "./notation.js";

/** The viewer's variations from the last position at which the way here could have gone otherwise. */
function forkBefore(node) {
  const rivalsOf = ({ parent }) => parent.children.filter((child) => child.note?.may_arrange);
  const first = pathTo(node).findLast((step) => step.note?.may_arrange && rivalsOf(step).length > 1);
  return first && { first, place: rivalsOf(first).indexOf(first), count: rivalsOf(first).length };
}

function removable(content, label, what) {
  const button = { type: "button", value: JSON.stringify(what), "aria-label": label, title: label };
  return html("li", {}, content, html("button", button, "✕"));
}

export class Annotator {
  #undos = []; // the latest last

  constructor(notes, viewer) {
    Object.assign(this, { notes, viewer });
    this.box = new CommentBox(notes, viewer.stay);
    this.audience = byId("audience") && new Audience(notes, viewer);
    byId("undo").onclick = () => this.#undo();
    byId("glyphs").onclick = ({ target: { value } }) =>
      value && notes.setGlyph(this.node, value, !notes.signsAt(this.node).includes(value));
    byId("promote").onclick = () => this.#shift(() => 0);
    byId("raise").onclick = () => this.#shift((place) => place - 1);
    byId("lower").onclick = () => this.#shift((place) => place + 1);
    byId("prune").onclick = () => {
      const { parent } = this.node;
      const first = parent.is_claim && parent.note ? parent : this.node;
      this.#delete(first.text, (editor, deleted) => editor.deleteFrom(spotOf(first), deleted));
    };
    byId("remarks").onclick = ({ target }) => target.value && this.#remove(JSON.parse(target.value));
  }

  /** Drawing a mark again removes it, in a study whoever drew it first. */
  mark(mark) {
    const within = this.node.comments.filter((note) => note.may_arrange);
    const isThere = this.notes.marksAt(this.node, within).some((other) => isSameMark(other, mark));
    this.notes.setMark(this.node, mark, !isThere);
  }

  #remove({ id, sign, mark }) {
    if (sign) this.notes.setGlyph(this.node, sign, false);
    else if (mark) this.notes.setMark(this.node, mark, false);
    else this.#delete("a comment", (editor, deleted) => editor.deleteComment(id, deleted));
  }

  #shift(to) {
    const { first, place } = forkBefore(this.node);
    this.notes.arrange((editor) => editor.reorder(spotOf(first), to(place)));
  }

  async #delete(name, work) {
    // Listed at once, as the page can show the deletion before its request is answered.
    const undo = { deleted: [], node: this.node, name };
    this.#undos.push(undo);
    await this.notes.arrange((editor) => work(editor, undo.deleted));
    if (!undo.deleted.length) this.#undos = this.#undos.filter((other) => other !== undo);
    this.#showUndo();
  }

  async #undo() {
    const last = this.#undos.pop();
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

  show(node) {
    this.node = node;
    this.box.show(node);
    this.audience?.show();
    const signs = this.notes.signsAt(node);
    for (const button of byId("glyphs").children) {
      button.setAttribute("aria-pressed", signs.includes(button.value));
      button.disabled = !node.parent;
    }
    const fork = forkBefore(node);
    byId("promote").disabled = byId("raise").disabled = !fork?.place;
    byId("lower").disabled = !fork || fork.place === fork.count - 1;
    byId("prune").disabled = !node.note?.may_arrange;
    const notes = [...node.leads, ...node.comments].filter((note) => note.may_arrange);
    setChildren(
      byId("remarks"),
      notes.flatMap((note) => this.#remarks(node, note)),
    );
  }

  /** What can be removed of a note, and has no other control. */
  #remarks(node, note) {
    const isHere = node.comments.includes(note);
    const isInBox =
      isHere && ((note.is_own && note.text === this.box.text) || this.notes.isBeingRewritten(node, note));
    const hasButton = (sign) => [...byId("glyphs").children].some(({ value }) => value === sign);
    const signs = isHere ? note.signs.filter((sign) => !note.is_own || !hasButton(sign)) : [];
    const marks = isHere && !note.is_own ? note.marks : [];
    const signed = (content) => html("div", { class: "comment" }, ...signature(note), content);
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
