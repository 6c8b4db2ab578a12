// Keeps the bell, the list of notices and the app's badge up to date, and tells the club what has been seen.

import "./lib/own-topic.js";
import * as api from "./lib/api.js";
import { byId, maybeById, setText } from "./lib/dom.js";
import { closeNotifications, isOffered, setBadge } from "./lib/push.js";
import { localiseTimes } from "./lib/times.js";

// A tab that was left open must not swallow the mail.
const IDLE_AFTER = 60_000;
const MOST_SHOWN = 99;
// Other pages show nothing that happened after they were loaded.
const isLive = Boolean(document.querySelector("#boards, #notices, [data-live]"));

let activeAt = Date.now();
let hasBeenSeen = false;
let queue = Promise.resolve();

const isAttentive = () => !document.hidden && Date.now() - activeAt < IDLE_AFTER;

/** What was new stays marked for as long as the list is open. */
async function refreshList() {
  const text = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("notices");
  if (!fresh || fresh.dataset.newest === byId("notices").dataset.newest) return;
  for (const { id } of byId("notices").querySelectorAll(".new"))
    fresh.querySelector(`#${id}`)?.classList.add("new");
  localiseTimes(fresh);
  byId("notices").replaceWith(fresh);
}

async function update() {
  if (maybeById("notices")) await refreshList();
  const sees = isAttentive() && (isLive || !hasBeenSeen);
  const seen = sees ? { path: location.pathname, up_to: maybeById("notices")?.dataset.newest } : {};
  const { unseen, turns } = await api.seeNotices(seen);
  hasBeenSeen ||= sees;
  setText(byId("bell-count"), unseen > MOST_SHOWN ? `${MOST_SHOWN}+` : String(unseen));
  byId("bell-count").hidden = !unseen;
  setBadge(turns);
  if (sees) await closeNotifications(maybeById("notices") ? undefined : location.pathname);
}

/** One at a time, so that an old count cannot overtake a new one. After a failure, the next check makes up. */
function check() {
  queue = queue.then(update).catch(() => {});
}

function noteActivity() {
  const wasAttentive = isAttentive();
  activeAt = Date.now();
  if (!wasAttentive && isAttentive()) check();
}

for (const name of ["pointermove", "pointerdown", "keydown"]) addEventListener(name, noteActivity);
for (const name of ["notices", "revalidate"]) addEventListener(name, check);
// A live match makes no news of each turn, and the badge is seen once the app is out of sight.
document.addEventListener("visibilitychange", () => document.hidden && check());

maybeById("push-offer")?.toggleAttribute("hidden", !isOffered());

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone !== byId("bell").dataset.zone) api.setBrowserZone(zone).catch(() => {});
