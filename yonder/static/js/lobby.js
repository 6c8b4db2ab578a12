// Keeps the lists of the lobby and of people up to date while the page is in view.

import { findAll, findOne, maybeById, requiredData } from "./lib/dom.js";
import { localiseTimes } from "./lib/times.js";

const EVERY = 4000;
const STILL_FOR = 1000; // after a touch, so that no other button slides under the finger
const source = requiredData(findOne(document, "[data-refresh]", HTMLElement), "refresh");
let touchedAt = 0;

async function refresh() {
  if (document.hidden || !navigator.onLine) return;
  const response = await fetch(source).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => "") : "";
  if (Date.now() - touchedAt < STILL_FOR) return;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  localiseTimes(fresh);
  for (const { id } of findAll(document, "details[open][id]", HTMLElement))
    fresh.getElementById(id)?.setAttribute("open", "");
  const focused = document.activeElement?.id;
  for (const list of fresh.querySelectorAll("[data-refreshed]")) {
    const old = maybeById(list.id);
    if (old && !list.isEqualNode(old)) old.replaceWith(list);
  }
  if (focused) maybeById(focused)?.focus({ preventScroll: true });
}

setInterval(refresh, EVERY);
document.addEventListener("visibilitychange", refresh);
addEventListener("notices", refresh);
addEventListener("pointerdown", () => {
  touchedAt = Date.now();
});
