// The link to the page of conditional moves, which shows while the opponent is to move.

import * as api from "../lib/api.js";
import { maybeById, setText } from "../lib/dom.js";

/** @import { State } from "../types/match.js" */

let countedAt = 0;

/** @param {State} state */
export async function showPlanLink({ id, seq, seat, status, to_move }) {
  const link = maybeById("plan");
  if (!link) return;
  link.hidden = status !== "playing" || to_move.some((mover) => mover === seat);
  if (link.hidden || countedAt === seq) return;
  countedAt = seq;
  const plan = await api.getPlan(id).catch(() => null);
  const count = plan?.lines.length;
  if (countedAt === seq) setText(link, count ? `Conditional moves (${count})` : "Conditional moves");
}
