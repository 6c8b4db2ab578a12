// Says whose turn it is and what to do next, on the page and in its tab.

import { byId, setText } from "../lib/dom.js";
import { forgetSeen, noteSeen } from "../lib/seen-matches.js";
import { hasLiveClock } from "./pace.js";
import * as wording from "./wording.js";

/** @import { MatchSetup, State } from "../types/match.js" */

const title = document.title;

/**
 * `now` is by the server's clock.
 * @param {MatchSetup} setup
 * @param {State} state
 * @param {string} prompt
 * @param {number} now
 */
export function showStatus({ own, is_race }, state, prompt, now) {
  const isMyTurn = wording.isMyTurn(state, own);
  setText(byId("headline"), wording.headline(state, own, is_race));
  setText(byId("prompt"), prompt);
  setText(byId("vacations"), wording.vacations(state, own, now));
  byId("headline").closest(".standing")?.classList.toggle("mine", isMyTurn);
  document.title = isMyTurn ? `● Your turn · ${title}` : title;
}

/**
 * Tells the rest of the page, and other tabs, that the player is at this table.
 * @param {MatchSetup} setup
 * @param {State} state
 */
export function showPresence({ own, is_race }, state) {
  const isPlaying = state.status === "playing" && own.some((seat) => !state.retired.includes(seat));
  const isInLivePlay = isPlaying && (hasLiveClock(state) || is_race);
  byId("boards").toggleAttribute("data-in-live-play", isInLivePlay);
  const mayBeALesson = isPlaying && !state.clock;
  if ((isInLivePlay || mayBeALesson) && !document.hidden) noteSeen(state.id);
  if (state.status === "paused") forgetSeen(state.id); // it may resume when they have left the page
}
