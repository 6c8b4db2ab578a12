// The live matches that this browser has shown in play, so that no other tab calls the player to them.

const STORED = "seen-matches";
const MOST_KEPT = 20;

/** @returns {string[]} */
export const seenMatches = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

/** @param {string[]} ids */
const store = (ids) => localStorage.setItem(STORED, JSON.stringify(ids.slice(0, MOST_KEPT)));

/** @param {string} id */
export function noteSeen(id) {
  if (!seenMatches().includes(id)) store([id, ...seenMatches()]);
}

/** @param {string} id */
export function forgetSeen(id) {
  store(seenMatches().filter((other) => other !== id));
}
