// What is said about the position in view, and the moves that the board cannot take.

import { byId, html, setText } from "../lib/dom.js";
import { detail, headline } from "../table/wording.js";

const ASKS = { chance: ["Draw at random", "Or pick"], referee: ["Look it up", "Or rule"] };

export function duration(ms) {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes} min ${Math.floor(ms / 1000) % 60} s`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ${minutes % 60} min`
    : `${Math.round(minutes / 1440)} days`;
}

export function showStanding(state, node, sides) {
  const movers = state.to_move.filter(Number.isInteger).map((seat) => sides[seat]);
  const waits = state.to_move.includes("chance") ? "Chance is next" : "The referee is next";
  const toMove =
    movers.length > 2 ? "All play at once" : movers.length ? `${movers.join(" and ")} to move` : waits;
  const named = {
    ...state,
    status: "finished",
    seats: state.seats.map((seat, n) => ({ ...seat, side: sides[n] })),
  };
  setText(byId("headline"), state.outcome ? headline(named, []) : toMove);
  const took = node.spent ? `${node.text} took ${duration(node.spent)}.` : "";
  setText(byId("about"), [took, state.outcome && detail(named, [])].filter(Boolean).join(" "));
  setText(byId("spoken"), node.text ?? "The start");
}

/** `onPlay(move, actor)` makes a move for chance or the referee, and `onSit(seat)` looks as another seat. */
export function showPicks({ picks, to_move, seat }, sides, { onPlay, onSit }) {
  const button = (label, onclick, className) =>
    html("button", { type: "button", class: className, onclick }, label);
  const parts = [];
  for (const [actor, [draw, pick]] of Object.entries(ASKS)) {
    const own = picks.filter((one) => one.actor === actor);
    const listed = own.filter(({ text }) => text);
    if (own.length > listed.length) parts.push(button(draw, () => onPlay("?", actor), "primary"));
    if (listed.length <= 2) {
      parts.push(...listed.map(({ move, text }) => button(text, () => onPlay(move, actor))));
    } else {
      const options = listed.map(({ move, text }) => html("option", { value: move }, text));
      const onchange = ({ target }) => onPlay(target.value, actor);
      parts.push(
        html(
          "select",
          { "aria-label": `${pick} it`, onchange },
          html("option", { value: "" }, `${pick}…`),
          ...options,
        ),
      );
    }
  }
  const others = to_move.filter((mover) => Number.isInteger(mover) && mover !== seat);
  parts.push(...others.map((other) => button(`Play for ${sides[other]}`, () => onSit(other))));
  byId("picks").replaceChildren(...parts);
}
