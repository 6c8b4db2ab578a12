// Words go to the club in the order that they were entered, and no more at once than it will check for one seat.
// So those that were typed without a connection all count when it is back.

/** @import { ReplyFrame } from "../types/match.js" */

const MOST_PENDING = 3; // as in games/core/claims.py

export class WordQueue {
  /** @type {(() => void)[]} */
  #waiting = [];
  #unanswered = 0;
  /** @type {number[]} */
  #unjudged = []; // the seq of each word that was taken
  #lastVerdict = 0;

  /**
   * @param {() => Promise<ReplyFrame>} submit
   * @returns {Promise<ReplyFrame>}
   */
  async send(submit) {
    await new Promise((resolve) => {
      this.#waiting.push(() => resolve(null));
      this.#release();
    });
    const reply = await submit();
    this.#unanswered -= 1;
    // After a reconnection, the verdict can come before the answer.
    if (reply.type === "ack" && reply.seq > this.#lastVerdict) this.#unjudged.push(reply.seq);
    this.#release();
    return reply;
  }

  /**
   * Call for each verdict on one of the viewer's words.
   * @param {number} seq
   */
  noteVerdict(seq) {
    this.#lastVerdict = Math.max(seq, this.#lastVerdict);
    if (this.#unjudged[0] < seq) this.#unjudged.shift();
    this.#release();
  }

  #release() {
    while (this.#waiting.length && this.#unanswered + this.#unjudged.length < MOST_PENDING) {
      this.#unanswered += 1;
      this.#waiting.shift()?.();
    }
  }
}
