// The head hash of a match, and whether its record verifies.

import { call, query } from "./api.js";
import { byId, setText } from "./dom.js";

export function showHead(head) {
  setText(byId("head"), head);
  setText(byId("short-head"), head.slice(0, 8));
}

export async function checkRecord(match, chapter) {
  const found = await call("GET", `matches/${match}/verification/?${query({ chapter })}`).catch(() => null);
  if (!found) return;
  const sound = found.imported ? "An import: not a record of this club" : "✓ The record verifies";
  setText(byId("verifies"), found.verifies ? sound : "✗ The record does not verify");
  setText(byId("verified"), found.detail);
  byId("seal").classList.toggle("problem", !found.verifies);
}
