// Shows the pairings, the results and the standings in turn, a screenful at a time.

import { byId, findAll, findOne, requiredData } from "../lib/dom.js";

const EVERY = 10_000;
const [screen, pause] = [byId("screen"), byId("pause")];
let [at, page, timer, round] = [0, 0, 0, byId("event").dataset.round];

const lists = () => findAll(screen, "ol", HTMLElement).filter((list) => list.children.length);
const pages = () => Math.ceil(screen.scrollWidth / screen.clientWidth - 0.01);

function show() {
  const list = lists().at(at % (lists().length || 1));
  screen.dataset.shows = list?.id;
  page = Math.min(page, pages() - 1);
  screen.scrollLeft = page * screen.clientWidth;
  const part = pages() > 1 ? ` (${page + 1} of ${pages()})` : "";
  byId("showing").textContent = list ? requiredData(list, "title") + part : "Nobody has entered yet";
}

function wait() {
  clearTimeout(timer);
  if (pause.ariaPressed !== "true") timer = setTimeout(next, EVERY);
}

function next() {
  [at, page] = page + 1 < pages() ? [at, page + 1] : [at + 1, 0];
  show();
  wait();
}

// A new round's pairings are what everyone is waiting for.
new MutationObserver((changes) => {
  if (changes.every(({ target }) => target === byId("showing"))) return;
  if (round !== byId("event").dataset.round) {
    [at, page, round] = [0, 0, byId("event").dataset.round];
    wait();
  }
  show();
}).observe(findOne(document, "main", HTMLElement), { childList: true, subtree: true });
pause.onclick = () => {
  pause.ariaPressed = String(pause.ariaPressed !== "true");
  wait();
};
byId("next").onclick = next;
addEventListener("resize", show);
show();
wait();
