// Asks the engine about a position, and points at its move on the board.

import { call } from "../api.js";

const POLL = 250;
const PATIENCE = 70_000;

export const percent = (share) => `${Math.round(100 * share)}%`;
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

function tapsFor(steps, move) {
  for (const [target, next] of Object.entries(steps)) {
    const rest = typeof next === "string" ? next === move && [] : tapsFor(next, move);
    if (rest) return [target, ...rest];
  }
  return null;
}

/** Arrows along the spots that one would tap to make the move. A word has none. */
export function marksFor(move, scene, surface, colour) {
  const spots = surface.boards.flatMap((board) => [...board.spots.values()]);
  const tapped = (tapsFor(scene.steps, move) ?? [])
    .map((target) => surface.spot(target) ?? spots.find((spot) => spot.target === target))
    .filter(Boolean);
  if (tapped.length === 1 || tapped.some(({ shape, after }) => after || shape === "card"))
    return tapped.filter(({ after }) => !after).map(({ id }) => ({ from: id, colour }));
  return tapped.slice(1).map(({ id }, index) => ({ from: tapped[index].id, to: id, colour }));
}
