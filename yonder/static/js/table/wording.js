// The state of play in words. `own` lists the viewer's seats.

import { timeText } from "../lib/times.js";

const list = new Intl.ListFormat("en");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

export function nameOf(seat) {
  if (seat.alias) return seat.alias;
  if (seat.bot) return `Bot (level ${seat.bot})`;
  if (seat.link) return "Kept for a friend";
  return seat.open ? "Open seat" : (seat.user ?? "Former member");
}

const sides = (state, seats) => list.format(seats.map((seat) => state.seats[seat].side));

export const isOver = ({ status }) => ["finished", "aborted", "unfinished"].includes(status);

export function isMyTurn(state, own) {
  return own.some((seat) => state.to_move.includes(seat) && !state.retired.includes(seat));
}

export function headline(state, own, isRace) {
  const solo = own.length === 1;
  if (state.status === "waiting") return "Waiting for players";
  if (state.status === "paused") return "Paused";
  if (state.status === "aborted") return "Game aborted";
  if (state.status === "unfinished") return "No result";
  if (state.outcome) {
    const { winners, ranks } = state.outcome;
    if (state.seats.length === 1) return "Game over";
    if (!winners.length) {
      const sharing = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
      return sharing.length < ranks.length ? `Draw between ${sides(state, sharing)}` : "Draw";
    }
    return solo && winners.includes(own[0]) ? "You win" : `Won by ${sides(state, winners)}`;
  }
  if (solo && state.retired.includes(own[0])) return "You have left";
  if (isRace && state.to_move.some(Number.isInteger)) return own.length ? "Go!" : "All play at once";
  if (solo && isMyTurn(state, own)) return "Your turn";
  const movers = state.to_move.filter(Number.isInteger);
  return movers.length ? `${sides(state, movers)} to move` : "One moment";
}

export const ordinal = (rank) => `${rank}${["st", "nd", "rd"][rank - 1] ?? "th"}`;

function scoreLine({ seats, outcome: { scores, ranks } }) {
  if (seats.length <= 2) return scores.join("–");
  const inOrder = [...seats.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return inOrder.map((seat) => `${seats[seat].side} ${scores[seat]}`).join(", ");
}

/** The line under the headline, when no move is being entered. */
export function detail(state, own) {
  if (state.outcome) {
    const { reason, scores } = state.outcome;
    const leaver = state.retired.length ? nameOf(state.seats[state.retired.at(-1)]) : "";
    const told = {
      resignation: `${leaver} resigned`,
      time: `${leaver} ran out of time`,
      "no-show": `${leaver} did not appear`,
      adjudication: "By the arbiter's decision",
      agreement: "By agreement",
    };
    return `${told[reason] ?? capital(reason)}${scores ? `: ${scoreLine(state)}` : ""}.`;
  }
  if (state.status === "waiting") {
    const invited = state.seats.filter((seat) => seat.joined === false).map(nameOf);
    const who = invited.length
      ? `${list.format(invited)} will find your invitation in the lobby.`
      : "Send this link to a friend.";
    if (!own.length) return invited.length ? `Waiting for ${list.format(invited)}.` : "";
    return state.clock?.initial ? `${who} The clock starts as soon as all are seated.` : who;
  }
  if (state.to_move.join() === "referee") return "A word is being checked.";
  if (state.timer) return "";
  if (isMyTurn(state, own)) return state.legal_moves.length ? "" : "You have no legal move, so you wait.";
  if (state.status === "paused")
    return state.clock?.initial ? "It goes on once all have pressed Resume." : "Any player can resume.";
  const movers = state.to_move.filter(Number.isInteger).map((seat) => nameOf(state.seats[seat]));
  return movers.length ? `Waiting for ${list.format(movers)}.` : "";
}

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

export function offerText(state, offer) {
  return `${nameOf(state.seats[offer.seat])} ${OFFERS[offer.kind]}.`;
}

/** What is worth telling of an event that is not a move. */
export function news(state, event) {
  const who = Number.isInteger(event.actor) ? nameOf(state.seats[event.actor]) : "";
  return {
    decline: `${who} declined.`,
    resign: state.seats.length > 2 ? `${who} resigned.` : "",
    flag: state.seats.length > 2 ? `${state.seats[event.seat]?.side} ran out of time.` : "",
    no_show: state.seats.length > 2 ? `${state.seats[event.seat]?.side} did not appear.` : "",
    add_time: `The arbiter gave ${state.seats[event.seat]?.side} ${clockText(event.ms)} more.`,
    abort: "seat" in event ? `${nameOf(state.seats[event.seat])} made no first move in time.` : "",
    lapse: "The request to resume was not answered in time.",
    vacation_end: "The vacation is over.",
    takeback: "The move was taken back.",
    outage: "The club was unreachable for a while. That time is back on the clock.",
  }[event.kind];
}

export function clockText(milliseconds) {
  const left = Math.max(0, milliseconds);
  if (left < 10_000) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(left / 1000);
  const two = (number) => String(number).padStart(2, "0");
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds % 60)}` : `${minutes}:${two(seconds % 60)}`;
}
