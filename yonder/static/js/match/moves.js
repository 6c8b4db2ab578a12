// The move list of the surviving line, and stepping through it.

import { byId, html, sprite, suited } from "../lib/dom.js";

const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "latest" };

export class Moves {
  line = []; // move events
  #start = 1; // the seq at which the first position stood
  #looking = null; // how many moves into the line, or null for the present
  #box = byId("moves");
  #buttons = [];

  /** `onLook(seq)` is told which event to show the position after, or null for the present. */
  constructor(art, onLook) {
    Object.assign(this, { art, onLook });
    this.#clear();
    const steps = {
      first: () => 0,
      back: () => this.#place - 1,
      forward: () => this.#place + 1,
      latest: () => this.line.length,
    };
    for (const [id, place] of Object.entries(steps)) byId(id).onclick = () => this.look(place());
    document.addEventListener("keydown", (event) => {
      const taken =
        event.defaultPrevented || event.altKey || event.metaKey || event.target.closest("input, dialog");
      if (taken || !(event.key in KEYS)) return;
      event.preventDefault();
      this.look(steps[KEYS[event.key]]());
    });
    new ResizeObserver(() => this.mark()).observe(this.#box);
  }

  get #place() {
    return this.#looking ?? this.line.length;
  }

  /** How many moves chance made to set the game up. There is nothing to see before them. */
  get #setUp() {
    const first = this.line.findIndex((move) => move.actor !== "chance");
    return first < 0 ? this.line.length : first;
  }

  look(place) {
    const earliest = Math.max(place, this.#setUp);
    this.#looking = earliest >= this.line.length ? null : earliest;
    this.mark();
    this.onLook(this.#looking === null ? null : (this.line[this.#looking - 1]?.seq ?? this.#start));
  }

  hear(event) {
    if (event.kind === "create") this.#clear();
    if (event.kind === "start") this.#start = event.seq;
    // A claimed word is listed once, with its verdict.
    if (event.kind === "move" && !event.is_claim) this.#add(event);
    if (event.kind === "takeback") {
      const surviving = this.line.filter((move) => move.seq <= event.to);
      this.#clear();
      for (const move of surviving) this.#add(move);
      this.look(this.line.length);
    }
  }

  /** Each board has a list of its own. */
  #clear() {
    [this.line, this.#buttons] = [[], []];
    this.lists = this.art.boards.map(({ seats, label }) => ({
      seats: seats.length ? seats : this.art.emblems.map((_, seat) => seat),
      node: html("ol", { "aria-label": label }),
    }));
    this.#box.replaceChildren(...this.lists.map(({ node }) => node));
  }

  #add(event) {
    const seat = event.concerns ?? event.actor;
    const list = this.lists.find(({ seats }) => seats.includes(seat)) ?? this.lists[0];
    const order = list.seats.indexOf(seat);
    // A row ends when the turn comes round again.
    if (!list.node.lastChild || (order >= 0 && order < list.lastOrder)) {
      list.node.append(
        html(
          "li",
          {},
          html("span", {}, String(list.node.children.length + 1)),
          html("span", { class: "turns" }),
        ),
      );
    }
    if (order >= 0) list.lastOrder = order;
    const place = this.line.push(event);
    // Two seats have a column each. More are told apart by their emblems.
    const column = list.seats.length === 2 ? ["first", "second"][order] : undefined;
    const emblem = order >= 0 && !column && sprite(this.art.emblems[seat]);
    const about = {
      type: "button",
      class: [order < 0 ? "unseated" : column, event.actor === "chance" && "by-chance"]
        .filter(Boolean)
        .join(" "),
      tabindex: -1,
      onclick: () => this.look(place),
    };
    this.#buttons.push(html("button", about, emblem, html("span", {}, ...suited(event.text))));
    list.node.lastChild.lastChild.append(this.#buttons.at(-1));
  }

  /** Call after a batch of events, not after each: it makes the browser lay the list out. */
  mark() {
    this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons[this.#place - 1];
    current?.setAttribute("aria-current", true);
    this.#box.scrollTop = current ? current.offsetTop - this.#box.clientHeight / 2 : 0;
    byId("first").disabled = byId("back").disabled = this.#place <= this.#setUp;
    byId("forward").disabled = byId("latest").disabled = this.#looking === null;
  }
}
