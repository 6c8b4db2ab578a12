// The pages of tournaments, leagues and lessons keep themselves up to date, and take a player to each new game.

import { byId, dataOf, isField, maybeById } from "./dom.js";
import { isChanged } from "./forms.js";
import { localiseFields, localiseTimes } from "./times.js";
import { followTopic } from "./topics.js";

const AT_MOST_EVERY = 1000;
const POLL_EVERY = 2000;
let [isRefreshing, isStale] = [false, false];

/**
 * What someone is filling in, or is being told about, is left alone.
 * @param {HTMLElement} part
 */
function isInUse(part) {
  const fields = [...part.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(isField);
  return (
    fields.some((field) => field === document.activeElement || isChanged(field)) ||
    part.querySelector("form > .problem, [inert]")
  );
}

/**
 * @param {Document} page
 * @param {number} askedAt a part whose data-saved-at is later is newer than the page
 */
async function show(page, askedAt) {
  const { match } = dataOf(page.getElementById("event"));
  if (match && match !== byId("event").dataset.match && page.querySelector(".own"))
    return location.assign(`/matches/${match}/`);
  localiseTimes(page);
  localiseFields(page);
  // So that no board on the wall goes blank while its next picture comes.
  await Promise.allSettled(
    [...page.images].map((image) => Object.assign(new Image(), { src: image.getAttribute("src") }).decode()),
  );
  for (const part of page.querySelectorAll("[data-live]")) {
    const old = maybeById(part.id);
    if (Number(old?.dataset.savedAt) > askedAt) isStale = true;
    else if (old && !old.isEqualNode(part) && !isInUse(old)) old.replaceWith(part);
  }
}

async function refresh() {
  isStale = true;
  if (isRefreshing) return;
  for (isRefreshing = true; isStale; await new Promise((resolve) => setTimeout(resolve, AT_MOST_EVERY))) {
    isStale = false;
    const askedAt = performance.now();
    const text = await fetch(location.href).then(
      (reply) => (reply.ok ? reply.text() : ""),
      () => "",
    );
    const page = new DOMParser().parseFromString(text, "text/html");
    if (page.getElementById("event")) await show(page, askedAt);
  }
  isRefreshing = false;
}

if (maybeById("event") && !maybeById("settings")) {
  const { topic } = byId("event").dataset;
  if (topic) followTopic(topic, { onFrame: refresh, onRevalidate: refresh });
  // Moves and seats make no news here. Whoever waits at a board must not miss its start, even in another tab.
  const polls = () => document.querySelector(document.hidden ? "[data-polls]" : "[data-polls], #wall");
  setInterval(() => polls() && refresh(), POLL_EVERY);
}
