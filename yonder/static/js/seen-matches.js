// The live matches that this browser has shown in play, so that no other tab calls the player to them.

const STORED = "seen-matches";
const MOST_KEPT = 20;

export const seenMatches = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

export function noteSeen(id) {
  const seen = seenMatches();
  if (!seen.includes(id)) localStorage.setItem(STORED, JSON.stringify([id, ...seen].slice(0, MOST_KEPT)));
}
