// "Next game", for as long as another match waits for the viewer's move.

import { byId, setText } from "../lib/dom.js";
import { call } from "../lib/http.js";

const CHECK_EVERY = 20_000;

export function offerNextGame(id) {
  async function check() {
    const reply = document.hidden ? null : await call("GET", `next-match/?after=${id}`).catch(() => null);
    if (!reply) return;
    byId("next-game").hidden = !reply.waiting;
    setText(byId("next-game"), `Next game (${reply.waiting})`);
  }
  setInterval(check, CHECK_EVERY);
  addEventListener("notices", check);
  document.addEventListener("visibilitychange", check);
}
