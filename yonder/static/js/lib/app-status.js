// Says when the club cannot be reached, and replaces a page that was left open across an upgrade.

import { findOne, html, setChildren } from "./dom.js";
import { reloadIfFree, reloadNow } from "./reloading.js";

const LOOK_EVERY = 60_000;
const LOOK_AGAIN = 2000;
const LONGEST_WAIT = 10_000;
const BETWEEN_RELOADS = 30_000;
const ownBuild = findOne(document, "meta[name=build]", HTMLMetaElement).content;
const status = html("div", { id: "app-status", role: "status" });

let failures = 0;
let isLooking = false;
let isPutOff = false;
/** @type {number | undefined} */
let timer;

/** Null if the club does not answer. */
async function askForBuild() {
  if (!navigator.onLine) return null;
  try {
    const signal = AbortSignal.timeout(LONGEST_WAIT);
    const reply = await fetch("/static/build.txt", { cache: "no-store", signal });
    const text = await reply.text();
    return reply.ok && /^\w+$/.test(text) ? text : null; // a hotel's network answers with its own page
  } catch {
    return null;
  }
}

function sayOffline() {
  const text = navigator.onLine ? "The club cannot be reached." : "You are offline.";
  setChildren(status, [html("p", { class: "problem" }, text)]);
}

function putOff() {
  isPutOff = true;
  status.replaceChildren();
}

function sayUpgraded() {
  const reload = html("button", { type: "button", class: "primary", onclick: reloadNow }, "Reload");
  const later = html("button", { type: "button", onclick: putOff }, "Later");
  const banner = html("p", { class: "banner" }, "The club has been updated.", reload, later);
  setChildren(status, isPutOff ? [] : [banner]);
}

/** It pauses between reloads, or a page would never rest while a club's machines differ. */
function upgrade() {
  const hasJustReloaded = Date.now() - Number(sessionStorage.getItem("upgraded-at")) < BETWEEN_RELOADS;
  if (!hasJustReloaded && reloadIfFree()) sessionStorage.setItem("upgraded-at", String(Date.now()));
  else sayUpgraded();
}

async function look() {
  if (isLooking) return;
  isLooking = true;
  const build = await askForBuild();
  isLooking = false;
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || look(), build === ownBuild ? LOOK_EVERY : LOOK_AGAIN);
  if (!build) {
    failures += 1;
    if (failures > 1 || !navigator.onLine) sayOffline(); // one lost request is no news
    return;
  }
  const wasAway = failures > 0;
  failures = 0;
  if (build === ownBuild) status.replaceChildren();
  else upgrade();
  if (wasAway) dispatchEvent(new Event("revalidate"));
}

export function watchApp() {
  document.body.append(status);
  // A member's socket says "revalidate" when it is back, as it is after an upgrade.
  for (const name of ["online", "offline", "revalidate"]) addEventListener(name, look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  // A page that comes back from the history, or with a restored window, may be of any age.
  const [visit] = performance.getEntriesByType("navigation");
  const isFresh = visit instanceof PerformanceNavigationTiming && visit.type !== "back_forward";
  addEventListener("pageshow", ({ persisted }) => persisted && look());
  timer = setTimeout(look, isFresh && navigator.onLine ? LOOK_EVERY : 0);
}
