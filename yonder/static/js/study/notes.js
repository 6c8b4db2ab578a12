// The viewer's changes to notes: what is still on its way, and what the page says of that.

import { byId, setText } from "../lib/dom.js";
import { query } from "../lib/http.js";
import { addressOf, spotOf } from "../tree/tree.js";
import { Editor, ownNote } from "./editing.js";
import { areRivals } from "./glyphs.js";
import { isSameMark, withMark } from "./marks.js";
import { Outbox } from "./outbox.js";

const SAVE_AFTER = 700;
// The tree may have changed since the page fetched it, or the login.
const WORTH_A_LOOK = ["stale", "not_found", "bad_request", "forbidden"];
const NAMES = { line: "The move", glyph: "The glyph", mark: "The mark", audience: "Who sees your notes" };

export class Notes {
  #isLoggedOut = false;
  #outcome = ""; // of the last edit

  constructor({ match, chapter, tree }, viewer) {
    this.viewer = viewer;
    this.editor = new Editor(`matches/${match}/notes/?${query({ chapter })}`, viewer);
    this.outbox = new Outbox(`unsaved:${tree.viewer}:${match}:${chapter}`, {
      send: (edit) => this.#send(edit),
      onRefusal: (edit, error) => this.#refused(edit, error),
      onChange: () => this.#report(),
    });
    let isLoggingIn = false;
    byId("log-in-again").onclick = () => {
      isLoggingIn = this.outbox.isRemembered;
    };
    addEventListener("beforeunload", (event) => this.isWaiting && !isLoggingIn && event.preventDefault());
  }

  get isWaiting() {
    return this.outbox.edits.length > 0;
  }

  set isLoggedOut(isLoggedOut) {
    this.#isLoggedOut = isLoggedOut;
    this.#report();
  }

  async #withFreshTree(work) {
    await work().catch(async (error) => {
      if (!WORTH_A_LOOK.includes(error.cause)) throw error;
      await this.viewer.load();
      await work();
    });
  }

  /** An earlier try may have been stored, though its reply was lost. */
  async #send(edit) {
    // What is private is not found once the login has ended. The edit's own refusal tells which it is.
    if (edit.tries > 1)
      await this.viewer.load().catch((error) => error.cause === "not_found" || Promise.reject(error));
    await this.#withFreshTree(() => this.editor.apply(edit));
    await this.viewer.load();
    this.#outcome = "Saved";
  }

  /** Words stay in their box. All else goes back. */
  #refused(edit, error) {
    this.#outcome = "Not saved";
    if (edit.kind !== "text") {
      this.viewer.problem(`${NAMES[edit.kind]} was not saved. ${error.message}`);
      if (edit.kind === "line") this.viewer.dropTrials();
      return false;
    }
    const later = this.outbox.edits.find(({ kind, address }) => kind === "text" && address === edit.address);
    if (later) later.base = edit.base;
    return !later;
  }

  #report() {
    const { edits, trouble } = this.outbox;
    const refused = edits.find(({ refusal }) => refusal);
    const isLoggedOut = this.#isLoggedOut || trouble?.cause === "not_authenticated";
    let [state, why] = [edits.length ? "Saving…" : this.#outcome, ""];
    if (trouble)
      [state, why] = ["Not saved yet", `Not saved yet. ${trouble.message} This page keeps trying.`];
    else if (refused)
      [state, why] = ["Not saved", `Your comment on ${refused.name} is not saved. ${refused.refusal}`];
    setText(byId("saved"), state);
    setText(byId("unsaved"), why);
    byId("unsaved").hidden = !why || isLoggedOut;
    byId("logged-out").hidden = !isLoggedOut;
    this.viewer.showEdits();
  }

  #waitingAt(node, kind) {
    const address = this.isWaiting && addressOf(node);
    return this.outbox.edits.filter((edit) => edit.kind === kind && edit.address === address);
  }

  #add(kind, node, fields, how) {
    this.outbox.add({ kind, spot: spotOf(node), address: addressOf(node), ...fields }, how);
  }

  /** Puts the moves that are not stored yet on a new tree. */
  graft(tree) {
    for (const { spot } of this.outbox.edits) if (spot) tree.tryAt(spot);
  }

  keep(node) {
    this.#add("line", node);
  }

  /** The viewer's comment at a node. Of several, it is the one that they have before them as `shown`. */
  textAt(node, shown) {
    const same = node.comments.find((note) => note.is_own && note.text && note.text === shown);
    return (this.#waitingAt(node, "text").at(-1) ?? same ?? ownNote(node))?.text ?? "";
  }

  /** Whether it is the stored version of what the viewer is writing. */
  isBeingRewritten(node, note) {
    return (
      note.is_own && this.#waitingAt(node, "text").some(({ base, text }) => [base, text].includes(note.text))
    );
  }

  write(node, text, base) {
    const last = this.#waitingAt(node, "text").at(-1);
    const replacing = last && (last.refusal || !last.tries) ? last : undefined;
    const fields = { text, base: replacing?.base ?? base, name: node.text ?? "the start" };
    this.#add("text", node, fields, { replacing, delay: SAVE_AFTER });
  }

  /** The glyphs at a node that the viewer can remove. */
  signsAt(node) {
    let signs = node.comments
      .filter((note) => note.may_arrange)
      .flatMap((note) => note.signs.map((sign) => ({ sign, isOwn: note.is_own })));
    for (const { sign, isOn } of this.#waitingAt(node, "glyph")) {
      signs = signs.filter((one) => (isOn ? !one.isOwn || !areRivals(one.sign, sign) : one.sign !== sign));
      if (isOn) signs.push({ sign, isOwn: true });
    }
    return signs.map(({ sign }) => sign);
  }

  setGlyph(node, sign, isOn) {
    this.#add("glyph", node, { sign, isOn });
  }

  /** The marks of some notes at a node, as they will be once all is stored. */
  marksAt(node, notes = node.comments) {
    let marks = notes.flatMap((note) => note.marks);
    for (const { mark, isOn } of this.#waitingAt(node, "mark"))
      marks = isOn ? withMark(marks, mark) : marks.filter((other) => !isSameMark(other, mark));
    return marks;
  }

  setMark(node, mark, isOn) {
    this.#add("mark", node, { mark, isOn });
  }

  get audience() {
    return this.outbox.edits.findLast(({ audience }) => audience)?.audience ?? this.viewer.tree.sent.audience;
  }

  /** It goes ahead of the words that wait, so that they never reach readers whom it shuts out. */
  share(audience) {
    const replacing = this.outbox.edits.findLast((edit) => edit.audience);
    const was = replacing?.was ?? this.viewer.tree.sent.audience?.shared_with;
    this.outbox.add({ kind: "audience", audience, was }, { replacing, isUrgent: true });
  }

  /** For what the page shows only once it is stored, and so does not try again. Resolves with whether it was. */
  arrange(work) {
    return this.outbox.flush(async () => {
      try {
        if (this.outbox.trouble) throw this.outbox.trouble;
        await this.#withFreshTree(() => work(this.editor));
        return true;
      } catch (error) {
        if (error.cause === "not_authenticated") this.isLoggedOut = true;
        this.viewer.problem(`That was not done. ${this.#isLoggedOut ? "Log in first." : error.message}`);
        return false;
      } finally {
        await this.viewer.reload();
      }
    });
  }
}
