// The page of conditional moves. The player makes both sides' moves on a board of their own, and saves the line.

import { Surface } from "../board/surface.js";
import * as api from "../lib/api.js";
import { byId, fieldOf, html, setText } from "../lib/dom.js";
import { codeOf, messageOf } from "../lib/http.js";
import { Connection } from "../match/connection.js";
import { showProblem } from "../table/problem.js";
import { Table } from "../table/table.js";
import { beginsWith, contradicts, movesOf, spelt } from "./lines.js";

/** @import { MatchSetup, State } from "../types/match.js" */
/** @import { Plan, PlannedMove } from "../types/plan.js" */
/** @import { Position } from "../types/study.js" */

/** @type {Pick<MatchSetup, "art" | "state" | "now">} */
const setup = JSON.parse(byId("setup").textContent);
const { id, seat } = setup.state;

let { state } = setup;
/** @type {Plan} */
let plan = { lines: [], described: [], seq: state.seq };
/** @type {PlannedMove[]} */
let draft = [];
/** @type {Position | null} */
let position = null; // after the draft
let news = "";
let work = Promise.resolve();

const surface = new Surface(byId("boards"), setup.art, {
  onMove: play,
  onSlip: play,
  onExcuse: showProblem,
  onWord: async () => undefined,
  onChange: showPrompt,
});
const table = new Table(byId("boards"), surface, seat ?? 0);

const isOn = () => state.status === "playing" || state.status === "paused";
const mayPlan = () => isOn() && !state.to_move.some((mover) => mover === seat);
const endsWithReply = () => draft.at(-1)?.actor === seat;
const isSaved = () => plan.described.some((line) => beginsWith(line, draft));
const contradicted = () => plan.described.filter((line) => contradicts(draft, line, seat));

/**
 * Changes are made one at a time, each on the result of the last.
 * @param {() => Promise<void>} change
 */
function inTurn(change) {
  work = work.then(async () => {
    try {
      await change();
    } catch (error) {
      showProblem(messageOf(error).replace(/^Move \d+, \S+: /, ""));
      if (codeOf(error) === "stale") plan = await api.getPlan(id).catch(() => plan);
    }
    show();
  });
}

/** @param {string[]} moves */
const positionAfter = (moves) =>
  api.getMatchPosition({ route: `matches/${id}/`, chapter: null }, { at: state.seq, moves, seat: seat ?? 0 });

/** @param {PlannedMove[]} line */
async function lookAt(line) {
  position = await positionAfter(movesOf(line));
  draft = line;
}

/** @param {() => PlannedMove[]} line */
function goTo(line) {
  inTurn(async () => {
    await lookAt(line());
    tell("");
  });
}

/** @param {string} text */
function tell(text) {
  news = text;
  showProblem("");
}

/**
 * @param {string} move
 * @param {() => void} [onPlayed]
 */
function play(move, onPlayed) {
  const from = draft;
  inTurn(async () => {
    if (draft !== from) return; // a second tap, on a board that has changed since
    position = await positionAfter([...movesOf(draft), move]);
    if (position.last) draft = [...draft, position.last];
    tell("");
    onPlayed?.();
  });
}

/** @param {PlannedMove[][]} lines */
async function store(lines) {
  plan = await api.setPlan(id, { lines: lines.map(movesOf), seq: state.seq, replaces: plan.lines });
}

function save() {
  inTurn(async () => {
    if (!endsWithReply() || isSaved()) return;
    await store([...plan.described.filter((line) => !contradicted().includes(line)), draft]);
    tell("Saved.");
  });
}

/** @param {PlannedMove[]} line */
function remove(line) {
  inTurn(async () => {
    await store(plan.described.filter((other) => !beginsWith(other, line)));
    tell("Removed.");
  });
}

/** @param {State} next */
function adopt(next) {
  inTurn(async () => {
    const hasMoved = next.to_move.length > 0 && JSON.stringify(next.view) !== JSON.stringify(state.view);
    state = next;
    if (hasMoved) {
      draft = [];
      tell("The game has moved on.");
    }
    plan = await api.getPlan(id);
    await lookAt(draft);
  });
}

function nextStep() {
  if (!isOn()) return "This game is not in play, so there is nothing to plan.";
  if (!mayPlan()) return "It is your turn. Make your move in the game, and then plan your replies.";
  if (surface.entry.taps.length) return surface.prompt;
  if (!draft.length) return "Make the move that you expect from your opponent.";
  if (!endsWithReply() && position?.outcome) return "That ends the game, so you have no reply to plan.";
  if (!endsWithReply())
    return position?.seat === seat ? "Now make your reply." : "Your opponent moves again.";
  if (isSaved()) return "Go on with this line, or start a new one.";
  const lost = contradicted().length;
  return `Save this line, or go on with it.${lost ? ` It replaces ${lost} with another reply.` : ""}`;
}

function showPrompt() {
  setText(byId("prompt"), `${news} ${nextStep()}`.trim());
}

/** @param {PlannedMove[]} line */
function savedLine(line) {
  const label = `Remove the line ${line.map(({ text }) => text).join(", ")}`;
  const button = html("button", { type: "button", "aria-label": label }, "Remove");
  button.onclick = () => remove(line);
  return html(
    "li",
    {},
    html("span", { class: "line" }, ...spelt(line, seat, (part) => goTo(() => part))),
    button,
  );
}

function show() {
  const { scene, to_move, legal_moves, seat: mover } = position ?? state;
  surface.show(scene, mover, position && mayPlan() && legal_moves.length ? "move" : "look");
  table.show({ ...state, seat: mover, to_move }, scene, null);
  table.tick({ scene, clocks: null, timer: null }, 0);
  byId("drafting").hidden = !mayPlan();
  byId("draft").replaceChildren(...spelt(draft, seat, (part) => goTo(() => part)));
  byId("save-line", HTMLButtonElement).disabled = !endsWithReply() || isSaved();
  for (const name of ["undo", "new-line"]) byId(name, HTMLButtonElement).disabled = !draft.length;
  const none = html("li", { class: "hint" }, "None yet.");
  byId("lines").replaceChildren(...(plan.lines.length ? plan.described.map(savedLine) : [none]));
  showPrompt();
  byId("boards").dataset.line = position ? movesOf(draft).join(" ") : "?";
}

byId("save-line").onclick = save;
byId("undo").onclick = () => goTo(() => draft.slice(0, -1));
byId("new-line").onclick = () => goTo(() => []);
byId("typed").onsubmit = (event) => {
  event.preventDefault();
  const form = byId("typed", HTMLFormElement);
  play(fieldOf(form, "move").value, () => form.reset());
};
addEventListener("beforeunload", (event) => {
  if (mayPlan() && endsWithReply() && !isSaved()) event.preventDefault();
});
addEventListener("beforereload", (event) => {
  if (draft.length && !isSaved()) event.preventDefault();
});
new Connection(id, setup.now - Date.now(), {
  onFrame: (frame) => "state" in frame && frame.state && adopt(frame.state),
  onChange: () => undefined,
});
show();
