// Asks the engine about a position.

import { call } from "./http.js";

const POLL = 250;
const PATIENCE = 70_000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves with the answer. Throws an Error with the reason why there is none. */
export async function advice(route, question = {}) {
  const deadline = Date.now() + PATIENCE;
  let reply = await call("POST", route, question);
  while (reply.status === "running" && Date.now() < deadline) {
    await pause(POLL);
    reply = await call("GET", `advice/${reply.id}/`);
  }
  if (reply.status !== "done") throw new Error("The engine has no answer just now. Try again in a while.");
  return reply;
}
