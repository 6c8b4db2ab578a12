// The state of play in words. `own` lists the viewer's seats.

import { isSeat } from "../lib/actors.js";
import { timeText } from "../lib/times.js";
import {
  clockText,
  distinctName,
  list,
  nameOf,
  outcomeDetail,
  outcomeHeadline,
  sides,
} from "../table/wording.js";
import { hasLiveClock } from "./pace.js";

/** @import { LogEvent, Offer, State } from "../types/match.js" */

/** @param {State} state */
export const isOver = ({ status }) => ["finished", "aborted", "unfinished"].includes(status);

/**
 * @param {State} state
 * @param {number[]} own
 */
export function isMyTurn(state, own) {
  return own.some((seat) => state.to_move.includes(seat) && !state.retired.includes(seat));
}

/**
 * @param {State} state
 * @param {number[]} own
 * @param {boolean} isRace
 */
export function headline(state, own, isRace) {
  const solo = own.length === 1;
  if (state.status === "waiting") return "Waiting for players";
  if (state.status === "paused") return "Paused";
  if (state.gathering) return "Get ready";
  if (state.status === "aborted") return "Game aborted";
  if (state.status === "unfinished") return "No result";
  if (state.outcome) return outcomeHeadline(state, state.outcome, own);
  if (solo && state.retired.includes(own[0])) return "You have left";
  if (isRace && state.to_move.some(isSeat)) return own.length ? "Go!" : "All play at once";
  if (solo && isMyTurn(state, own)) return "Your turn";
  const movers = state.to_move.filter(isSeat);
  return movers.length ? `${sides(state, movers)} to move` : "One moment";
}

/**
 * The line under the headline, when no move is being entered.
 * @param {State} state
 * @param {number[]} own
 */
export function detail(state, own) {
  if (state.outcome) return outcomeDetail(state, state.outcome);
  if (state.status === "waiting") {
    const invited = state.seats.filter((seat) => seat.joined === false).map(nameOf);
    const who = invited.length
      ? `${list.format(invited)} will find your invitation in the lobby.`
      : "Send this link to a friend.";
    if (!own.length) return invited.length ? `Waiting for ${list.format(invited)}.` : "";
    return hasLiveClock(state) ? `${who} The clock starts as soon as all are seated.` : who;
  }
  if (state.gathering) return "The race starts with a countdown, once everyone is here.";
  if (state.to_move.join() === "referee") return "A word is being checked.";
  if (state.timer) return "";
  if (isMyTurn(state, own)) return state.legal_moves.length ? "" : "You have no legal move, so you wait.";
  if (state.status === "paused")
    return hasLiveClock(state) ? "It goes on once all have pressed Resume." : "Any player can resume.";
  const movers = state.to_move.filter(isSeat).map((seat) => distinctName(state.seats, seat));
  return movers.length ? `Waiting for ${list.format(movers)}.` : "";
}

/**
 * @param {State} state
 * @param {number[]} own
 * @param {number} now
 */
export function vacations(state, own, now) {
  const told = state.vacations
    .filter(({ until }) => Date.parse(until) > now)
    .map(({ seat, until }) => {
      const who = own.includes(seat) ? "You are" : `${nameOf(state.seats[seat])} is`;
      return `${who} on vacation until ${timeText(until, "soon")}.`;
    });
  return [...new Set(told)].join(" ");
}

const OFFERS = {
  draw: "offers a draw",
  takeback: "asks to take back their last move",
  pause: "asks for a pause",
  resume: "is back, and asks to resume",
};

/**
 * @param {State} state
 * @param {Offer} offer
 */
export function offerText(state, offer) {
  return `${nameOf(state.seats[offer.seat])} ${OFFERS[offer.kind]}.`;
}

/**
 * What is worth telling of an event that is not a move.
 * @param {State} state
 * @param {LogEvent} event
 */
export function eventText({ seats }, event) {
  const who = isSeat(event.actor) ? nameOf(seats[event.actor]) : "";
  const playGoesOn = seats.length > 2;
  switch (event.kind) {
    case "decline":
      return `${who} declined.`;
    case "resign":
      return playGoesOn ? `${who} resigned.` : "";
    case "flag":
      return playGoesOn ? `${seats[event.seat].side} ran out of time.` : "";
    case "no_show":
      return playGoesOn ? `${seats[event.seat].side} did not appear.` : "";
    case "add_time":
      return `The arbiter gave ${seats[event.seat].side} ${clockText(event.ms)} more.`;
    case "abort":
      return event.seat === undefined ? "" : `${nameOf(seats[event.seat])} made no first move in time.`;
    case "lapse":
      return "The request to resume was not answered in time.";
    case "vacation_end":
      return "The vacation is over.";
    case "takeback":
      return "The move was taken back.";
    case "rewind":
      return `The arbiter put the game back (“${event.reason}”).`;
    case "outage":
      return "The club was unreachable for a while. That time is back on the clock.";
    default:
      return "";
  }
}
