// What is said about the position in view, and the moves that the board cannot take.

import { isSeat } from "../lib/actors.js";
import { byId, html, setText } from "../lib/dom.js";
import { outcomeDetail, outcomeHeadline } from "../table/wording.js";

/** @import { TableState } from "../table/table.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Actor } from "../types/match.js" */
/** @import { Position } from "../types/study.js" */

/** @type {[actor: Actor, draw: string, pick: string][]} */
const ASKS = [
  ["chance", "Draw at random", "Or pick"],
  ["referee", "Look it up", "Or rule"],
];

/** @param {number} ms */
function duration(ms) {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes} min ${Math.floor(ms / 1000) % 60} s`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ${minutes % 60} min`
    : `${Math.round(minutes / 1440)} days`;
}

/**
 * @param {TableState} state
 * @param {TreeNode} node
 * @param {string[]} sides
 */
export function showStatus(state, node, sides) {
  const movers = state.to_move.filter(isSeat).map((seat) => sides[seat]);
  const waits = state.to_move.includes("chance") ? "Chance is next" : "The referee is next";
  const toMove =
    movers.length > 2 ? "All play at once" : movers.length ? `${movers.join(" and ")} to move` : waits;
  const { outcome, retired } = state;
  const named = { retired, seats: state.seats.map((seat, n) => ({ ...seat, side: sides[n] })) };
  setText(byId("headline"), outcome ? outcomeHeadline(named, outcome, []) : toMove);
  const took = node.spent ? `${node.text} took ${duration(node.spent)}.` : "";
  setText(byId("about"), [took, outcome && outcomeDetail(named, outcome)].filter(Boolean).join(" "));
  setText(byId("spoken"), node.text ?? "The start");
}

/**
 * `onPlay(move, actor)` makes a move for chance or the referee, and `onSit(seat)` looks as another seat.
 * @param {Position} position
 * @param {string[]} sides
 * @param {{ onPlay: (move: string, actor: Actor) => void, onSit: (seat: number) => void }} handlers
 */
export function showPicks({ picks, to_move, seat }, sides, { onPlay, onSit }) {
  /**
   * @param {string} label
   * @param {() => void} onclick
   * @param {string} [className]
   */
  const button = (label, onclick, className) =>
    html("button", { type: "button", class: className, onclick }, label);
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const [actor, draw, pick] of ASKS) {
    const own = picks.filter((one) => one.actor === actor);
    const listed = own.filter(({ text }) => text);
    if (own.length > listed.length) parts.push(button(draw, () => onPlay("?", actor), "primary"));
    if (listed.length <= 2) {
      parts.push(...listed.map(({ move, text }) => button(text, () => onPlay(move, actor))));
    } else {
      const options = listed.map(({ move, text }) => html("option", { value: move }, text));
      const prompt = html("option", { value: "" }, `${pick}…`);
      const select = html("select", { "aria-label": `${pick} it` }, prompt, ...options);
      select.onchange = () => onPlay(select.value, actor);
      parts.push(select);
    }
  }
  const others = to_move.filter(isSeat).filter((mover) => mover !== seat);
  parts.push(...others.map((other) => button(`Play for ${sides[other]}`, () => onSit(other))));
  byId("picks").replaceChildren(...parts);
}
