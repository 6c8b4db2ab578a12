// Takes a player, from any page, to a live match of theirs that has started or resumed.

import "./lib/own-topic.js";
import * as api from "./lib/api.js";
import { byId, findOne, requiredData } from "./lib/dom.js";
import { goIfFree } from "./lib/leaving.js";
import { seenMatches } from "./lib/seen-matches.js";

// A match may start between leaving one page and loading the next.
const BETWEEN_PAGES = 2000;
const template = byId("starting-banner", HTMLTemplateElement);
const banner = findOne(template.content, "#starting", HTMLElement);
const since = Date.parse(requiredData(template, "loaded")) - BETWEEN_PAGES;
let isLeaving = false;

async function check() {
  const reply = document.hidden ? null : await api.getStartedMatches().catch(() => null);
  if (!reply || isLeaving) return;
  /** @param {string} match */
  const isHere = (match) => location.pathname === `/matches/${match}/`;
  const started = reply.results.find(({ match }) => !isHere(match) && !seenMatches().includes(match));
  if (!started) return banner.remove();
  if (!banner.isConnected) template.after(banner);
  const link = findOne(banner, "a", HTMLAnchorElement);
  link.href = `/matches/${started.match}/`;
  if (Date.parse(started.at) >= since) goIfFree(link.href);
}

addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => {
    isLeaving = false; // a download, or a change of mind
  }, BETWEEN_PAGES);
});
for (const name of ["notices", "revalidate"]) addEventListener(name, check);
