// All the engine's help in the viewer: it fetches the review, and keeps its parts in step with the position.

import { marksFor } from "../board/marks.js";
import { pause } from "../lib/advice.js";
import * as api from "../lib/api.js";
import { byId, closest, dataOf, maybeById, requireType, setText } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { listedFor } from "../tree/tree.js";
import { addFlaws, flawed, verdictOn } from "./flaws.js";
import { Graph } from "./graph.js";
import { Lesson } from "./lesson.js";
import { puzzlesFor, showSummary } from "./summary.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Tree } from "../tree/tree.js" */
/** @import { ReviewData } from "../types/review.js" */
/** @import { Scene } from "../types/scene.js" */
/** @import { Position, ReplaySetup } from "../types/study.js" */
/** @import { ReviewHost } from "./host.js" */

const POLL = 1000;

/** @typedef {Omit<ReviewData, "status"> & { status: ReviewData["status"] | "unknown" }} ShownReview */

export class Review {
  /** @type {ShownReview} */
  #sent = { status: "unknown", progress: 0, moves: [], missed: [], engines: [] };
  /** @type {{ node: TreeNode, scene: Scene } | null} */
  #before = null; // a flawed move, and the scene in which it was made
  /** @type {{ node: TreeNode, word: string } | null} */
  #missed = null; // a word to show on the board, once its position is there

  /**
   * @param {ReplaySetup} setup
   * @param {ReviewHost} viewer
   */
  constructor(setup, viewer) {
    this.setup = setup;
    this.viewer = viewer;
    this.seat = viewer.viewpoint.seat;
    this.graph = new Graph((node) => viewer.pick(node));
    this.lesson = new Lesson(setup, viewer);
    maybeById("start-review")?.addEventListener("click", () => this.load(true));
    byId("learn").onclick = () => this.lesson.begin(puzzlesFor(viewer.tree, this.seat));
    byId("flaws").onchange = ({ target }) => {
      this.seat = Number(requireType(target, HTMLInputElement, "the seat").value);
      viewer.redraw();
    };
    byId("flaws").onclick = ({ target }) => {
      const { seat, flaw } = dataOf(target);
      if (flaw) this.#goToNext(Number(seat), flaw);
    };
    byId("missed").onclick = ({ target }) => {
      const { seq = "", word } = dataOf(closest(target, "button"));
      const node = viewer.tree.nodes.get(seq);
      this.#missed = node && word ? { node, word } : null;
      if (node) this.#visit(node.better?.children[0] ?? node);
    };
  }

  /**
   * Starts the review, or only fetches it. Either way, it is followed until it ends.
   * @param {boolean} starts
   */
  async load(starts) {
    byId("review-problem").hidden = true;
    try {
      this.#adopt(await (starts ? api.startReview(this.setup) : api.getReview(this.setup)));
    } catch (error) {
      byId("review-problem").hidden = false;
      setText(byId("review-problem"), messageOf(error));
      byId("unreviewed").hidden = false;
    }
    while (this.#sent.status === "running") {
      await pause(POLL);
      this.#adopt(await api.getReview(this.setup).catch(() => this.#sent));
    }
  }

  /** For one who came for the review. Without a graph all is in its tab, which on a phone is out of sight. */
  reveal() {
    if (!this.#sent.moves.length) byId("review").scrollIntoView({ block: "nearest" });
  }

  /** @param {ShownReview} sent */
  #adopt(sent) {
    if (sent.status === this.#sent.status && sent.progress === this.#sent.progress) return;
    this.#sent = sent;
    this.viewer.redraw();
  }

  /**
   * @param {number} seat
   * @param {string} flaw
   */
  #goToNext(seat, flaw) {
    const nodes = flawed(this.viewer.tree, seat, [flaw]);
    const next = nodes.find(({ seq }) => seq > this.viewer.node.seq) ?? nodes[0];
    this.#visit(listedFor(next));
  }

  /** @param {TreeNode} node */
  #visit(node) {
    this.viewer.pick(node);
    byId("boards").scrollIntoView({ block: "nearest" });
  }

  /**
   * Whether to show a node. A puzzle's answer is not.
   * @param {TreeNode} node
   */
  allows(node) {
    if (!this.lesson.allows(node)) return false;
    const flaws =
      node.isAdvice && node.parent ? node.parent.children.filter((one) => one.better === node) : [];
    return !flaws.some((one) => this.lesson.hides(one.id));
  }

  /**
   * What to say under a move of the notation.
   * @param {TreeNode} node
   */
  remarkOn({ listedFlaw }) {
    return listedFlaw && !this.lesson.hides(String(listedFlaw.seq)) ? verdictOn(listedFlaw) : "";
  }

  /** @param {Tree} tree */
  addTo(tree) {
    addFlaws(tree, this.#sent.moves);
  }

  /**
   * @param {Tree} tree
   * @param {TreeNode[]} line
   */
  show(tree, line) {
    this.graph.show(line, this.#sent, this.seat, this.setup.sides[this.seat]);
    showSummary(this.#sent, tree, this.seat, this.setup, !byId("lesson").hidden);
  }

  /** @param {TreeNode} node */
  mark(node) {
    this.graph.mark(node);
    this.lesson.show(node);
  }

  /**
   * Returns marks for the board: the move to improve on, or the better one.
   * @param {TreeNode} node
   * @param {Position} position
   * @param {Surface} surface
   */
  showPosition(node, position, surface) {
    if (this.#missed?.node === node) {
      const { word } = this.#missed;
      this.#missed = null;
      surface.speller?.suggest(word);
    }
    const bad = this.lesson.setAt(node)?.move;
    return bad ? marksFor(bad, position.scene, surface, "red") : this.#marksInstead(node, surface);
  }

  /**
   * At a flaw, points at the better move. Only the position before it knows the way there.
   * @param {TreeNode} node
   * @param {Surface} surface
   */
  #marksInstead(node, surface) {
    const { judged, parent } = node;
    if (
      !judged ||
      !parent ||
      this.setup.has_secrets ||
      this.lesson.hides(node.id) ||
      byId("advising", HTMLInputElement).checked
    )
      return [];
    if (this.#before?.node === node)
      return marksFor(judged.better[0].move, this.#before.scene, surface, "blue");
    /** @param {Position} position */
    const keep = ({ scene }) => {
      if (this.viewer.node !== node) return;
      this.#before = { node, scene };
      this.viewer.redrawPosition();
    };
    this.viewer.positionOf(parent, judged.seat).then(keep, () => {});
    return [];
  }
}
