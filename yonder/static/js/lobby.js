// Keeps the lobby's lists up to date while the page is in view.

import { byId, maybeById, requiredData } from "./lib/dom.js";
import { localiseTimes } from "./lib/times.js";

const EVERY = 4000;
const source = requiredData(byId("my-tables"), "refresh");

async function refresh() {
  if (document.hidden || !navigator.onLine) return;
  const response = await fetch(source).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  localiseTimes(fresh);
  const focused = document.activeElement?.id;
  for (const list of [...fresh.body.children]) {
    if (!list.isEqualNode(byId(list.id))) byId(list.id).replaceWith(list);
  }
  if (focused) maybeById(focused)?.focus({ preventScroll: true });
}

setInterval(refresh, EVERY);
document.addEventListener("visibilitychange", refresh);
addEventListener("notices", refresh);
