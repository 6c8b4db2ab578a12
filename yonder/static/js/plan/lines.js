// Lines of conditional moves: how they relate, and how they read.

import { html } from "../lib/dom.js";

/** @import { PlannedMove } from "../types/plan.js" */

/** @param {PlannedMove[]} line */
export const movesOf = (line) => line.map(({ move }) => move);

/**
 * @param {PlannedMove[]} line
 * @param {PlannedMove[]} start
 */
export const beginsWith = (line, start) => start.every(({ move }, index) => line[index]?.move === move);

/**
 * Whether two lines give the seat different moves in one position.
 * @param {PlannedMove[]} line
 * @param {PlannedMove[]} other
 * @param {number | null} seat
 */
export function contradicts(line, other, seat) {
  const fork = line.findIndex(({ move }, index) => other[index]?.move !== move);
  return other[fork]?.actor === seat;
}

/**
 * The line as a sentence, in which each move is a button that goes to it.
 * @param {PlannedMove[]} line
 * @param {number | null} seat
 * @param {(upToThere: PlannedMove[]) => void} onPick
 */
export function spelt(line, seat, onPick) {
  return line.flatMap(({ actor, text }, index) => {
    const button = html("button", { type: "button", class: actor === seat ? "own" : "" }, text);
    button.onclick = () => onPick(line.slice(0, index + 1));
    const word = actor === seat ? "I play" : index ? "then if" : "If";
    return actor === line[index - 1]?.actor ? [button] : [html("span", { class: "hint" }, word), button];
  });
}
