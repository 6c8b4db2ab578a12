// The pages that search for mistakes: the search's progress, and picking among its proposals.

import * as api from "./lib/api.js";
import { byId, findAll, findOne, maybeById, requiredData, setText } from "./lib/dom.js";

const POLL_EVERY = 2000;
const ticks = findAll(document, "[name=proposals]", HTMLInputElement);

/** @param {HTMLElement} box */
async function follow(box) {
  const search = await api.getMistakeSearch(requiredData(box, "route")).catch(() => null);
  if (search) {
    const { status, progress, searched, games, found } = search;
    const isOver = status !== "running";
    // Whoever has begun to pick keeps their ticks.
    if (isOver && !ticks.some((tick) => tick.checked)) return location.replace(location.href);
    findOne(box, "progress", HTMLProgressElement).value = progress;
    setText(byId("search-news"), `Searched ${searched} of ${games} ${games === 1 ? "game" : "games"}.`);
    byId("search-more").hidden = !isOver && found === Number(box.dataset.found);
    if (isOver) return undefined;
  }
  return void setTimeout(follow, POLL_EVERY, box);
}

function countTicks() {
  const count = ticks.filter((tick) => tick.checked).length;
  setText(byId("ticked"), `${count} ticked`);
  setText(byId("tick-all"), count === ticks.length ? "Untick all" : "Tick all");
}

if (maybeById("searching")) setTimeout(follow, POLL_EVERY, byId("searching"));
if (ticks.length) {
  byId("proposals").onchange = countTicks;
  byId("tick-all").onclick = () => {
    const checked = !ticks.every((tick) => tick.checked);
    for (const tick of ticks) tick.checked = checked;
    countTicks();
  };
  countTicks();
}
