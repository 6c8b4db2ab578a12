// Sends the player's moves and actions, and shows why any is refused.

import { showProblem } from "../table/problem.js";
import { seatToAnswer } from "./controls.js";
import { WordQueue } from "./word-queue.js";

/** @import { ActionRequest, ReplyFrame, State } from "../types/match.js" */
/** @import { Confirmation } from "./confirmation.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} CommandsPage
 * @property {() => State} getState
 * @property {() => void} show draws the whole page
 * @property {() => void} showStatus
 */

/** @param {ReplyFrame} reply */
const refusalIn = (reply) => (reply.type === "error" ? reply.detail : undefined);

export class Commands {
  /** Whether a move waits to be confirmed or answered. */
  isMoving = false;
  words = new WordQueue();

  /**
   * @param {Connection} connection
   * @param {Confirmation} confirmation
   * @param {CommandsPage} page
   */
  constructor(connection, confirmation, page) {
    this.connection = connection;
    this.confirmation = confirmation;
    this.page = page;
  }

  /** @param {string} move */
  #submit(move) {
    const { seq, seat } = this.page.getState();
    return this.connection.send({ type: "move", move, seq, seat });
  }

  /**
   * For a move from the board, which the player may want to confirm.
   * @param {string} move
   */
  async enterMove(move) {
    this.isMoving = true;
    const confirmed = this.confirmation.ask();
    this.page.showStatus();
    if (await confirmed) {
      await this.sendMove(move);
    } else {
      this.isMoving = false;
      this.page.show();
    }
  }

  /**
   * Resolves with whether the move was played.
   * @param {string} move
   */
  async sendMove(move) {
    showProblem("");
    this.isMoving = true;
    const reply = await this.#submit(move);
    this.isMoving = false;
    if (reply.type === "error") showProblem(reply.detail);
    // After an ack, the state that follows it draws the board; drawing now would put the piece back.
    if (reply.type === "error" || reply.seq <= this.page.getState().seq) this.page.show();
    return reply.type === "ack";
  }

  /**
   * Resolves with the reason, if it is refused.
   * @param {string} move
   */
  async sendWord(move) {
    return refusalIn(await this.words.send(() => this.#submit(move)));
  }

  /**
   * Only the server knows why a move is illegal, so it is sent to be refused.
   * @param {string} move
   */
  async askWhyNot(move) {
    if (this.page.getState().legal_moves.includes(move)) return;
    showProblem(refusalIn(await this.#submit(move)) ?? "");
  }

  /** @param {ActionRequest} request */
  async sendAction(request) {
    showProblem("");
    const reply = await this.connection.send({ type: "action", ...request, seq: this.page.getState().seq });
    if (reply.type === "error") showProblem(reply.detail);
  }

  /**
   * Whoever holds several seats need not agree with themselves.
   * @param {number[]} own
   */
  acceptOwnOffers(own) {
    const state = this.page.getState();
    for (const offer of state.offers.filter(({ seat }) => own.includes(seat))) {
      const seat = seatToAnswer(state, offer, own);
      if (seat !== undefined)
        this.connection.send({ type: "action", action: "accept", offer: offer.seq, seat });
    }
  }
}
