// A match's moves and notes as the server sent them, and any moves that were only tried here.

const isSame = (one, other) => one.actor === other.actor && one.move === other.move;

export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** Where a note hangs to be at this node. */
export const placeOf = (node) => (node.note ? { parent: node.note.id, ply: node.ply } : { seq: node.seq });

/** Where a node is, as plain data that holds for any later tree: an event, and the moves from there. */
export function spotOf(node) {
  const steps = pathTo(node).filter((step) => step.note || step.isTrial);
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

/** How to ask for a node's position. */
export function lineOf(node) {
  const { steps } = spotOf(node);
  return { at: node.seq, moves: steps.map(({ move }) => move), actors: steps.map(({ actor }) => actor) };
}

/** What follows the # in a node's link. It names moves and not notes, so it outlasts any editing. */
export function addressOf(node) {
  const { at, moves, actors } = lineOf(node);
  return [at, ...moves.map((move, index) => `${actors[index]}:${encodeURIComponent(move)}`)].join("/");
}

export function readAddress(address) {
  const [id, ...parts] = address.split("/");
  const steps = parts.map((part) => {
    const [actor, move = ""] = part.split(":");
    return {
      actor: /^\d$/.test(actor) ? Number(actor) : actor,
      move: new URLSearchParams(`m=${move}`).get("m"),
    };
  });
  return { id, steps };
}

export class Tree {
  nodes = new Map();

  /** `boards` lists the seats at each board, as each board counts its own moves. */
  constructor(sent, boards) {
    Object.assign(this, { sent, boards, state: sent.state });
    this.notes = new Map(sent.notes.map((note) => [note.id, note]));
    const named = (ids) => ids.map((id) => this.notes.get(id));
    for (const { parent, note, ply, twins = [], comments, leads, ...fields } of sent.nodes) {
      // Several notes may have the same move. The viewer works on one that is theirs to arrange.
      const sources = (note ? [[note, ply], ...twins] : []).map(([id, ply]) => ({
        note: this.notes.get(id),
        ply,
      }));
      const source = sources.find((one) => one.note.may_arrange) ?? sources[0];
      const links = { ...source, sources, comments: named(comments), leads: named(leads) };
      this.#link(this.nodes.get(parent), { ...fields, ...links, isTakenBack: !fields.main && !note });
    }
    this.root = this.nodes.get("1");
    this.mainLine = [...this.nodes.values()].filter((node) => node.main);
    const seats = this.mainLine.map(({ actor }) => actor).filter(Number.isInteger);
    this.alternates = boards.flat().length === 2 && seats.every((seat, index) => seat !== seats[index - 1]);
    this.hasRows = !this.alternates && boards.length === 1; // a row for each turn
    // There is nothing to see before chance has set the game up.
    const begun = this.mainLine.findIndex((node) => node.parent && node.actor !== "chance");
    this.start = this.mainLine.at(begun < 0 ? -1 : begun - 1);
  }

  #link(parent, node) {
    Object.assign(node, { parent, children: [], seat: node.concerns ?? node.actor });
    node.counts = parent?.counts ?? this.boards.map(() => ({ number: this.sent.first_number, order: 0 }));
    const board = this.boards.findIndex((seats) => seats.includes(node.seat));
    if (board >= 0 && node.actor !== "chance") {
      const [order, before] = [this.boards[board].indexOf(node.seat), node.counts[board]];
      node.number = before.number + (order < before.order);
      node.counts = node.counts.with(board, { number: node.number, order });
    }
    parent?.children.push(node);
    this.nodes.set(node.id, node);
    return node;
  }

  childBy(node, step) {
    return node.children.find((child) => isSame(child, step));
  }

  /** A variation may repeat a move of the match. Its own links and spots mean the variation. */
  along(node, step) {
    return node.children.find((child) => child.note && isSame(child, step)) ?? this.childBy(node, step);
  }

  /** The last stored node on the way to a spot, and the moves from there that are not stored. */
  storedAt({ seq, steps }) {
    let node = this.nodes.get(String(seq));
    for (const [index, step] of steps.entries()) {
      const next =
        node.children.find((child) => child.note && isSame(child, step)) ??
        node.children.find((child) => child.main && isSame(child, step));
      if (!next) return { node, missing: steps.slice(index) };
      node = next;
    }
    return { node, missing: [] };
  }

  /** The node at a spot, with the moves that are not stored as tried ones. */
  tryAt(spot) {
    const { node, missing } = this.storedAt(spot);
    const triedFrom = (at, step) => at.children.find((child) => child.isTrial && isSame(child, step));
    return missing.reduce((at, step) => triedFrom(at, step) ?? this.try(at, step), node);
  }

  /** A move that is not stored. */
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

  /** This tree's node for one of an older tree, or the nearest before it, and the moves that are missing. */
  locate(old) {
    let node = this.root;
    const path = pathTo(old);
    for (const [index, step] of path.entries()) {
      const fits = node.children.filter((child) => isSame(child, step));
      const next = fits.find(({ id }) => id === step.id) ?? fits.find((child) => !child.isTakenBack);
      if (!next) return { node, missing: path.slice(index) };
      node = next;
    }
    return { node, missing: [] };
  }
}
