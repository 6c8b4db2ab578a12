// The match's socket. It reconnects by itself, asks for the events that it missed, and sends again whatever
// was not answered. A key makes that safe.

import { newKey } from "../lib/http.js";

/** @import { ClientFrame, ReplyFrame, ServerFrame } from "../types/match.js" */

const PING_EVERY = 4000;
const LONGEST_WAIT = 3000;
const LONGEST_HANDSHAKE = 10_000;

export class Connection {
  online = false;
  hasBeenOnline = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #seq = 0;
  /** @type {Map<string | null, { frame: ClientFrame, resolve: (reply: ReplyFrame) => void }>} */
  #unanswered = new Map(); // by key
  #failures = 0;
  /** @type {number | undefined} */
  #retry;
  /** @type {number | null} */
  #pingedAt = null;

  /**
   * `skew` is how far the server's clock is ahead of this one.
   * @param {string} matchId
   * @param {number} skew
   * @param {{ onFrame: (frame: ServerFrame) => void, onChange: () => void }} handlers
   */
  constructor(matchId, skew, { onFrame, onChange }) {
    this.matchId = matchId;
    this.skew = skew;
    this.onFrame = onFrame;
    this.onChange = onChange;
    addEventListener("offline", () => this.#lost());
    addEventListener("online", () => this.#open());
    setInterval(() => this.#ping(), PING_EVERY);
    this.#open();
  }

  get now() {
    return Date.now() + this.skew;
  }

  /**
   * Resolves with the server's `ack` or `error`.
   * @param {ClientFrame} fields
   * @returns {Promise<ReplyFrame>}
   */
  send(fields) {
    const frame = { ...fields, key: newKey() };
    if (this.online) this.#socket?.send(JSON.stringify(frame));
    return new Promise((resolve) => this.#unanswered.set(frame.key, { frame, resolve }));
  }

  /** Asks for every event again. */
  startOver() {
    this.#seq = 0;
    this.#open();
  }

  #open() {
    this.#close();
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}/ws/matches/${this.matchId}/?after=${this.#seq}`);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lost();
    this.#retry = setTimeout(() => this.#lost(), LONGEST_HANDSHAKE);
    this.#socket.onopen = () => clearTimeout(this.#retry);
  }

  #close() {
    clearTimeout(this.#retry);
    this.online = false;
    this.#pingedAt = null;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#close();
    this.#failures += 1;
    const wait = Math.min(LONGEST_WAIT, 200 * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
    this.onChange();
  }

  /** A dead link often does not close. Silence since the last ping is how to tell. */
  #ping() {
    if (!this.online) return;
    if (this.#pingedAt !== null) return this.#lost();
    this.#pingedAt = Date.now();
    this.#socket?.send(JSON.stringify({ type: "ping" }));
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (frame.type === "state" && frame.state.seq < this.#seq) return location.reload(); // a backup was restored
    if (frame.type === "pong" && this.#pingedAt !== null)
      this.skew = frame.now - (this.#pingedAt + Date.now()) / 2;
    if (frame.type === "pong" || frame.type === "error") this.#pingedAt = null;
    if (frame.type === "event") {
      this.#seq = frame.event.seq;
      // Until the first pong, the skew is short by the time that the page took to load.
      this.skew = Math.max(this.skew, Date.parse(frame.event.at) - Date.now());
    }
    if (frame.type === "ack" || frame.type === "error") {
      this.#unanswered.get(frame.key)?.resolve(frame);
      this.#unanswered.delete(frame.key);
    }
    if (frame.type === "state") {
      this.online = this.hasBeenOnline = true;
      this.#failures = 0;
      for (const waiting of this.#unanswered.values()) this.#socket?.send(JSON.stringify(waiting.frame));
    }
    this.onFrame(frame);
    if (frame.type === "state") this.onChange();
  }
}
