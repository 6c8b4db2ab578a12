// The match page: frames come in, and each part of the page is drawn from the latest state.

import { Surface } from "../board/surface.js";
import { byId, setText } from "../dom.js";
import { call } from "./api.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Moves } from "./moves.js";
import { play } from "./sound.js";
import { Table } from "./table.js";
import * as words from "./words.js";

const setup = JSON.parse(byId("setup").textContent);
const { own } = setup;
const title = document.title;

let { state, rematch } = setup;
let lookingAt = null; // the seq of an earlier position that was asked for
let past = null; // its state, once that has come
let present = null; // the seats that are connected
let news = "";
let moveInFlight = false;

const surface = new Surface(byId("boards"), setup.art, { onMove: sendMove, onChange: showStanding });
const table = new Table(byId("boards"), surface, own[0] ?? 0);
const moves = new Moves(lookAt);
const controls = new Controls(own, { onAction: sendAction, onRematch: askForRematch });
const chat = new Chat(state.id, showProblem);
const connection = new Connection(state.id, setup.now - Date.now(), {
  onFrame: hear,
  onChange: connectionChanged,
});

function show() {
  const { scene } = past ?? state;
  surface.show(scene, connection.online && !past && !moveInFlight);
  table.show(state, scene, present);
  table.tick(state.clocks, connection.now);
  showControls();
  byId("typed").hidden = !own.length || state.status !== "playing";
  byId("boards").dataset.seq = (past ?? state).seq;
}

function showControls() {
  controls.show(
    state,
    Boolean(rematch),
    moves.line.findLast((move) => own.includes(move.actor) && !move.forced)?.actor,
  );
}

function showStanding() {
  const mine = words.isMyTurn(state, own);
  const prompt = past
    ? "This is an earlier position. Press » to return."
    : mine
      ? surface.prompt
      : words.detail(state);
  setText(byId("headline"), words.headline(state, own));
  setText(byId("prompt"), news && !past ? `${news} ${prompt}` : prompt);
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
  show();
}

function hear(frame) {
  if (frame.type === "event") {
    moves.hear(frame.event);
    if (connection.online) tell(frame.event);
  } else if (frame.type === "chat") {
    chat.add(frame.message);
  } else if (frame.type === "presence") {
    present = frame.seats;
    setText(byId("spectators"), frame.spectators ? `${frame.spectators} watching` : "");
    table.show(state, (past ?? state).scene, present);
  } else if (frame.type === "rematch") {
    rematch = frame.match;
    showControls();
  }
  if (frame.state) adopt(frame.state);
}

function tell(event) {
  news = words.news(state, event) ?? "";
  if (event.kind === "move") {
    showProblem("");
    setText(
      byId("spoken"),
      `${state.seats[event.actor]?.side ?? event.actor}: ${event.text ?? "a hidden move"}`,
    );
    play("move");
  } else if (event.kind === "start" || (event.kind === "offer" && !own.includes(event.actor))) {
    play("notice");
  }
}

function adopt(next) {
  if (next.outcome && !state.outcome) {
    play("end");
    chat.catchUp();
  }
  state = next;
  moves.mark();
  show();
  // Whoever holds several seats need not agree with themselves.
  for (const offer of state.offers.filter(({ seat }) => own.includes(seat))) {
    const seat = own.find((other) => !offer.agreed.includes(other) && !state.retired.includes(other));
    if (seat !== undefined) connection.send({ type: "action", action: "accept", offer: offer.seq, seat });
  }
}

async function lookAt(seq) {
  lookingAt = seq;
  try {
    const earlier = seq && (await call(state.id, `?at=${seq}`));
    if (lookingAt !== seq) return;
    past = earlier;
    show();
  } catch (error) {
    showProblem(error.message);
  }
}

/** Resolves with whether the move was played. */
async function sendMove(move) {
  showProblem("");
  moveInFlight = true;
  const reply = await connection.send({ type: "move", move, seq: state.seq, seat: state.seat });
  moveInFlight = false;
  if (reply.type === "error") showProblem(reply.detail);
  // After an ack, the state that follows it draws the board; drawing now would put the piece back.
  if (reply.type === "error" || reply.seq <= state.seq) show();
  return reply.type === "ack";
}

async function sendAction(fields) {
  showProblem("");
  const reply = await connection.send({ type: "action", ...fields });
  if (reply.type === "error") showProblem(reply.detail);
}

function askForRematch() {
  call(state.id, "rematch/", {}).then(
    ({ id }) => location.assign(`/matches/${id}/`),
    (error) => showProblem(error.message),
  );
}

byId("typed").onsubmit = async (event) => {
  event.preventDefault();
  const field = event.target.elements.move;
  if (await sendMove(field.value)) field.value = "";
};
byId("flip").onclick = () => table.flip();
byId("show-rules").onclick = () => byId("rules").showModal();
setInterval(() => table.tick(state.clocks, connection.now), 100);
show();
