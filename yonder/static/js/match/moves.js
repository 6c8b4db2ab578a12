// The move list of the surviving line, and stepping through it.

import { byId, html } from "../dom.js";

const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "latest" };

export class Moves {
  line = []; // move events
  #start = 1; // the seq at which the first position stood
  #looking = null; // how many moves into the line, or null for the present
  #list = byId("moves");
  #buttons = [];

  /** `onLook(seq)` is told which event to show the position after, or null for the present. */
  constructor(onLook) {
    this.onLook = onLook;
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
    this.mark();
  }

  get #place() {
    return this.#looking ?? this.line.length;
  }

  look(place) {
    this.#looking = Math.max(0, place) >= this.line.length ? null : Math.max(0, place);
    this.mark();
    this.onLook(this.#looking === null ? null : (this.line[this.#looking - 1]?.seq ?? this.#start));
  }

  hear(event) {
    if (event.kind === "start") this.#start = event.seq;
    if (event.kind === "move") this.#add(event);
    if (event.kind === "takeback") {
      const surviving = this.line.filter((move) => move.seq <= event.to);
      [this.line, this.#buttons] = [[], []];
      this.#list.replaceChildren();
      for (const move of surviving) this.#add(move);
      this.look(this.line.length);
    }
  }

  #add(event) {
    const before = this.line.findLast((move) => Number.isInteger(move.actor));
    // A row ends when the turn comes round again.
    if (!this.line.length || (before && event.actor < before.actor)) {
      const number = html("span", {}, String(this.#list.children.length + 1));
      this.#list.append(html("li", {}, number, html("span", { class: "turns" })));
    }
    const place = this.line.push(event);
    const button = html(
      "button",
      { type: "button", tabindex: -1, onclick: () => this.look(place) },
      event.text ?? "(hidden)",
    );
    this.#buttons.push(button);
    this.#list.lastChild.lastChild.append(button);
  }

  /** Call after a batch of events, not after each: it makes the browser lay the list out. */
  mark() {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons[this.#place - 1];
    current?.setAttribute("aria-current", true);
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
    byId("first").disabled = byId("back").disabled = this.#place === 0;
    byId("forward").disabled = byId("latest").disabled = this.#looking === null;
  }
}
