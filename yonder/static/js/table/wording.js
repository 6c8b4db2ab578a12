// Players, clocks and outcomes in words.

import { knownAs } from "../lib/known-names.js";

/** @import { Outcome, Seat, State } from "../types/match.js" */

export const list = new Intl.ListFormat("en");

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {Seat} seat */
export function nameOf(seat) {
  if (seat.alias) return seat.alias;
  if (seat.bot) return `Bot (level ${seat.bot})`;
  if (seat.link) return "Kept for a friend";
  if (seat.open) return "Open seat";
  return seat.user ? knownAs(seat.user) : "Former member";
}

/**
 * @param {Pick<State, "seats">} state
 * @param {number[]} seats
 */
export const sides = (state, seats) => list.format(seats.map((seat) => state.seats[seat].side));

/**
 * A name that tells a seat from the others, as two bots' or one person's at one screen would not.
 * @param {Seat[]} seats
 * @param {number} number
 */
export function distinctName(seats, number) {
  const seat = seats[number];
  const isShared = seats.some((other) => other !== seat && nameOf(other) === nameOf(seat));
  if (!isShared) return seat.open ? seat.side : nameOf(seat);
  return seat.bot ? `${seat.side} (bot)` : seat.side;
}

/**
 * Fills in "{1}" and "{1}'s" in a text of the game's, for a viewer who holds the `own` seats.
 * @param {string} text
 * @param {Seat[]} seats
 * @param {number[]} own
 */
export function withNames(text, seats, own) {
  return text.replace(/\{(\d+)\}('s)?/g, (_, number, possessive = "", index = 0) => {
    const isViewer = own.length === 1 && own[0] === Number(number);
    return isViewer
      ? `${index ? "you" : "You"}${possessive && "r"}`
      : distinctName(seats, Number(number)) + possessive;
  });
}

/**
 * @param {Seat[]} seats
 * @param {number[]} numbers
 */
const names = (seats, numbers) => list.format(numbers.map((number) => distinctName(seats, number)));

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
    return sharing.length < ranks.length ? `Draw between ${names(state.seats, sharing)}` : "Draw";
  }
  if (own.length === 1 && winners.includes(own[0])) return "You won";
  if (own.length === 1 && state.seats.length === 2) return "You lost";
  return `${own.length === 1 ? "You lost to" : "Won by"} ${names(state.seats, winners)}`;
}

/**
 * @param {Seat[]} seats
 * @param {number[]} scores
 * @param {number[]} ranks
 */
function scoreLine(seats, scores, ranks) {
  if (seats.length === 1) return String(scores[0]);
  const inOrder = [...seats.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return inOrder.map((seat) => `${distinctName(seats, seat)} ${scores[seat]}`).join(", ");
}

/**
 * @param {Pick<State, "seats" | "retired">} state
 * @param {Outcome} outcome
 */
export function outcomeDetail({ seats, retired }, { reason, scores, ranks }) {
  const last = retired.at(-1);
  const leaver = last === undefined ? "" : distinctName(seats, last);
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
