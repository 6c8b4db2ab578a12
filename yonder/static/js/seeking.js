// Keeps the viewer's live seeks waiting while they are here, and takes them to the match of one that is paired.

import * as api from "./lib/api.js";
import { byId, findAll, findOne, html, requiredData } from "./lib/dom.js";
import { codeOf } from "./lib/http.js";
import { goIfFree } from "./lib/leaving.js";

const EVERY = 2000;
const bar = byId("seeking");
const waiting = () => findAll(bar, "[data-seek]", HTMLElement);
let isAsking = false;

/** A phone that hides the page may be asleep. At a desk, people wait in another tab. */
const isAway = () => document.hidden && matchMedia("(pointer: coarse)").matches;

/** @param {HTMLElement} row */
function drop(row) {
  row.remove();
  if (!bar.childElementCount) bar.remove();
}

/** @param {HTMLElement} row @param {string} match */
function showPaired(row, match) {
  const path = `/matches/${match}/`;
  if (location.pathname === path) return drop(row);
  delete row.dataset.seek;
  row.replaceChildren(
    html("p", { role: "alert" }, "You are paired. ", html("a", { href: path }, "Go to the game")),
  );
  goIfFree(path);
}

/** @param {HTMLElement} row */
async function ask(row) {
  try {
    const { match } = await api.getSeek(requiredData(row, "seek"));
    if (match) showPaired(row, match);
  } catch (error) {
    if (codeOf(error) !== "not_found") return; // the next time may get through
    delete row.dataset.seek;
    row.replaceChildren(findOne(row, "[data-ended]", HTMLTemplateElement).content);
  }
}

async function askAll() {
  if (isAsking || isAway()) return;
  isAsking = true;
  await Promise.allSettled(waiting().map(ask));
  isAsking = false;
}

/** In a hidden tab, Chromium slows an interval to once a minute, but not a timer that a reply has set. */
async function keepAsking() {
  await askAll();
  setTimeout(keepAsking, EVERY);
}

function stepAway() {
  for (const row of waiting()) api.leaveSeek(requiredData(row, "seek"));
}

// Without leaving the page, which may be a game against a bot. If it is too late, `ask` finds the match.
for (const row of waiting()) {
  findOne(row, "[data-cancels]", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    api.cancelSeek(requiredData(row, "seek")).then(
      () => drop(row),
      () => ask(row),
    );
  });
}

addEventListener("notices", askAll);
addEventListener("pageshow", askAll);
addEventListener("pagehide", stepAway);
document.addEventListener("visibilitychange", () => (isAway() ? stepAway() : document.hidden || askAll()));
keepAsking();
