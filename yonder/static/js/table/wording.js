// Players, clocks and outcomes in words.

/** @import { Outcome, Seat, State } from "../types/match.js" */

export const list = new Intl.ListFormat("en");

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {Seat} seat */
export function nameOf(seat) {
  if (seat.alias) return seat.alias;
  if (seat.bot) return `Bot (level ${seat.bot})`;
  if (seat.link) return "Kept for a friend";
  return seat.open ? "Open seat" : (seat.user ?? "Former member");
}

/**
 * @param {Pick<State, "seats">} state
 * @param {number[]} seats
 */
export const sides = (state, seats) => list.format(seats.map((seat) => state.seats[seat].side));

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${["st", "nd", "rd"][rank - 1] ?? "th"}`;

/**
 * `own` lists the viewer's seats.
 * @param {Pick<State, "seats">} state
 * @param {Outcome} outcome
 * @param {number[]} own
 */
export function outcomeHeadline(state, { winners, ranks }, own) {
  if (state.seats.length === 1) return "Game over";
  if (!winners.length) {
    const sharing = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
    return sharing.length < ranks.length ? `Draw between ${sides(state, sharing)}` : "Draw";
  }
  return own.length === 1 && winners.includes(own[0]) ? "You win" : `Won by ${sides(state, winners)}`;
}

/**
 * @param {Seat[]} seats
 * @param {number[]} scores
 * @param {number[]} ranks
 */
function scoreLine(seats, scores, ranks) {
  if (seats.length <= 2) return scores.join("–");
  const inOrder = [...seats.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return inOrder.map((seat) => `${seats[seat].side} ${scores[seat]}`).join(", ");
}

/**
 * @param {Pick<State, "seats" | "retired">} state
 * @param {Outcome} outcome
 */
export function outcomeDetail({ seats, retired }, { reason, scores, ranks }) {
  const last = retired.at(-1);
  const leaver = last === undefined ? "" : nameOf(seats[last]);
  const told = {
    resignation: `${leaver} resigned`,
    time: `${leaver} ran out of time`,
    "no-show": `${leaver} did not appear`,
    adjudication: "By the arbiter's decision",
    agreement: "By agreement",
  }[reason];
  return `${told ?? capital(reason)}${scores ? `: ${scoreLine(seats, scores, ranks)}` : ""}.`;
}

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const left = Math.max(0, milliseconds);
  if (left < 10_000) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(left / 1000);
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds % 60)}` : `${minutes}:${two(seconds % 60)}`;
}
