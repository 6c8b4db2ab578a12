// Draws one position: the board with its players and marks, and what is said beside it.

import { Surface } from "../board/surface.js";
import { byId, maybeById, setText } from "../lib/dom.js";
import { showProblem } from "../table/problem.js";
import { showSheets } from "../table/sheets.js";
import { Table } from "../table/table.js";
import { showPlayed } from "./explorer.js";
import { Marks } from "./marks.js";
import { comment, remarks } from "./notation.js";
import { showPicks, showStatus } from "./status.js";

/** @import { TableState } from "../table/table.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Tree } from "../tree/tree.js" */
/** @import { Actor, Clocks } from "../types/match.js" */
/** @import { Position } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * What each seat had left at a node, if the match had clocks. None of them runs.
 * @param {Tree} tree
 * @param {TreeNode} node
 * @returns {Clocks | null}
 */
function clocksAt(tree, node) {
  const clocked = tree.mainLine.filter(({ clock }) => Number.isInteger(clock));
  const remaining = tree.state.seats.map((_, seat) => {
    const own = clocked.filter(({ actor }) => actor === seat);
    return (own.findLast(({ seq }) => seq <= node.seq) ?? own.at(0))?.clock ?? 0;
  });
  return clocked.length ? { remaining, running: [], as_of: "" } : null;
}

/**
 * @param {Tree} tree
 * @param {TreeNode} node
 * @param {Position} position
 * @returns {TableState}
 */
function stateAt(tree, node, { seat, to_move, outcome }) {
  const ending = node === tree.mainLine.at(-1) ? tree.state.outcome : null;
  return {
    seats: tree.state.seats,
    status: "finished",
    seat,
    outcome: ending ?? outcome ?? null,
    retired: ending ? tree.state.retired : [],
    to_move,
  };
}

export class PositionView {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { art, colours } = viewer.setup;
    const root = byId("boards");
    this.viewer = viewer;
    /** @type {Surface} */
    this.surface = new Surface(root, art, {
      onMove: (move) => viewer.play(move),
      onSlip: (move) => viewer.position?.legal_moves.includes(move) || viewer.play(move),
      onExcuse: showProblem,
      onWord: (move) => viewer.play(move),
      onChange: () => {
        setText(byId("prompt"), this.surface.entry.taps.length ? this.surface.prompt : "");
        this.marks.show(); // a rack may have been rearranged
      },
    });
    this.table = new Table(root, this.surface, viewer.viewpoint.seat);
    this.marks = new Marks(root, this.surface, colours, (mark) => viewer.annotator?.mark(mark));
  }

  /**
   * @param {TreeNode} node
   * @param {Position} position
   */
  show(node, position) {
    const state = stateAt(this.viewer.tree, node, position);
    this.#showBoard(node, position, state);
    this.#showPanel(node, position, state);
    byId("boards").dataset.node = node.id;
  }

  /**
   * @param {TreeNode} node
   * @param {Position} position
   * @param {TableState} state
   */
  #showBoard(node, position, state) {
    const { surface, table } = this;
    const { tree, setup, review, bestMove } = this.viewer;
    const { scene, seat, to_move, legal_moves } = position;
    const hasMoves = legal_moves.length || (surface.wordInput && to_move.some((mover) => mover === seat));
    surface.show(scene, seat, tree.sent.is_open && hasMoves ? "move" : "look");
    if (setup.has_secrets) table.face(seat ?? 0);
    table.show(state, scene, null);
    table.tick({ scene, clocks: clocksAt(tree, node), timer: null }, 0);
    const best = bestMove?.show(node, position, surface) ?? [];
    const reviewed = review?.showPosition(node, position, surface) ?? [];
    this.marks.advice = reviewed.length ? reviewed : best;
    this.showMarks(node);
  }

  /**
   * @param {TreeNode} node
   * @param {Position} position
   * @param {TableState} state
   */
  #showPanel(node, position, state) {
    const { viewer } = this;
    const { tree, setup, replay, notes, review } = viewer;
    /** @type {(move: string, actor: Actor) => unknown} */
    const onPlay = (move, actor) => viewer.play(move, actor);
    showSheets(position.scene.sheets, state.seats);
    showStatus(state, node, setup.sides);
    if (tree.sent.is_open)
      showPicks(position, setup.sides, { onPlay, onSit: (seat) => viewer.setViewpoint({ seat }) });
    if (maybeById("played"))
      showPlayed(review?.lesson.isOpen ? {} : position, viewer.viewpoint, setup, onPlay);
    viewer.sharing.show(node, position);
    byId("trial").hidden = !node.isTrial || node.isAdvice || Boolean(notes) || !replay;
    const comments = viewer.shownOf(node.comments).filter(({ text }) => text);
    byId("now").replaceChildren(
      ...remarks(node, review?.remarkOn(node)),
      ...comments.map((note) => comment(note)),
    );
  }

  /** @param {TreeNode} node */
  showMarks(node) {
    const shown = this.viewer.shownOf(node.comments);
    this.marks.show(this.viewer.notes?.marksAt(node, shown) ?? shown.flatMap((note) => note.marks));
  }
}
