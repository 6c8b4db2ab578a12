// The requests that store an edit. Each starts from the tree as it is, so an edit that is done already sends none.

import { call } from "../lib/http.js";
import { placeOf } from "../tree/tree.js";
import { areRivals } from "./glyphs.js";
import { isSameMark, withMark } from "./marks.js";

const ownAt = (node) => node.comments.filter((note) => note.is_own);

/** The viewer's note at a node, to which their words, glyphs and marks go. */
export const ownNote = (node) => ownAt(node).find(({ text }) => text) ?? ownAt(node)[0];

export class Editor {
  /** `viewer` has the `tree`, can `load` it again, and shows a `problem`. */
  constructor(route, viewer) {
    Object.assign(this, { route, viewer });
  }

  async apply(edit) {
    if (edit.kind === "audience")
      return call("PATCH", this.route, { ...edit.audience, was_shared_with: edit.was });
    const node = await this.#stored(edit.spot);
    if (edit.kind === "text") return this.#text(node, edit);
    if (edit.kind === "glyph") return this.#glyph(node, edit);
    if (edit.kind === "mark") return this.#mark(node, edit);
  }

  /** This page may be old, so the club holds the note to the member's latest choice of readers too. */
  #add(node, fields) {
    const { audience } = this.viewer.tree.sent;
    const readers = audience && { ...audience, within_choice: true };
    return call("POST", this.route, { ...placeOf(node), ...readers, ...fields });
  }

  /** The club refuses it as stale if the note is no longer as this page has it. */
  #change(note, fields) {
    const was = Object.fromEntries(Object.keys(fields).map((name) => [name, note[name]]));
    return call("PATCH", `notes/${note.id}/`, { ...fields, was, drop_if_empty: true });
  }

  /** The node at a spot. Moves that were only tried, or that someone has deleted meanwhile, are stored first. */
  async #stored(spot) {
    const { node, missing } = this.viewer.tree.storedAt(spot);
    if (!missing.length) return node;
    await this.#add(node, {
      moves: missing.map(({ move }) => move),
      actors: missing.map(({ actor }) => actor),
    });
    await this.viewer.load();
    const found = this.viewer.tree.storedAt(spot);
    if (found.missing.length) throw new Error("Someone else is changing this line.", { cause: "stale" });
    return found.node;
  }

  /** It replaces only `base`, the text that its writer had before them. Any other text stays beside it. */
  async #text(node, { text, base, key }) {
    const saying = (words) => ownAt(node).find((note) => note.text === words);
    if (base && saying(base)) return this.#change(saying(base), { text });
    if (!text || saying(text)) return;
    await (saying("") ? this.#change(saying(""), { text }) : this.#add(node, { text, key }));
    if (ownAt(node).some((note) => note.text))
      this.viewer.problem("Your comment here was also changed in another window. Both versions are kept.");
  }

  async #glyph(node, { sign, isOn, key }) {
    const goes = (other) => (isOn ? areRivals(other, sign) : other === sign);
    const without = (note) => note.glyphs.filter((_, index) => !goes(note.signs[index]));
    const holders = node.comments.filter(
      (note) => (isOn ? note.is_own : note.may_arrange) && note.signs.some(goes),
    );
    const taker = isOn ? (holders[0] ?? ownNote(node)) : undefined;
    for (const note of holders.filter((one) => one !== taker))
      await this.#change(note, { glyphs: without(note) });
    if (taker) await this.#change(taker, { glyphs: [...without(taker), sign] });
    else if (isOn) await this.#add(node, { glyphs: [sign], key });
  }

  async #mark(node, { mark, isOn, key }) {
    if (isOn) {
      const note =
        ownAt(node).find(({ marks }) => withMark(marks, mark).length <= marks.length) ?? ownNote(node);
      return note
        ? this.#change(note, { marks: withMark(note.marks, mark) })
        : this.#add(node, { marks: [mark], key });
    }
    for (const note of node.comments.filter((one) => one.may_arrange)) {
      const marks = note.marks.filter((other) => !isSameMark(other, mark));
      if (marks.length < note.marks.length) await this.#change(note, { marks });
    }
  }

  /** The note that begins after the first `ply` moves of another. */
  #after(note, ply) {
    return ply ? call("POST", `notes/${note.id}/split/`, { ply }) : note;
  }

  async reorder(spot, place) {
    const { note, ply } = await this.#stored(spot);
    await call("PATCH", `notes/${(await this.#after(note, ply - 1)).id}/`, { place });
  }

  async #delete(note, ply, deleted) {
    const { id } = await this.#after(note, ply);
    await call("DELETE", `notes/${id}/`);
    deleted.push(id);
  }

  /** Deletes a move and all after it, and lists in `deleted` the notes that go. */
  async deleteFrom(spot, deleted) {
    const { node, missing } = this.viewer.tree.storedAt(spot);
    for (const { note, ply } of missing.length ? [] : node.sources)
      if (note.may_arrange) await this.#delete(note, ply - 1, deleted);
  }

  /** A comment may be part of a variation, which stays. */
  async deleteComment(id, deleted) {
    const note = this.viewer.tree.notes.get(id);
    if (note?.text) await this.#delete(note, note.moves.length, deleted);
  }

  async restore(deleted) {
    for (; deleted.length; deleted.shift()) await call("POST", `notes/${deleted[0]}/restore/`, {});
  }
}
