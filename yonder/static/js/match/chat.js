import { byId, html } from "../lib/dom.js";
import { call } from "../lib/http.js";
import { reportButton } from "./report.js";

export class Chat {
  #messages = new Map(); // id → node
  #box = byId("messages");

  constructor(matchId, onProblem) {
    this.matchId = matchId;
    byId("say")?.addEventListener("submit", async (event) => {
      event.preventDefault();
      const field = event.target.elements.text;
      const text = field.value.trim();
      field.value = "";
      try {
        if (text) this.add(await call("POST", `matches/${matchId}/chat/`, { text }));
      } catch (error) {
        field.value ||= text;
        onProblem(error.message);
      }
    });
  }

  /** Fetches what was said while this page could not hear. */
  async catchUp() {
    const known = [...this.#messages.keys()];
    const history = await call("GET", `matches/${this.matchId}/chat/`).catch(() => null);
    if (!history) return;
    for (const id of known) if (!history.results.some((message) => message.id === id)) this.remove(id);
    for (const message of history.results) this.add(message);
  }

  remove(id) {
    this.#messages.get(id)?.remove();
    this.#messages.delete(id);
  }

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
