// Putting pieces on and taking them off. Only the tools say what may stand where.

/** @import { Placed, Tool } from "../types/editor.js" */

/**
 * @param {Placed[]} pieces
 * @param {Placed} gone
 */
export const without = (pieces, [place, piece]) =>
  pieces.filter((one) => one[0] !== place || one[1] !== piece);

/**
 * @param {Placed[]} pieces
 * @param {Tool} tool
 * @param {string} place
 * @returns {Placed[]}
 */
export function withPiece(pieces, tool, place) {
  /** @param {Placed} placed */
  const givesWay = ([at, piece]) =>
    piece === tool.piece ? tool.is_single || at === place : at === place && !tool.shares;
  return [...pieces.filter((one) => !givesWay(one)), [place, tool.piece]];
}

/**
 * A second tap with the same tool takes the piece off again.
 * @param {Placed[]} pieces
 * @param {Tool} tool
 * @param {string} place
 */
export function toggled(pieces, tool, place) {
  const rest = without(pieces, [place, tool.piece]);
  return rest.length < pieces.length ? rest : withPiece(pieces, tool, place);
}
