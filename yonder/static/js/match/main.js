// The match page: frames come in, and each part of the page is drawn from the latest state.

import { Surface } from "../board/surface.js";
import { byId, setText } from "../lib/dom.js";
import { call } from "../lib/http.js";
import { forgetSeen, noteSeen } from "../lib/seen-matches.js";
import { showSheets } from "../table/sheets.js";
import { Table } from "../table/table.js";
import { checkRecord, showHead } from "../table/verification.js";
import * as words from "../table/wording.js";
import { Chat } from "./chat.js";
import { Confirmation } from "./confirmation.js";
import { Connection } from "./connection.js";
import { Controls, seatToAnswer } from "./controls.js";
import { Hint } from "./hint.js";
import { Moves } from "./moves.js";
import { offerNextGame } from "./next.js";
import { play } from "./sound.js";

const LOOK_AT_RESULT = 1500;
const setup = JSON.parse(byId("setup").textContent);
const { own } = setup;
const title = document.title;
const isLive = Boolean(setup.state.clock?.initial);
const hasPremoves =
  isLive &&
  setup.state.seats.length === 2 &&
  own.length === 1 &&
  !setup.has_secrets &&
  !setup.rolls_each_turn;

let { state, rematch } = setup;
let lookingAt = null; // the seq of an earlier position that was asked for
let past = null; // its state, once that has come
let present = null; // the seats that are connected
let news = "";
let moveInFlight = false;
let hasMissedMoves = false; // whether any came hidden

const surface = new Surface(byId("boards"), setup.art, {
  onMove: enterMove,
  onSlip: askWhyNot,
  onExcuse: showProblem,
  onWord: async (move) => (await submit(move)).detail,
  onChange: showStanding,
});
const table = new Table(byId("boards"), surface, own[0] ?? 0);
const moves = new Moves(setup.art, lookAt);
const controls = new Controls(own, setup.event_path, { onAction: sendAction, onRematch: askForRematch });
const confirmation = new Confirmation(!isLive && own.length > 0 && !surface.writer);
const hint = byId("hint") && new Hint(surface, setup.colours);
const chat = new Chat(state.id, showProblem);
const connection = new Connection(state.id, setup.now - Date.now(), {
  onFrame: hear,
  onChange: connectionChanged,
});

function mode() {
  if (past) return "look";
  if (moveInFlight) return "hold";
  if (state.status !== "playing" || state.seat === null || state.retired.includes(state.seat)) return "look";
  if (!connection.online) return "wait";
  if (state.legal_moves.length || (surface.writer && state.to_move.includes(state.seat))) return "move";
  return hasPremoves ? "premove" : "wait";
}

function show() {
  const { scene } = past ?? state;
  surface.show(scene, state.seat, mode());
  table.show(state, scene, present);
  table.tick(state, connection.now);
  showSheets(scene.sheets);
  showControls();
  hint?.show(
    state,
    mode() === "move",
    moves.line.findLast((move) => own.includes(move.concerns ?? move.actor))?.seq,
  );
  byId("typed").hidden =
    Boolean(setup.art.speller) ||
    state.status !== "playing" ||
    own.every((seat) => state.retired.includes(seat));
  showHead(state.head);
  showPresence();
  byId("boards").dataset.seq = (past ?? state).seq;
}

/** Tells the rest of the page, and other tabs, that the player is at this table. */
function showPresence() {
  const isPlaying = state.status === "playing" && own.some((seat) => !state.retired.includes(seat));
  const isInLivePlay = isPlaying && (isLive || setup.is_race);
  byId("boards").toggleAttribute("data-in-live-play", isInLivePlay);
  if (isInLivePlay && !document.hidden) noteSeen(state.id);
  if (state.status === "paused") forgetSeen(state.id); // it may resume when they have left the page
}

function showControls() {
  controls.show(
    state,
    rematch,
    moves.line.findLast((move) => own.includes(move.actor) && !move.forced)?.actor,
  );
}

function showStanding() {
  const mine = words.isMyTurn(state, own);
  const waits = state.status === "waiting" && controls.event?.waiting;
  const now = confirmation.asking ? "Play this move?" : surface.prompt || waits || words.detail(state, own);
  const told = news && !state.outcome ? `${news} ${now}` : now;
  byId("step-back").hidden = mode() !== "move" || surface.entry.taps.length < 2;
  setText(byId("headline"), words.headline(state, own, setup.is_race));
  setText(byId("prompt"), past ? "This is an earlier position. Press » to return." : told);
  setText(byId("vacations"), words.vacations(state, own, connection.now));
  byId("headline").closest(".standing").classList.toggle("mine", mine);
  document.title = mine ? `● Your turn · ${title}` : title;
}

function showProblem(text) {
  byId("problem").hidden = !text;
  setText(byId("problem"), text);
}

function connectionChanged() {
  byId("offline").hidden = connection.online;
  if (connection.online) chat.catchUp();
  // A refused handshake gives no reason, but the API does.
  else
    call("GET", `matches/${state.id}/?at=1`).catch(
      (error) => error.cause === "not_found" && location.reload(),
    );
  show();
}

function hear(frame) {
  if (frame.type === "event") {
    moves.hear(frame.event);
    hasMissedMoves ||= frame.event.move === null;
    news = words.news(state, frame.event) || (outdatesNews(frame.event) ? "" : news);
    if (frame.event.kind === "takeback") surface.cancel();
    if (connection.online) tell(frame.event);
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
    rematch = "offered";
    showControls();
  }
  if (frame.state) adopt(frame.state);
}

/** At a larger table, others move too quickly for news to be read, so it stays until the viewer's own move. */
function outdatesNews({ kind, actor }) {
  if (kind === "offer" || kind === "resume") return true;
  const playing = own.filter((seat) => !state.retired.includes(seat));
  return kind === "move" && (state.seats.length <= 2 || !playing.length || playing.includes(actor));
}

function tell(event) {
  if (event.kind === "move" && !event.is_claim) {
    const side = state.seats[event.concerns ?? event.actor]?.side;
    showProblem("");
    setText(byId("spoken"), side ? `${side}: ${event.text}` : event.text);
    if (event.actor === "referee" && own.includes(event.concerns))
      surface.notice.say(event.why ?? event.text, event.why ? "bad" : "good");
    else if (event.actor === "referee" && side && !event.why && !setup.has_secrets)
      surface.notice.say(`${side}: ${event.text}`);
    play("move");
  } else if (
    ["start", "resume"].includes(event.kind) ||
    (event.kind === "offer" && !own.includes(event.actor))
  ) {
    play("notice");
  }
}

function adopt(next) {
  if ((next.seat === null) !== (own.length === 0)) return location.reload(); // logged in or out elsewhere
  if (next.status !== "playing" || JSON.stringify(next.view) !== JSON.stringify(state.view))
    confirmation.close(false);
  if (next.outcome && !state.outcome) {
    play("end");
    checkRecord(state.id);
    chat.catchUp();
  }
  if (next.scene.countdown?.urgent && !state.scene.countdown?.urgent) play("notice");
  state = next;
  show();
  if (hasMissedMoves && words.isOver(state)) {
    hasMissedMoves = false;
    connection.startOver();
  }
  moves.mark();
  // Whoever holds several seats need not agree with themselves.
  for (const offer of state.offers.filter(({ seat }) => own.includes(seat))) {
    const seat = seatToAnswer(state, offer, own);
    if (seat !== undefined) connection.send({ type: "action", action: "accept", offer: offer.seq, seat });
  }
}

async function lookAt(seq) {
  lookingAt = seq;
  try {
    const earlier = seq && (await call("GET", `matches/${state.id}/?at=${seq}`));
    if (lookingAt !== seq) return;
    past = earlier;
    show();
  } catch (error) {
    showProblem(error.message);
  }
}

async function enterMove(move) {
  moveInFlight = true;
  const confirmed = confirmation.ask();
  showStanding();
  if (await confirmed) return sendMove(move);
  moveInFlight = false;
  show();
}

function submit(move) {
  return connection.send({ type: "move", move, seq: state.seq, seat: state.seat });
}

/** Only the server knows why a move is illegal, so it is sent to be refused. */
async function askWhyNot(move) {
  if (state.legal_moves.includes(move)) return;
  showProblem((await submit(move)).detail ?? "");
}

/** Resolves with whether the move was played. */
async function sendMove(move) {
  showProblem("");
  moveInFlight = true;
  const reply = await submit(move);
  moveInFlight = false;
  if (reply.type === "error") showProblem(reply.detail);
  // After an ack, the state that follows it draws the board; drawing now would put the piece back.
  if (reply.type === "error" || reply.seq <= state.seq) show();
  return reply.type === "ack";
}

async function sendAction(fields) {
  showProblem("");
  const reply = await connection.send({ type: "action", ...fields, seq: state.seq });
  if (reply.type === "error") showProblem(reply.detail);
}

async function askForRematch() {
  try {
    const { id } = await call("POST", `matches/${state.id}/rematch/`, { only_accept: Boolean(rematch) });
    location.assign(`/matches/${id}/`);
  } catch (error) {
    if (error.cause === "no_offer") rematch = null;
    showProblem(error.message);
    showControls();
  }
}

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  const field = event.target.elements.move;
  if (moveInFlight && !confirmation.asking) return;
  confirmation.close(false);
  moves.look(moves.line.length);
  if (await sendMove(field.value)) field.value = "";
};
byId("step-back").onclick = () => surface.cancel(1);
byId("flip").hidden = setup.art.boards.every((board) => !board.angles.length);
byId("flip").onclick = () => table.flip();
byId("show-rules").onclick = () => byId("rules").showModal();
setInterval(() => table.tick(state, connection.now), 100);
if (byId("next-game")) offerNextGame(state.id);
byId("seal").ontoggle = () => checkRecord(state.id);
checkRecord(state.id);
document.addEventListener("visibilitychange", showPresence);
show();
