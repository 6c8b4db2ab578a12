// One node of a tree is in view. The viewer moves between nodes, and has each part of the page follow.

import { byId, maybeById } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { BestMove } from "../review/best-move.js";
import { Review } from "../review/review.js";
import { showProblem } from "../table/problem.js";
import { pathTo, Tree } from "../tree/tree.js";
import { askedViewpoint, showAddress } from "./address.js";
import { Annotator } from "./annotator.js";
import { Chapters } from "./chapters.js";
import { ExerciseForm } from "./exercise-form.js";
import { listenToPlayerFilter } from "./explorer.js";
import { Loader } from "./loader.js";
import { Notation } from "./notation.js";
import { Notes } from "./notes.js";
import { listenToTypedMoves, playMove } from "./playing.js";
import { PositionView } from "./position-view.js";
import { Positions } from "./positions.js";
import { Sharing } from "./sharing.js";
import { Stepper } from "./stepper.js";
import { ViewpointControls } from "./viewpoint.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Actor } from "../types/match.js" */
/** @import { Position, RenderedNote, TreeData, ViewerSetup, Viewpoint } from "../types/study.js" */

export class Viewer {
  takenBackBox = byId("show-taken-back", HTMLInputElement);
  /**
   * The last position that came, and its node.
   * @type {{ node: TreeNode, position: Position } | null}
   */
  #drawn = null;
  /**
   * The id of a node to follow to, when the tree has it.
   * @type {string | null}
   */
  #awaited = null;

  /** @param {ViewerSetup} setup */
  constructor(setup) {
    const { art, sides } = setup;
    const replay = setup.match === undefined ? null : setup;
    this.setup = setup;
    /** Null in the explorer, which has no match. */
    this.replay = replay;
    this.viewpoint = askedViewpoint(setup);
    this.tree = new Tree(
      setup.tree,
      art.boards.map(({ seats }) => (seats.length ? seats : [...sides.keys()])),
    );
    this.node = this.tree.start;
    this.positions = new Positions(setup);
    this.loader = new Loader(this);

    this.view = new PositionView(this);
    this.notation = new Notation(this);
    this.stepper = new Stepper(this);
    this.notes = replay?.may_write ? new Notes(replay, this) : null;
    this.annotator = this.notes && new Annotator(this.notes, this);
    /** @type {ExerciseForm | null} */
    this.exercise =
      this.notes && replay?.study && replay.chapter
        ? new ExerciseForm({ study: replay.study.id, chapter: replay.chapter }, this.notes, this)
        : null;
    this.chapters = replay?.study && maybeById("chapters") ? new Chapters(replay.study, replay, this) : null;
    /** @type {Review | null} */
    this.review = replay && maybeById("review") && new Review(replay, this);
    /** @type {BestMove | null} */
    this.bestMove = maybeById("advising") && new BestMove(setup, this);
    this.sharing = new Sharing(this);
    this.viewpointControls =
      maybeById("sight") &&
      new ViewpointControls((change) => {
        this.chapters?.stopFollowing();
        this.setViewpoint(change);
      });

    if (maybeById("typed")) listenToTypedMoves(this, byId("typed", HTMLFormElement));
    if (maybeById("whose")) listenToPlayerFilter(this);
    this.takenBackBox.onchange = () => this.redraw();
    this.takenBackBox.checked = setup.tree.nodes.some(
      (node) => "main" in node && !node.main && node.comments.length,
    );
  }

  start() {
    this.notes?.addTo(this.tree);
    this.redraw();
    this.setViewpoint({});
  }

  /** The one on the board. That of the node in view may still be on its way. */
  get position() {
    return this.#drawn?.position;
  }

  /**
   * @param {TreeNode} node
   * @param {number} seat
   */
  positionOf(node, seat) {
    return this.positions.of(node, { ...this.viewpoint, seat });
  }

  /**
   * Whether to show a node and all that follows it.
   * @param {TreeNode} node
   * @returns {boolean}
   */
  isShown(node) {
    if (node.isTakenBack && !this.takenBackBox.checked) return false;
    return this.review?.allows(node) ?? true;
  }

  /**
   * None while a puzzle is open, as they may give its answer.
   * @param {RenderedNote[]} notes
   */
  shownOf(notes) {
    return this.review?.lesson.isOpen ? [] : notes;
  }

  /** Neither a presenter nor autoplay moves the board from now on. */
  takeControl() {
    this.chapters?.stopFollowing();
    this.stepper.stop();
    this.#awaited = null;
  }

  /**
   * Goes where the reader has asked to.
   * @param {TreeNode} node
   */
  pick(node) {
    this.chapters?.stopFollowing();
    this.#awaited = null;
    showProblem("");
    this.go(node);
  }

  /**
   * Goes where the presenter is.
   * @param {string} id
   */
  follow(id) {
    const node = this.tree.nodes.get(id);
    this.#awaited = node ? null : id;
    if (!node || node === this.node) return;
    if (node.isTakenBack) this.takenBackBox.checked = true;
    this.redraw(node);
  }

  /**
   * Resolves with the reason, if the move is refused.
   * @param {string} move
   * @param {Actor | null} actor
   */
  play(move, actor = this.position?.seat ?? null) {
    return playMove(this, move, actor);
  }

  /**
   * Draws the whole tree again, and goes to a node, or as near to it as is shown.
   * @param {TreeNode} node
   */
  redraw(node = this.node) {
    const { tree } = this;
    byId("taken-back").hidden = ![...tree.nodes.values()].some(({ isTakenBack }) => isTakenBack);
    this.review?.addTo(tree);
    this.notation.show();
    this.stepper.show();
    this.review?.show(tree, this.stepper.line);
    return this.go(pathTo(node).findLast((step) => this.isShown(step)) ?? tree.root);
  }

  /** @param {TreeNode} node */
  async go(node) {
    this.node = node;
    for (const part of [this.notation, this.stepper, this.review]) part?.mark(node);
    for (const part of [this.annotator, this.exercise]) part?.show(node);
    this.chapters?.moved(node, this.viewpoint);
    showAddress(this);
    const { player, side } = this.viewpoint;
    const position = await this.positions
      .of(node, this.viewpoint)
      .catch((error) => showProblem(messageOf(error)));
    if (!position || this.node !== node) return;
    if (this.viewpoint.player !== player || this.viewpoint.side !== side) return; // a later answer is shown
    this.#drawn = { node, position };
    this.view.show(node, position);
    if (node.children[0]) this.positions.of(node.children[0], this.viewpoint).catch(() => {});
  }

  /** Does nothing if another position is on its way. */
  redrawPosition() {
    if (this.#drawn?.node === this.node) this.view.show(this.node, this.#drawn.position);
  }

  /** Draws what is on its way to the club, or has been refused. */
  showEdits() {
    this.annotator?.show(this.node);
    if (this.#drawn?.node === this.node) this.view.showMarks(this.node);
  }

  /** @param {Partial<Viewpoint>} change */
  setViewpoint(change) {
    Object.assign(this.viewpoint, change);
    if (this.viewpointControls) {
      this.viewpointControls.show(this.viewpoint);
      this.loader.reload();
    }
    return this.go(this.node);
  }

  /** @param {TreeData} sent */
  setTree(sent) {
    // Moves that are only being tried stay, and so do those of someone who is writing about them.
    this.#rebuild(sent, Boolean(this.node.isTrial || this.annotator?.box.hasFocus));
    if (this.#awaited) this.follow(this.#awaited);
    this.exercise?.refresh();
  }

  dropTrials() {
    this.#rebuild(this.tree.sent, false);
  }

  /**
   * @param {TreeData} sent
   * @param {boolean} keepsPlace
   */
  #rebuild(sent, keepsPlace) {
    this.tree = new Tree(sent, this.tree.boards);
    this.notes?.addTo(this.tree);
    this.review?.addTo(this.tree);
    let { node, missing } = this.tree.locate(this.node);
    for (const step of keepsPlace ? missing : []) node = this.tree.try(node, step);
    this.redraw(node);
  }
}
