// Before a race: tells the club that the player is looking at the table, and counts down over the board.

import { byId, findOne, html, setText } from "../lib/dom.js";
import { distinctName, list } from "../table/wording.js";

/** @import { State } from "../types/match.js" */
/** @import { Connection } from "./connection.js" */

const TRY_AGAIN = 1000; // ms

export class RaceStart {
  #node = html("p", { id: "race-start", class: "card", role: "timer", hidden: true });
  /** @type {Set<number>} */
  #said = new Set();

  /**
   * @param {number[]} own
   * @param {Connection} connection
   */
  constructor(own, connection) {
    this.own = own;
    this.connection = connection;
  }

  /** @param {State} state */
  tick({ gathering, seats }) {
    this.#node.hidden = !gathering;
    if (!gathering) return;
    if (!this.#node.isConnected) findOne(byId("boards"), ".surface", HTMLElement).append(this.#node);
    const { awaited, ends } = gathering;
    if (!document.hidden) for (const seat of awaited) this.#sayReady(seat);
    const seconds = ends && Math.max(1, Math.ceil((Date.parse(ends) - this.connection.now) / 1000));
    const names = list.format(awaited.map((seat) => distinctName(seats, seat)));
    this.#node.classList.toggle("counting", Boolean(ends));
    setText(this.#node, seconds ? String(seconds) : `Waiting for ${names} to come to the table.`);
  }

  /** @param {number} seat */
  async #sayReady(seat) {
    if (!this.own.includes(seat) || this.#said.has(seat)) return;
    this.#said.add(seat);
    const reply = await this.connection.send({ type: "action", action: "ready", seat });
    if (reply.type === "error") setTimeout(() => this.#said.delete(seat), TRY_AGAIN);
  }
}
