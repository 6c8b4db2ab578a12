// "Next game", for as long as another match waits for the viewer's move.

import * as api from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";

const CHECK_EVERY = 20_000;

/** @param {string} id */
export function offerNextGame(id) {
  async function check() {
    const reply = document.hidden ? null : await api.getNextMatch(id).catch(() => null);
    if (!reply) return;
    byId("next-game").hidden = !reply.waiting;
    setText(byId("next-game"), `Next game (${reply.waiting})`);
  }
  setInterval(check, CHECK_EVERY);
  addEventListener("notices", check);
  document.addEventListener("visibilitychange", check);
}
