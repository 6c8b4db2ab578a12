import * as api from "../lib/api.js";
import { byId, fieldOf, html, maybeById } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { knownAs } from "../lib/known-names.js";
import { showProblem } from "../table/problem.js";
import { reportButton } from "./report.js";
import { showUnread, watchView } from "./shortcuts.js";

/** @import { ChatMessage, MatchSetup } from "../types/match.js" */

// For each of the last few matches, the id of the last message that this browser has shown.
const READ = "chat-read";
const MATCHES_REMEMBERED = 100;

/** @returns {Record<string, number>} */
const readMarks = () => JSON.parse(localStorage.getItem(READ) ?? "{}");

export class Chat {
  /** @type {Map<number, HTMLElement>} */
  #messages = new Map(); // by id
  #box = byId("messages");
  #isInView = false;
  /** @type {Set<number>} */
  #fromOthers = new Set();
  #ownName;

  /** @param {MatchSetup} setup */
  constructor({ state, own }) {
    const matchId = state.id;
    this.matchId = matchId;
    this.#ownName = state.seats[own[0]]?.user;
    watchView(this.#box, (isInView) => {
      this.#isInView = isInView;
      this.#countUnread();
    });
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
    this.#fromOthers.delete(id);
    this.#countUnread();
  }

  /** @param {ChatMessage} message */
  add(message) {
    const { id, author, by_player, text } = message;
    if (this.#messages.has(id)) return;
    const node = html(
      "p",
      { class: by_player ? undefined : "spectator" },
      html("strong", {}, knownAs(author)),
      " ",
      html("bdi", {}, text),
      reportButton(this.matchId, message, () => this.catchUp()),
    );
    const following = Math.min(...[...this.#messages.keys()].filter((other) => other > id));
    this.#box.insertBefore(node, this.#messages.get(following) ?? null);
    this.#messages.set(id, node);
    this.#box.scrollTop = this.#box.scrollHeight;
    if (author !== this.#ownName) this.#fromOthers.add(id);
    this.#countUnread();
  }

  #countUnread() {
    const { [this.matchId]: lastRead = 0, ...others } = readMarks();
    const unread = [...this.#fromOthers].filter((id) => id > lastRead);
    showUnread(this.#isInView ? 0 : unread.length);
    if (!this.#isInView || !unread.length) return;
    const kept = Object.fromEntries(Object.entries(others).slice(1 - MATCHES_REMEMBERED));
    localStorage.setItem(READ, JSON.stringify({ ...kept, [this.matchId]: Math.max(...unread) }));
  }
}
