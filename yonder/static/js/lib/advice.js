// Waits for the engine's answer about a position.

import * as api from "./api.js";

/** @import { AdviceJob } from "../types/review.js" */

const POLL = 250;
const TIMEOUT = 70_000;

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Resolves with the answer to a question. Throws an Error with the reason why there is none.
 * @param {Promise<AdviceJob>} asked
 */
export async function awaitAdvice(asked) {
  const deadline = Date.now() + TIMEOUT;
  let reply = await asked;
  while (reply.status === "running" && Date.now() < deadline) {
    await pause(POLL);
    reply = await api.getAdvice(reply.id);
  }
  if (reply.status !== "done") throw new Error("The engine has no answer just now. Try again in a while.");
  return reply;
}
