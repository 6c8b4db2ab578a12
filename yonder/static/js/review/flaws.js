// Hangs a review on the viewer's tree: each flaw on its move, and the better line beside it.

export const FLAWS = {
  inaccuracy: { sign: "?!", name: "Inaccuracy", plural: "Inaccuracies" },
  mistake: { sign: "?", name: "Mistake", plural: "Mistakes" },
  blunder: { sign: "??", name: "Blunder", plural: "Blunders" },
};

/** The lines are only tried moves, so they become a member's own as soon as they write on them. */
export function graft(tree, moves) {
  for (const judged of moves.filter(({ flaw }) => flaw)) {
    const node = tree.nodes.get(String(judged.seq));
    if (!node || node.judged) continue;
    // A claimed word is listed once, with its verdict.
    node.judged = (node.is_claim ? node.children[0] : node).listedFlaw = judged;
    let at = node.parent;
    for (const step of judged.better) {
      const known = at.children.find((one) => !one.isTakenBack && one.move === step.move);
      at = known ?? Object.assign(tree.try(at, step), { isAdvice: true });
      node.better ??= at;
    }
  }
}

export const flawed = (tree, seat, kinds) =>
  tree.mainLine.filter(({ judged }) => judged?.seat === seat && kinds.includes(judged.flaw));

export const verdictOn = ({ flaw, better }) => `${FLAWS[flaw].name}. ${better[0].text} was better.`;
