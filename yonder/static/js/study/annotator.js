// The controls for writing: the comment, glyphs, a variation's place, and who may see it all.

import { byId, html, setChildren } from "../dom.js";
import { namesIn } from "../forms.js";
import { CommentBox } from "./comment.js";
import { toggled } from "./marks.js";
import { comment } from "./notation.js";
import { ownNote } from "./notes.js";
import { pathTo } from "./tree.js";

const OF_THE_MOVE = ["!", "?", "!!", "??", "!?", "?!"];

/** The viewer's variations from the last position at which the way here could have gone otherwise. */
function forkBefore(node) {
  const rivalsOf = ({ parent }) => parent.children.filter((child) => child.note?.may_arrange);
  const first = pathTo(node).findLast((step) => step.note?.may_arrange && rivalsOf(step).length > 1);
  return first && { first, place: rivalsOf(first).indexOf(first), count: rivalsOf(first).length };
}

export class Annotator {
  #undos = []; // the latest last

  constructor(notes, viewer) {
    Object.assign(this, { notes, viewer });
    this.box = new CommentBox(notes, viewer.stay);
    byId("undo").onclick = () => this.#undo();
    byId("glyphs").onclick = ({ target }) => target.value && this.#toggleGlyph(target.value);
    byId("promote").onclick = () => this.#shift(() => 0);
    byId("raise").onclick = () => this.#shift((place) => place - 1);
    byId("lower").onclick = () => this.#shift((place) => place + 1);
    byId("prune").onclick = () => {
      const { parent } = this.node;
      this.#delete({ node: parent.is_claim && parent.note ? parent : this.node });
    };
    byId("remarks").onclick = ({ target }) => {
      if (target.value) this.#delete({ note: viewer.tree.notes.get(Number(target.value)) });
    };
    if (byId("audience")) this.#setUpAudience(byId("audience"));
  }

  #setUpAudience(form) {
    const { visibility = "private", shared_with = [] } =
      [...this.viewer.tree.notes.values()].findLast((note) => note.is_own) ?? {};
    const { visibility: choice, names } = form.elements;
    [choice.value, names.value, names.hidden] = [visibility, shared_with.join(", "), visibility !== "shared"];
    this.notes.audience = { visibility, shared_with };
    byId("publish").querySelector("button").onclick = () => {
      choice.value = "public";
      form.requestSubmit();
    };
    form.onchange = form.onsubmit = (event) => {
      event.preventDefault();
      names.hidden = choice.value !== "shared";
      this.viewer.problem("");
      this.notes.share({ visibility: choice.value, shared_with: names.hidden ? [] : namesIn(names.value) });
    };
  }

  #toggleGlyph(sign) {
    const isRival = (other) => OF_THE_MOVE.includes(other) === OF_THE_MOVE.includes(sign);
    const change = ({ signs }) => ({
      glyphs: [...signs.filter((other) => !isRival(other)), ...(signs.includes(sign) ? [] : [sign])],
    });
    this.notes.write(this.node, change, ({ signs }) => signs.some(isRival));
  }

  mark(mark) {
    const change = ({ marks }) => ({ marks: toggled(marks, mark) });
    this.notes.write(this.node, change, ({ marks }) => toggled(marks, mark).length <= marks.length);
  }

  #shift(to) {
    const { first, place } = forkBefore(this.node);
    this.notes.reorder(first, to(place));
  }

  async #delete(what) {
    const { node } = this;
    const restore = await this.notes.delete(what);
    if (restore) this.#undos.push({ restore, node, name: what.node?.text ?? "a comment" });
    this.#showUndo();
  }

  async #undo() {
    const last = this.#undos.pop();
    this.#showUndo();
    if (await last.restore()) this.viewer.go(this.viewer.tree.locate(last.node).node);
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
    const own = ownNote(node);
    if (byId("publish"))
      byId("publish").hidden = ![...this.viewer.tree.notes.values()].some(
        (note) => note.is_own && note.visibility !== "public",
      );
    const signs = node.comments.filter((note) => note.is_own).flatMap((note) => note.signs);
    for (const button of byId("glyphs").children) {
      button.setAttribute("aria-pressed", signs.includes(button.value));
      button.disabled = !node.parent;
    }
    const fork = forkBefore(node);
    byId("promote").disabled = byId("raise").disabled = !fork?.place;
    byId("lower").disabled = !fork || fork.place === fork.count - 1;
    byId("prune").disabled = !node.note?.may_arrange;
    const others = [...node.leads, ...node.comments].filter(
      (note) => note.text && note !== own && note.may_arrange,
    );
    const remove = ({ id }) =>
      html("button", { type: "button", value: id, "aria-label": "Delete this comment" }, "✕");
    setChildren(
      byId("remarks"),
      others.map((note) => html("li", {}, comment(note, true), remove(note))),
    );
  }
}
