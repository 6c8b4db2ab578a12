// The match page: frames come in, and each part of the page is drawn from the latest state.

import { Surface } from "../board/surface.js";
import { isAmong, isSeat } from "../lib/actors.js";
import * as api from "../lib/api.js";
import { byId, fieldOf, maybeById, setText } from "../lib/dom.js";
import { codeOf, messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { showSheets } from "../table/sheets.js";
import { Table } from "../table/table.js";
import { checkRecord, showHead } from "../table/verification.js";
import { Announcer } from "./announcer.js";
import { Chat } from "./chat.js";
import { Commands } from "./commands.js";
import { Confirmation } from "./confirmation.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Hint } from "./hint.js";
import { Moves } from "./moves.js";
import { offerNextGame } from "./next.js";
import { hasLiveClock } from "./pace.js";
import { showPlanLink } from "./plan-link.js";
import { RaceStart } from "./race-start.js";
import { RecapText } from "./recap.js";
import { offerShortcuts } from "./shortcuts.js";
import { showPresence, showStatus } from "./status.js";
import { Tips } from "./tips.js";
import { detail, isOver } from "./wording.js";

/** @import { Mode } from "../board/surface.js" */
/** @import { MatchSetup, ServerFrame, State } from "../types/match.js" */

const LOOK_AT_RESULT = 1500;
/** @type {MatchSetup} */
const setup = JSON.parse(byId("setup").textContent);
const { own } = setup;
const reading = { route: `matches/${setup.state.id}/`, chapter: null };
const isLive = hasLiveClock(setup.state);
const hasPremoves =
  isLive &&
  setup.state.seats.length === 2 &&
  own.length === 1 &&
  !setup.has_secrets &&
  !setup.rolls_each_turn;

let { state } = setup;
/** @type {number | null} */
let lookingAt = null; // the seq of an earlier position that was asked for
/** @type {State | null} */
let past = null; // its state, once that has come
/** @type {number[] | null} */
let present = null; // the seats that are connected
let hasMissedMoves = false; // whether any came hidden

/** @type {Surface} */
const surface = new Surface(byId("boards"), setup.art, {
  onMove: (move) => commands.enterMove(move),
  onSlip: (move) => commands.askWhyNot(move),
  onExcuse: showProblem,
  onWord: (move) => commands.sendWord(move),
  onChange: showPrompt,
});
const table = new Table(byId("boards"), surface, own[0] ?? 0);
const moves = new Moves(setup.art, lookAt);
const controls = new Controls(setup, { onAction: (request) => commands.sendAction(request) });
const confirmation = new Confirmation(own.length > 0 && !surface.wordInput, isLive);
const hint = maybeById("hint") && new Hint(surface, setup);
const chat = new Chat(setup);
const recap = new RecapText(surface, own);
const tips = new Tips(setup, surface);
const announcer = new Announcer(setup, surface.statusLine);
const connection = new Connection(state.id, setup.now - Date.now(), {
  onFrame: handleFrame,
  onChange: connectionChanged,
});
const raceStart = new RaceStart(own, connection);
const commands = new Commands(connection, confirmation, {
  getState: () => state,
  show,
  showStatus: showPrompt,
});

/** @returns {Mode} */
function mode() {
  if (past) return "look";
  if (commands.isMoving) return "hold";
  if (state.status !== "playing" || state.seat === null || state.retired.includes(state.seat)) return "look";
  // In a race, words are kept until the connection is back.
  if (!connection.online && !(surface.speller && connection.hasBeenOnline)) return "wait";
  if (state.legal_moves.length || (surface.wordInput && state.to_move.includes(state.seat))) return "move";
  return hasPremoves ? "premove" : "wait";
}

function show() {
  const { scene } = past ?? state;
  surface.show(scene, state.seat, mode(), (past ?? state).recap);
  recap.show(past ?? state);
  tips.show(state);
  table.show(state, scene, present);
  tick();
  showSheets(scene.sheets, state.seats);
  showControls();
  hint?.show(
    state,
    mode() === "move",
    moves.line.findLast((move) => isAmong(own, move.concerns ?? move.actor))?.seq,
  );
  byId("typed").hidden =
    Boolean(setup.art.speller) ||
    state.status !== "playing" ||
    own.every((seat) => state.retired.includes(seat));
  showHead(state.head);
  showPlanLink(state);
  showPresence(setup, state);
  byId("boards").dataset.seq = String((past ?? state).seq);
}

function tick() {
  table.tick(state, connection.now);
  raceStart.tick(state);
}

function showControls() {
  const mover = moves.line.findLast((move) => isAmong(own, move.actor) && !move.forced)?.actor;
  controls.show(state, isSeat(mover) ? mover : undefined);
}

function showPrompt() {
  const waits = state.status === "waiting" && controls.competition?.waiting;
  const now = confirmation.asking ? "Play this move?" : surface.prompt || waits || detail(state, own);
  const told = announcer.news && !state.outcome ? `${announcer.news} ${now}` : now;
  byId("step-back").hidden = mode() !== "move" || surface.entry.taps.length < 2;
  showStatus(setup, state, past ? "This is an earlier position. Press » to return." : told, connection.now);
}

function connectionChanged() {
  byId("offline").hidden = connection.online;
  if (connection.online) controls.checkRematch();
  if (connection.online) chat.catchUp();
  // A refused handshake gives no reason, but the API does.
  else api.getState(state.id, 1).catch((error) => codeOf(error) === "not_found" && location.reload());
  show();
}

/** @param {ServerFrame} frame */
function handleFrame(frame) {
  if (frame.type === "event") {
    moves.handleEvent(frame.event);
    if (frame.event.kind === "move" && frame.event.actor === "referee" && isAmong(own, frame.event.concerns))
      commands.words.noteVerdict(frame.event.seq);
    hasMissedMoves ||= frame.event.kind === "move" && frame.event.move === null;
    announcer.handleEvent(frame.event, state, connection.online);
    if (frame.event.kind === "takeback" || frame.event.kind === "rewind") surface.cancel();
  } else if (frame.type === "chat") {
    chat.add(frame.message);
  } else if (frame.type === "chat_removed") {
    chat.remove(frame.id);
  } else if (frame.type === "presence") {
    present = frame.seats;
    setText(byId("spectators"), frame.spectators ? `${frame.spectators} watching` : "");
    table.show(state, (past ?? state).scene, present);
  } else if (frame.type === "next" && own.includes(frame.seat)) {
    setTimeout(() => location.assign(`/matches/${frame.match}/`), LOOK_AT_RESULT);
  } else if (frame.type === "rematch") {
    controls.checkRematch();
  }
  if ("state" in frame && frame.state) adopt(frame.state);
}

/** @param {State} next */
function adopt(next) {
  if ((next.seat === null) !== (own.length === 0)) return location.reload(); // logged in or out elsewhere
  if (next.status !== "playing" || JSON.stringify(next.view) !== JSON.stringify(state.view))
    confirmation.close(false);
  announcer.handleState(state, next);
  if (next.outcome && !state.outcome) {
    checkRecord(reading);
    chat.catchUp();
  }
  state = next;
  show();
  if (hasMissedMoves && isOver(state)) {
    hasMissedMoves = false;
    connection.startOver();
  }
  moves.mark();
  commands.acceptOwnOffers(own);
}

/** @param {number | null} seq */
async function lookAt(seq) {
  lookingAt = seq;
  try {
    const earlier = seq ? await api.getState(state.id, seq) : null;
    if (lookingAt !== seq) return;
    past = earlier;
    show();
  } catch (error) {
    showProblem(messageOf(error));
  }
}

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  const field = fieldOf(byId("typed", HTMLFormElement), "move");
  if (commands.isMoving && !confirmation.asking) return;
  confirmation.close(false);
  moves.look(moves.line.length);
  if (await commands.sendMove(field.value)) field.value = "";
};
byId("step-back").onclick = () => surface.cancel(1);
byId("show-rules").onclick = () => byId("rules", HTMLDialogElement).showModal();
offerShortcuts();
setInterval(tick, 100);
if (maybeById("next-game")) offerNextGame(state.id);
byId("seal").ontoggle = () => checkRecord(reading);
checkRecord(reading);
document.addEventListener("visibilitychange", () => showPresence(setup, state));
show();
