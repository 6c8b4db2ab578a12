import * as api from "../lib/api.js";
import { byId, fieldOf, html, maybeById } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { reportButton } from "./report.js";

/** @import { ChatMessage } from "../types/match.js" */

export class Chat {
  /** @type {Map<number, HTMLElement>} */
  #messages = new Map(); // by id
  #box = byId("messages");

  /** @param {string} matchId */
  constructor(matchId) {
    this.matchId = matchId;
    maybeById("say")?.addEventListener("submit", async (event) => {
      event.preventDefault();
      const field = fieldOf(byId("say", HTMLFormElement), "text");
      const text = field.value.trim();
      field.value = "";
      try {
        if (text) this.add(await api.sendMessage(matchId, text));
      } catch (error) {
        field.value ||= text;
        showProblem(messageOf(error));
      }
    });
  }

  /** Fetches what was said while this page could not hear. */
  async catchUp() {
    const known = [...this.#messages.keys()];
    const history = await api.getChat(this.matchId).catch(() => null);
    if (!history) return;
    for (const id of known) if (!history.results.some((message) => message.id === id)) this.remove(id);
    for (const message of history.results) this.add(message);
  }

  /** @param {number} id */
  remove(id) {
    this.#messages.get(id)?.remove();
    this.#messages.delete(id);
  }

  /** @param {ChatMessage} message */
  add(message) {
    const { id, author, by_player, text } = message;
    if (this.#messages.has(id)) return;
    const node = html(
      "p",
      { class: by_player ? undefined : "spectator" },
      html("strong", {}, author),
      " ",
      html("bdi", {}, text),
      reportButton(this.matchId, message, () => this.catchUp()),
    );
    const following = Math.min(...[...this.#messages.keys()].filter((other) => other > id));
    this.#box.insertBefore(node, this.#messages.get(following) ?? null);
    this.#messages.set(id, node);
    this.#box.scrollTop = this.#box.scrollHeight;
  }
}
