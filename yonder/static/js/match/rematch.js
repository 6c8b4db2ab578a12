// A rematch is a new match that waits for its players. They stay at this table, and follow it from here.

import * as api from "../lib/api.js";
import { codeOf, messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { list, nameOf } from "../table/wording.js";

/** @import { ServerFrame, State } from "../types/match.js" */

const RETRY_AFTER = 3000;

/** @param {State} state */
const hasJoined = ({ seats, seat }) => seat !== null && seats[seat].joined !== false;

export class Rematch {
  /** @type {State | null} */
  #next = null; // the new match, unless it was called off
  /** @type {WebSocket | null} */
  #socket = null;
  #calledOff = ""; // by whom, in words

  /**
   * @param {string} matchId the match that is over
   * @param {() => void} onChange
   */
  constructor(matchId, onChange) {
    this.matchId = matchId;
    this.onChange = onChange;
  }

  /** @returns {"none" | "asked" | "offered" | "started"} */
  get stage() {
    if (!this.#next) return "none";
    if (this.#next.status !== "waiting") return "started";
    return hasJoined(this.#next) ? "asked" : "offered";
  }

  get path() {
    return `/matches/${this.#next?.id}/`;
  }

  /** How it stands, in a sentence. */
  get text() {
    if (!this.#next || this.stage === "started") return this.#calledOff;
    const people = this.#next.seats.filter((seat) => !seat.bot);
    /** @param {boolean} joined */
    const names = (joined) => [
      ...new Set(people.filter((seat) => Boolean(seat.joined) === joined).map(nameOf)),
    ];
    if (this.stage === "asked") return `You asked for a rematch. Waiting for ${list.format(names(false))}.`;
    return `${list.format(names(true))} ${names(true).length > 1 ? "offer" : "offers"} a rematch.`;
  }

  /** Asks which rematch there is. After a failure, the page's next connection asks again. */
  async catchUp() {
    const reply = await api.getRematch(this.matchId).catch(() => null);
    if (reply?.match) this.#follow(reply.match);
    else if (reply && this.#socket?.readyState !== WebSocket.OPEN) this.#adopt(null);
  }

  /** Offers one, or accepts the one that is offered. */
  async agree() {
    showProblem("");
    try {
      const next = await api.rematch(this.matchId, this.stage === "offered");
      if (next.status !== "waiting") return location.assign(`/matches/${next.id}/`);
      this.#adopt(next);
      this.#follow(next.id);
    } catch (error) {
      showProblem(messageOf(error));
      if (codeOf(error) === "no_offer") this.#adopt(null);
    }
  }

  /** Declines or cancels. The socket brings the result. */
  async callOff() {
    showProblem("");
    try {
      if (this.#next) await api.abort(this.#next.id, this.#next.seq);
    } catch (error) {
      if (codeOf(error) !== "not_in_play") showProblem(messageOf(error));
    }
  }

  /** @param {string} id */
  #follow(id) {
    this.#stopFollowing();
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/matches/${id}/`);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => setTimeout(() => this.catchUp(), RETRY_AFTER);
  }

  #stopFollowing() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (!("state" in frame) || !frame.state) return;
    const { state } = frame;
    if (state.status !== "waiting") this.#stopFollowing();
    if (state.status === "aborted") {
      const by = frame.type === "event" ? frame.event.actor : null;
      const other = typeof by === "number" && by !== state.seat ? state.seats[by] : null;
      const verb = other?.joined ? "cancelled" : "declined";
      return this.#adopt(null, other ? `${nameOf(other)} ${verb} the rematch.` : "");
    }
    // Whoever opens this page after the rematch has started has come to see the old game.
    const hasJustStarted = state.status === "playing" && this.#next?.status === "waiting";
    if (hasJustStarted) location.assign(`/matches/${state.id}/`);
    this.#adopt(state);
  }

  /** @param {State | null} next */
  #adopt(next, calledOff = "") {
    [this.#next, this.#calledOff] = [next, calledOff];
    this.onChange();
  }
}
