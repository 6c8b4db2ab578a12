// Hangs a review on the viewer's tree: each flaw on its move, and the better line beside it.

import { listedFor } from "../tree/tree.js";

/** @import { MoveNode, TreeNode } from "../tree/nodes.js" */
/** @import { Tree } from "../tree/tree.js" */
/** @import { FlawedMove, JudgedMove } from "../types/review.js" */

/** @typedef {MoveNode & { judged: FlawedMove, better: MoveNode }} FlawedNode */

export const FLAWS = {
  inaccuracy: { sign: "?!", name: "Inaccuracy", plural: "Inaccuracies" },
  mistake: { sign: "?", name: "Mistake", plural: "Mistakes" },
  blunder: { sign: "??", name: "Blunder", plural: "Blunders" },
};

/**
 * The lines are only tried moves, so they become a member's own as soon as they write on them.
 * @param {Tree} tree
 * @param {JudgedMove[]} moves
 */
export function addFlaws(tree, moves) {
  for (const { flaw, ...move } of moves) {
    const node = tree.nodes.get(String(move.seq));
    if (!flaw || !node?.parent || node.judged) continue;
    node.judged = listedFor(node).listedFlaw = { ...move, flaw };
    let at = node.parent;
    for (const step of move.better) {
      const known = at.children.find((one) => !one.isTakenBack && one.move === step.move);
      const next = known ?? tree.try(at, step);
      if (!known) next.isAdvice = true;
      node.better ??= next;
      at = next;
    }
  }
}

/**
 * @param {TreeNode | undefined} node
 * @returns {node is FlawedNode}
 */
export const isFlawed = (node) => Boolean(node?.judged && node.better);

/**
 * @param {Tree} tree
 * @param {number} seat
 * @param {string[]} kinds
 */
export const flawed = (tree, seat, kinds) =>
  tree.mainLine.filter(isFlawed).filter(({ judged }) => judged.seat === seat && kinds.includes(judged.flaw));

/** @param {FlawedMove} move */
export const verdictOn = ({ flaw, better }) => `${FLAWS[flaw].name}. ${better[0].text} was better.`;
