// Changes to notes, sent one at a time. Each finds its place afresh, as others may have changed the tree.

import { call, query } from "../api.js";
import { placeOf } from "./tree.js";

/** The viewer's note at a node, to which their words, glyphs and marks go. */
export function ownNote(node) {
  const own = node.comments.filter((note) => note.is_own);
  return own.find(({ text }) => text) ?? own[0];
}

export class Notes {
  waiting = 0;
  audience = {};
  #queue = Promise.resolve();

  /** `viewer` has the `tree`, can `reload` it, and shows a `problem`. */
  constructor({ match, chapter }, viewer) {
    this.route = `matches/${match}/notes/?${query({ chapter })}`;
    this.viewer = viewer;
    addEventListener("beforeunload", (event) => this.waiting && event.preventDefault());
  }

  /** Resolves with whether it was done. */
  #inTurn(work) {
    const again = async (error) => {
      if (!["stale", "not_found", "bad_request"].includes(error.cause)) throw error;
      await this.viewer.reload();
      await work();
    };
    this.waiting += 1;
    this.#queue = this.#queue
      .then(() => work().catch(again))
      .then(
        () => true,
        (error) => Boolean(this.viewer.problem(error.message)),
      )
      .then(async (isDone) => {
        await this.viewer.reload();
        this.waiting -= 1;
        return isDone;
      });
    return this.#queue;
  }

  #add(node, fields) {
    return call("POST", this.route, { ...placeOf(node), ...this.audience, ...fields });
  }

  /** The stored node for one that may only have been tried, or that someone has deleted meanwhile. */
  async #stored(old) {
    let { node, missing } = this.viewer.tree.locate(old);
    for (; node.isTrial; node = node.parent) missing = [node, ...missing];
    if (!missing.length) return node;
    await this.#add(node, {
      moves: missing.map(({ move }) => move),
      actors: missing.map(({ actor }) => actor),
    });
    await this.viewer.reload();
    return this.viewer.tree.locate(old).node;
  }

  keep(node) {
    return this.#inTurn(() => this.#stored(node));
  }

  /** `change(note)` gives new fields for the viewer's note there that `has` something, or their first. */
  write(at, change, has = () => false) {
    return this.#inTurn(async () => {
      const node = await this.#stored(at);
      const note = node.comments.find((one) => one.is_own && has(one)) ?? ownNote(node);
      const fields = change(note ?? { text: "", signs: [], marks: [] });
      const { text, glyphs, marks, moves = [], commands = {} } = { ...note, ...fields };
      const isEmpty = !text && [glyphs, marks, moves, Object.keys(commands)].every((list) => !list?.length);
      if (!note) return isEmpty || this.#add(node, fields);
      const isBare =
        isEmpty && ![...this.viewer.tree.notes.values()].some(({ parent }) => parent === note.id);
      return call(isBare ? "DELETE" : "PATCH", `notes/${note.id}/`, fields);
    });
  }

  /** The note that begins with a node's move. */
  async #startingAt(old) {
    const { note, ply } = await this.#stored(old);
    return ply > 1 ? call("POST", `notes/${note.id}/split/`, { ply: ply - 1 }) : note;
  }

  reorder(node, place) {
    return this.#inTurn(async () => call("PATCH", `notes/${(await this.#startingAt(node)).id}/`, { place }));
  }

  /** Deletes a node's move and all after it, or else one note. Resolves with a function that undoes that. */
  async delete({ node, note }) {
    let gone = note;
    const isDone = await this.#inTurn(async () => {
      gone = note ?? (await this.#startingAt(node));
      // A comment may be part of a variation, which stays.
      if (note?.moves.length) await call("PATCH", `notes/${note.id}/`, { text: "" });
      else await call("DELETE", `notes/${gone.id}/`);
    });
    const undo = () =>
      note?.moves.length
        ? call("PATCH", `notes/${note.id}/`, { text: note.text })
        : call("POST", `notes/${gone.id}/restore/`, {});
    return isDone && (() => this.#inTurn(undo));
  }

  share(audience) {
    return this.#inTurn(async () => {
      await call("PATCH", this.route, audience);
      this.audience = audience;
    });
  }
}
