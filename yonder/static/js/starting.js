// Takes a player, from any page, to a live match of theirs that has started or resumed.

import "./lib/own-topic.js";
import { byId } from "./lib/dom.js";
import { call } from "./lib/http.js";
import { seenMatches } from "./lib/seen-matches.js";

// A match may start between leaving one page and loading the next.
const BETWEEN_PAGES = 2000;
const template = byId("starting-banner");
const banner = template.content.firstElementChild;
const since = Date.parse(template.dataset.loaded) - BETWEEN_PAGES;
let isLeaving = false;

/** Leaving would cost a live game, or words that have not been sent. */
const isBusy = () =>
  document.querySelector("[data-in-live-play]") ||
  (document.activeElement.matches("textarea") && document.activeElement.value);

async function check() {
  const reply = document.hidden ? null : await call("GET", "started-matches/").catch(() => null);
  if (!reply || isLeaving) return;
  const isHere = (match) => location.pathname === `/matches/${match}/`;
  const started = reply.results.find(({ match }) => !isHere(match) && !seenMatches().includes(match));
  if (!started) return banner.remove();
  if (!banner.isConnected) template.after(banner);
  const link = banner.querySelector("a");
  link.href = `/matches/${started.match}/`;
  if (Date.parse(started.at) >= since && !isBusy()) location.assign(link.href);
}

addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => {
    isLeaving = false; // a download, or a change of mind
  }, BETWEEN_PAGES);
});
for (const name of ["notices", "doubt"]) addEventListener(name, check);
