// The live matches that this browser has shown in play, so that no other tab calls the player to them.

const STORED = "seen-matches";
const MOST_KEPT = 20;

export const seenMatches = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

const store = (ids) => localStorage.setItem(STORED, JSON.stringify(ids.slice(0, MOST_KEPT)));

export function noteSeen(id) {
  if (!seenMatches().includes(id)) store([id, ...seenMatches()]);
}

export function forgetSeen(id) {
  store(seenMatches().filter((other) => other !== id));
}
