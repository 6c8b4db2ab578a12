// A match's moves and notes as the server sent them, and any moves that were only tried here.

import { isAmong, isSeat } from "../lib/actors.js";
import { ApiError } from "../lib/http.js";

/** @import { Actor } from "../types/match.js" */
/** @import { Line, Move, TreeData } from "../types/study.js" */
/** @import { Anchor, MoveNode, RootNode, TreeNode } from "./nodes.js" */

/** @typedef {{ actor: Actor | string, move: string | null }} Step */

/**
 * @param {Step} one
 * @param {Step} other
 */
const isSame = (one, other) => one.actor === other.actor && one.move === other.move;

/** @param {TreeNode} node */
export function pathTo(node) {
  /** @type {MoveNode[]} */
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * Where a note hangs to be at this node.
 * @param {TreeNode} node
 */
export const placeOf = ({ source, seq }) => (source ? { parent: source.note.id, ply: source.ply } : { seq });

/**
 * A claimed word is listed once, with its verdict.
 * @param {MoveNode} node
 */
export const listedFor = (node) => (node.is_claim && node.children.at(0)) || node;

/**
 * @param {TreeNode} node
 * @returns {Anchor}
 */
export function anchorOf(node) {
  const steps = pathTo(node).filter((step) => step.source || step.isTrial);
  return {
    seq: node.seq,
    steps: steps.map(({ actor, move, text, concerns, is_claim }) => ({
      actor,
      move,
      text,
      concerns,
      is_claim,
    })),
  };
}

/**
 * How to ask for a node's position.
 * @param {TreeNode} node
 * @returns {Line}
 */
export function lineOf(node) {
  const { steps } = anchorOf(node);
  return { at: node.seq, moves: steps.map(({ move }) => move), actors: steps.map(({ actor }) => actor) };
}

/**
 * What follows the # in a node's link. It names moves and not notes, so it outlasts any editing.
 * @param {TreeNode} node
 */
export function addressOf(node) {
  const { at, moves, actors } = lineOf(node);
  return [at, ...moves.map((move, index) => `${actors[index]}:${encodeURIComponent(String(move))}`)].join(
    "/",
  );
}

/** @param {string} address */
export function readAddress(address) {
  const [id, ...parts] = address.split("/");
  const steps = parts.map((part) => {
    const [actor, move = ""] = part.split(":");
    return {
      actor: /^\d$/.test(actor) ? Number(actor) : actor,
      move: new URLSearchParams(`m=${move}`).get("m") ?? "",
    };
  });
  return { id, steps };
}

export class Tree {
  /** @type {Map<string, TreeNode>} */
  nodes = new Map();

  /**
   * `boards` lists the seats at each board, as each board counts its own moves.
   * @param {TreeData} sent
   * @param {number[][]} boards
   */
  constructor(sent, boards) {
    this.sent = sent;
    this.boards = boards;
    this.state = sent.state;
    this.notes = new Map(sent.notes.map((note) => [note.id, note]));
    /** @param {number[]} ids */
    const named = (ids) => ids.flatMap((id) => this.notes.get(id) ?? []);
    const [root, ...moves] = sent.nodes;
    /** @type {RootNode} */
    this.root = {
      id: root.id,
      seq: root.seq,
      main: true,
      children: [],
      sources: [],
      comments: named(root.comments),
      leads: named(root.leads),
      counts: boards.map(() => ({ number: sent.first_number, order: 0 })),
    };
    this.nodes.set(root.id, this.root);
    for (const data of moves) {
      const plies = "note" in data ? [[data.note, data.ply], ...(data.twins ?? [])] : [];
      const sources = plies.flatMap(([id, ply]) => named([id]).map((note) => ({ note, ply })));
      this.#link(this.#get(data.parent), {
        ...data,
        sources,
        // Several notes may have the same move. The viewer works on one that is theirs to arrange.
        source: sources.find(({ note }) => note.may_arrange) ?? sources.at(0),
        comments: named(data.comments),
        leads: named(data.leads),
        isTakenBack: "main" in data && !data.main,
      });
    }
    this.mainLine = [...this.nodes.values()].filter((node) => node.main);
    const seats = this.mainLine.map(({ actor }) => actor).filter(isSeat);
    this.alternates = boards.flat().length === 2 && seats.every((seat, index) => seat !== seats[index - 1]);
    this.hasRows = !this.alternates && boards.length === 1; // a row for each turn
    // There is nothing to see before chance has set the game up.
    const begun = this.mainLine.findIndex((node) => node.parent && node.actor !== "chance");
    this.start = this.mainLine.at(begun < 0 ? -1 : begun - 1) ?? this.root;
  }

  /** @param {string} id */
  #get(id) {
    const node = this.nodes.get(id);
    if (!node) throw new ApiError("That position is not in this match.", "not_found");
    return node;
  }

  /**
   * @param {TreeNode} parent
   * @param {Omit<MoveNode, "parent" | "children" | "seat" | "counts">} fields
   */
  #link(parent, fields) {
    const seat = fields.concerns ?? fields.actor;
    /** @type {MoveNode} */
    const node = { ...fields, parent, children: [], seat, counts: parent.counts };
    const board = this.boards.findIndex((seats) => isAmong(seats, seat));
    if (isSeat(seat) && board >= 0 && node.actor !== "chance") {
      const [order, before] = [this.boards[board].indexOf(seat), node.counts[board]];
      node.number = before.number + Number(order < before.order);
      node.counts = node.counts.with(board, { number: node.number, order });
    }
    parent.children.push(node);
    this.nodes.set(node.id, node);
    return node;
  }

  /**
   * @param {TreeNode} node
   * @param {Step} step
   */
  childBy(node, step) {
    return node.children.find((child) => isSame(child, step));
  }

  /**
   * A variation may repeat a move of the match. Its own links and anchors mean the variation.
   * @param {TreeNode} node
   * @param {Step} step
   */
  along(node, step) {
    return node.children.find((child) => child.source && isSame(child, step)) ?? this.childBy(node, step);
  }

  /**
   * The last stored node on the way to an anchor, and the moves from there that are not stored.
   * @param {Anchor} anchor
   * @returns {{ node: TreeNode, missing: Move[] }}
   */
  storedAt({ seq, steps }) {
    let node = this.#get(String(seq));
    for (const [index, step] of steps.entries()) {
      const next =
        node.children.find((child) => child.source && isSame(child, step)) ??
        node.children.find((child) => child.main && isSame(child, step));
      if (!next) return { node, missing: steps.slice(index) };
      node = next;
    }
    return { node, missing: [] };
  }

  /**
   * The node at an anchor, with the moves that are not stored as tried ones.
   * @param {Anchor} anchor
   */
  tryAt(anchor) {
    let { node, missing } = this.storedAt(anchor);
    for (const step of missing)
      node = node.children.find((child) => child.isTrial && isSame(child, step)) ?? this.try(node, step);
    return node;
  }

  /**
   * A move that is not stored.
   * @param {TreeNode} parent
   * @param {Move} step
   */
  try(parent, { actor, move, text, concerns, is_claim }) {
    const about = {
      id: `t${this.nodes.size}`,
      seq: parent.seq,
      isTrial: true,
      sources: [],
      comments: [],
      leads: [],
    };
    return this.#link(parent, { actor, move, text, concerns, is_claim, ...about });
  }

  /**
   * This tree's node for one of an older tree, or the nearest before it, and the moves that are missing.
   * @param {TreeNode} old
   * @returns {{ node: TreeNode, missing: Move[] }}
   */
  locate(old) {
    /** @type {TreeNode} */
    let node = this.root;
    const path = pathTo(old);
    for (const [index, step] of path.entries()) {
      /** @type {MoveNode[]} */
      const fits = node.children.filter((child) => isSame(child, step));
      const next = fits.find(({ id }) => id === step.id) ?? fits.find((child) => !child.isTakenBack);
      if (!next) return { node, missing: path.slice(index) };
      node = next;
    }
    return { node, missing: [] };
  }
}
