// The head hash of a match, and whether its record verifies.

import * as api from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";

/** @import { Reading } from "../types/study.js" */

/** @param {string} head */
export function showHead(head) {
  setText(byId("head"), head);
  setText(byId("short-head"), head.slice(0, 8));
}

/** @param {Reading} reading */
export async function checkRecord(reading) {
  const found = await api.verify(reading).catch(() => null);
  if (!found) return;
  const sound = found.imported ? "An import: not a record of this club" : "✓ The record verifies";
  setText(byId("verifies"), found.verifies ? sound : "✗ The record does not verify");
  setText(byId("verified"), found.detail);
  byId("seal").classList.toggle("problem", !found.verifies);
}
