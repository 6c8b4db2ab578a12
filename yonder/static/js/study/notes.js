// The viewer's changes to notes: what is still on its way, and what the page says of that.

import { byId, setText } from "../lib/dom.js";
import { codeOf, messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { addressOf, anchorOf } from "../tree/tree.js";
import { Editor, ownNote } from "./editing.js";
import { areRivals } from "./glyphs.js";
import { isSameMark, withMark } from "./marks.js";
import { Outbox } from "./outbox.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Tree } from "../tree/tree.js" */
/** @import { RefusalCode } from "../types/club.js" */
/** @import { Mark } from "../types/scene.js" */
/** @import { Audience, Note, ReplaySetup } from "../types/study.js" */
/** @import { Edit, NodeChange } from "./edits.js" */
/** @import { QueueOptions } from "./outbox.js" */
/** @import { Viewer } from "./viewer.js" */

const SAVE_AFTER = 700;
// The tree may have changed since the page fetched it, or the login.
/** @type {(RefusalCode | undefined)[]} */
const MAY_BE_STALE = ["stale", "not_found", "bad_request", "forbidden"];
const NAMES = { line: "The move", glyph: "The glyph", mark: "The mark", audience: "Who sees your notes" };

export class Notes {
  #isLoggedOut = false;
  #outcome = ""; // of the last edit

  /**
   * @param {ReplaySetup} setup
   * @param {Viewer} viewer
   */
  constructor({ route, match, chapter, tree }, viewer) {
    this.viewer = viewer;
    this.editor = new Editor({ route, chapter }, viewer);
    /** @type {Outbox} */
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
    addEventListener("beforereload", (event) => this.isWaiting && event.preventDefault());
  }

  get isWaiting() {
    return this.outbox.edits.length > 0;
  }

  /** @param {boolean} isLoggedOut */
  set isLoggedOut(isLoggedOut) {
    this.#isLoggedOut = isLoggedOut;
    this.#report();
  }

  /** @param {() => Promise<unknown>} work */
  async #withFreshTree(work) {
    await work().catch(async (error) => {
      if (!MAY_BE_STALE.includes(codeOf(error))) throw error;
      await this.viewer.loader.load();
      await work();
    });
  }

  /**
   * An earlier try may have been stored, though its reply was lost.
   * @param {Edit} edit
   */
  async #send(edit) {
    // What is private is not found once the login has ended. The edit's own refusal tells which it is.
    if ((edit.tries ?? 0) > 1)
      await this.viewer.loader
        .load()
        .catch((error) => codeOf(error) === "not_found" || Promise.reject(error));
    await this.#withFreshTree(() => this.editor.apply(edit));
    await this.viewer.loader.load();
    this.#outcome = "Saved";
  }

  /**
   * Words stay in their box. All else goes back.
   * @param {Edit} edit
   * @param {Error} error
   */
  #refused(edit, error) {
    this.#outcome = "Not saved";
    if (edit.kind !== "text") {
      showProblem(`${NAMES[edit.kind]} was not saved. ${error.message}`);
      if (edit.kind === "line") this.viewer.dropTrials();
      return false;
    }
    const later = this.#texts.find(({ address }) => address === edit.address);
    if (later) later.base = edit.base;
    return !later;
  }

  #report() {
    const { edits, failure } = this.outbox;
    const refused = this.#texts.find(({ refusal }) => refusal);
    const isLoggedOut = this.#isLoggedOut || codeOf(failure) === "not_authenticated";
    let [state, why] = [edits.length ? "Saving…" : this.#outcome, ""];
    if (failure)
      [state, why] = ["Not saved yet", `Not saved yet. ${failure.message} This page keeps trying.`];
    else if (refused)
      [state, why] = ["Not saved", `Your comment on ${refused.name} is not saved. ${refused.refusal}`];
    setText(byId("saved"), state);
    setText(byId("unsaved"), why);
    byId("unsaved").hidden = !why || isLoggedOut;
    byId("logged-out").hidden = !isLoggedOut;
    this.viewer.showEdits();
  }

  get #texts() {
    return this.outbox.edits.filter((edit) => edit.kind === "text");
  }

  /** @param {TreeNode} node */
  #waitingAt(node) {
    const address = this.isWaiting && addressOf(node);
    return this.outbox.edits.filter((edit) => edit.kind !== "audience" && edit.address === address);
  }

  /** @param {TreeNode} node */
  #textsAt(node) {
    return this.#waitingAt(node).filter((edit) => edit.kind === "text");
  }

  /**
   * @param {TreeNode} node
   * @param {NodeChange} change
   * @param {QueueOptions} [options]
   */
  #add(node, change, options) {
    this.outbox.add({ ...change, spot: anchorOf(node), address: addressOf(node) }, options);
  }

  /**
   * Puts the moves that are not stored yet on a new tree. A restored backup may lack their position.
   * @param {Tree} tree
   */
  addTo(tree) {
    for (const edit of this.outbox.edits)
      if (edit.kind !== "audience" && tree.nodes.has(String(edit.spot.seq))) tree.tryAt(edit.spot);
  }

  /** @param {TreeNode} node */
  keep(node) {
    this.#add(node, { kind: "line" });
  }

  /**
   * The viewer's comment at a node. Of several, it is the one that they have before them as `shown`.
   * @param {TreeNode} node
   * @param {string} shown
   */
  textAt(node, shown) {
    const same = node.comments.find((note) => note.is_own && note.text && note.text === shown);
    return (this.#textsAt(node).at(-1) ?? same ?? ownNote(node))?.text ?? "";
  }

  /**
   * Whether it is the stored version of what the viewer is writing.
   * @param {TreeNode} node
   * @param {Note} note
   */
  isBeingRewritten(node, note) {
    return note.is_own && this.#textsAt(node).some(({ base, text }) => [base, text].includes(note.text));
  }

  /**
   * @param {TreeNode} node
   * @param {string} text
   * @param {string} base
   */
  write(node, text, base) {
    const last = this.#textsAt(node).at(-1);
    const replacing = last && (last.refusal || !last.tries) ? last : undefined;
    const fields = { text, base: replacing?.base ?? base, name: node.text ?? "the start" };
    this.#add(node, { kind: "text", ...fields }, { replacing, delay: SAVE_AFTER });
  }

  /**
   * The glyphs at a node that the viewer can remove.
   * @param {TreeNode} node
   */
  signsAt(node) {
    let signs = node.comments
      .filter((note) => note.may_arrange)
      .flatMap((note) => note.signs.map((sign) => ({ sign, isOwn: note.is_own })));
    for (const { sign, isOn } of this.#waitingAt(node).filter((edit) => edit.kind === "glyph")) {
      signs = signs.filter((one) => (isOn ? !one.isOwn || !areRivals(one.sign, sign) : one.sign !== sign));
      if (isOn) signs.push({ sign, isOwn: true });
    }
    return signs.map(({ sign }) => sign);
  }

  /**
   * @param {TreeNode} node
   * @param {string} sign
   * @param {boolean} isOn
   */
  setGlyph(node, sign, isOn) {
    this.#add(node, { kind: "glyph", sign, isOn });
  }

  /**
   * The marks of some notes at a node, as they will be once all is stored.
   * @param {TreeNode} node
   */
  marksAt(node, notes = node.comments) {
    let marks = notes.flatMap((note) => note.marks);
    for (const { mark, isOn } of this.#waitingAt(node).filter((edit) => edit.kind === "mark"))
      marks = isOn ? withMark(marks, mark) : marks.filter((other) => !isSameMark(other, mark));
    return marks;
  }

  /**
   * @param {TreeNode} node
   * @param {Mark} mark
   * @param {boolean} isOn
   */
  setMark(node, mark, isOn) {
    this.#add(node, { kind: "mark", mark, isOn });
  }

  get audience() {
    return (
      this.outbox.edits.findLast((edit) => edit.kind === "audience")?.audience ??
      this.viewer.tree.sent.audience
    );
  }

  /**
   * It goes ahead of the words that wait, so that they never reach readers whom it shuts out.
   * @param {Audience} audience
   */
  share(audience) {
    const replacing = this.outbox.edits.findLast((edit) => edit.kind === "audience");
    const was = replacing?.was ?? this.viewer.tree.sent.audience?.shared_with;
    this.outbox.add({ kind: "audience", audience, was }, { replacing, isUrgent: true });
  }

  /**
   * For what the page shows only once it is stored, and so does not try again. Resolves with whether it was.
   * @param {(editor: Editor) => Promise<void>} work
   */
  arrange(work) {
    return this.outbox.flushBefore(async () => {
      try {
        if (this.outbox.failure) throw this.outbox.failure;
        await this.#withFreshTree(() => work(this.editor));
        return true;
      } catch (error) {
        if (codeOf(error) === "not_authenticated") this.isLoggedOut = true;
        showProblem(`That was not done. ${this.#isLoggedOut ? "Log in first." : messageOf(error)}`);
        return false;
      } finally {
        await this.viewer.loader.reload();
      }
    });
  }
}
