// The head hash of a match, and whether its record verifies.

import { byId, setText } from "../lib/dom.js";
import { call, query } from "../lib/http.js";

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
