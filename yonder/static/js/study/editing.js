// The requests that store an edit. Each starts from the tree as it is, so an edit that is done already sends none.

import * as api from "../lib/api.js";
import { ApiError } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { placeOf } from "../tree/tree.js";
import { isHint } from "./exercise-marks.js";
import { areRivals } from "./glyphs.js";
import { isSameMark, withMark } from "./marks.js";

/** @import { NewNote } from "../lib/api.js" */
/** @import { Anchor, TreeNode } from "../tree/nodes.js" */
/** @import { ChapterAddress, ExerciseChange, Note, NoteContent, Reading, RenderedNote } from "../types/study.js" */
/** @import { Edit } from "./edits.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {TreeNode} node */
const ownAt = (node) => node.comments.filter((note) => note.is_own && !isHint(note));

/**
 * The viewer's note at a node, to which their words, glyphs and marks go.
 * @param {TreeNode} node
 * @returns {RenderedNote | undefined}
 */
export const ownNote = (node) => ownAt(node).find(({ text }) => text) ?? ownAt(node)[0];

export class Editor {
  /**
   * @param {Reading} reading
   * @param {Viewer} viewer
   */
  constructor(reading, viewer) {
    this.reading = reading;
    this.viewer = viewer;
  }

  /** @param {Edit} edit */
  async apply(edit) {
    if (edit.kind === "audience")
      return api.shareNotes(this.reading, { ...edit.audience, was_shared_with: edit.was });
    const node = await this.#stored(edit.spot);
    if (edit.kind === "text") return this.#text(node, edit);
    if (edit.kind === "glyph") return this.#glyph(node, edit);
    if (edit.kind === "mark") return this.#mark(node, edit);
  }

  /**
   * This page may be old, so the club holds the note to the member's latest choice of readers too.
   * @param {TreeNode} node
   * @param {NewNote} fields
   */
  #add(node, fields) {
    const { audience } = this.viewer.tree.sent;
    const readers = audience && { ...audience, within_choice: true };
    return api.addNote(this.reading, { ...placeOf(node), ...readers, ...fields });
  }

  /**
   * The club refuses it as stale if the note is no longer as this page has it.
   * @param {Note} note
   * @param {Partial<NoteContent>} fields
   */
  #change(note, fields) {
    const was = Object.fromEntries(Object.entries(note).filter(([name]) => name in fields));
    return api.changeNote(note.id, { ...fields, was, drop_if_empty: true });
  }

  /**
   * The node at an anchor. Moves that were only tried, or that someone has deleted meanwhile, are stored first.
   * @param {Anchor} anchor
   */
  async #stored(anchor) {
    const { node, missing } = this.viewer.tree.storedAt(anchor);
    if (!missing.length) return node;
    await this.#add(node, {
      moves: missing.map(({ move }) => move),
      actors: missing.map(({ actor }) => actor),
    });
    await this.viewer.loader.load();
    const found = this.viewer.tree.storedAt(anchor);
    if (found.missing.length) throw new ApiError("Someone else is changing this line.", "stale");
    return found.node;
  }

  /**
   * It replaces only `base`, the text that its writer had before them. Any other text stays beside it.
   * @param {TreeNode} node
   * @param {Extract<Edit, { kind: "text" }>} edit
   */
  async #text(node, { text, base, key }) {
    /** @param {string} words */
    const saying = (words) => ownAt(node).find((note) => note.text === words);
    const [replaced, empty] = [base && saying(base), saying("")];
    if (replaced) return this.#change(replaced, { text });
    if (!text || saying(text)) return;
    await (empty ? this.#change(empty, { text }) : this.#add(node, { text, key }));
    if (ownAt(node).some((note) => note.text))
      showProblem("Your comment here was also changed in another window. Both versions are kept.");
  }

  /**
   * @param {TreeNode} node
   * @param {Extract<Edit, { kind: "glyph" }>} edit
   */
  async #glyph(node, { sign, isOn, key }) {
    /** @param {string} other */
    const goes = (other) => (isOn ? areRivals(other, sign) : other === sign);
    /** @param {RenderedNote} note */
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

  /**
   * @param {TreeNode} node
   * @param {Extract<Edit, { kind: "mark" }>} edit
   */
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

  /**
   * @param {ChapterAddress} of
   * @param {Anchor | null} anchor
   * @param {ExerciseChange} change
   */
  async changeExercise(of, anchor, change) {
    await api.changeExercise(of, { ...(anchor && placeOf(await this.#stored(anchor))), ...change });
  }

  /**
   * The note that begins after the first `ply` moves of another.
   * @param {Note} note
   * @param {number} ply
   */
  #after(note, ply) {
    return ply ? api.splitNote(note.id, ply) : note;
  }

  /**
   * @param {Anchor} anchor
   * @param {number} place
   */
  async reorder(anchor, place) {
    const { source } = await this.#stored(anchor);
    if (source) await api.changeNote((await this.#after(source.note, source.ply - 1)).id, { place });
  }

  /**
   * @param {Note} note
   * @param {number} ply
   * @param {number[]} deleted
   */
  async #delete(note, ply, deleted) {
    const { id } = await this.#after(note, ply);
    await api.deleteNote(id);
    deleted.push(id);
  }

  /**
   * Deletes a move and all after it, and lists in `deleted` the notes that go.
   * @param {Anchor} anchor
   * @param {number[]} deleted
   */
  async deleteFrom(anchor, deleted) {
    const { node, missing } = this.viewer.tree.storedAt(anchor);
    for (const { note, ply } of missing.length ? [] : node.sources)
      if (note.may_arrange) await this.#delete(note, ply - 1, deleted);
  }

  /**
   * A comment may be part of a variation, which stays.
   * @param {number} id
   * @param {number[]} deleted
   */
  async deleteComment(id, deleted) {
    const note = this.viewer.tree.notes.get(id);
    if (note?.text) await this.#delete(note, note.moves.length, deleted);
  }

  /** @param {number[]} deleted */
  async restore(deleted) {
    for (; deleted.length; deleted.shift()) await api.restoreNote(deleted[0]);
  }
}
