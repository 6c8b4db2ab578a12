// The move list of the surviving line, and stepping through it.

import { isSeat } from "../lib/actors.js";
import { byId, closest, html, sprite, suited } from "../lib/dom.js";

/** @import { Actor, LogEvent, MoveEvent } from "../types/match.js" */
/** @import { Art } from "../types/scene.js" */

/** @type {Record<string, "first" | "back" | "forward" | "latest">} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "latest" };

export class Moves {
  /** @type {MoveEvent[]} */
  line = [];
  /** @type {Map<number, MoveEvent | undefined>} */
  #lastMoves = new Map(); // of the line, after each event
  #start = 1; // the seq at which the first position stood
  /** @type {number | null} */
  #looking = null; // how many moves into the line, or null for the present
  #box = byId("moves");
  /** @type {HTMLElement[]} */
  #buttons = [];
  /**
   * Each board has a list of its own. `turns` is where its last row's moves go.
   * @type {{ seats: Actor[], node: HTMLElement, turns?: HTMLElement, lastOrder: number }[]}
   */
  #lists = [];

  /**
   * `onLook(seq)` is told which event to show the position after, or null for the present.
   * @param {Art} art
   * @param {(seq: number | null) => void} onLook
   */
  constructor(art, onLook) {
    this.art = art;
    this.onLook = onLook;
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
        event.defaultPrevented || event.altKey || event.metaKey || closest(event.target, "input, dialog");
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

  /** @param {number} place */
  look(place) {
    const earliest = Math.max(place, this.#setUp);
    this.#looking = earliest >= this.line.length ? null : earliest;
    this.mark();
    this.onLook(this.#looking === null ? null : (this.line[this.#looking - 1]?.seq ?? this.#start));
  }

  /** @param {LogEvent} event */
  handleEvent(event) {
    if (event.kind === "create") this.#clear();
    if (event.kind === "start") this.#start = event.seq;
    // A claimed word is listed once, with its verdict.
    if (event.kind === "move" && !event.is_claim) this.#add(event);
    if (event.kind === "takeback" || event.kind === "rewind") {
      const surviving = this.#lineAfter(event.to);
      this.#clear();
      for (const move of surviving) this.#add(move);
      this.look(this.line.length);
    }
    this.#lastMoves.set(event.seq, this.line.at(-1));
  }

  /**
   * The line as it was then. An arbiter can return to moves that had been undone.
   * @param {number} seq
   */
  #lineAfter(seq) {
    const line = [];
    for (let move = this.#lastMoves.get(seq); move; move = this.#lastMoves.get(move.seq - 1)) line.push(move);
    return line.reverse();
  }

  #clear() {
    [this.line, this.#buttons] = [[], []];
    this.#lists = this.art.boards.map(({ seats, label }) => ({
      seats: seats.length ? seats : this.art.emblems.map((_, seat) => seat),
      node: html("ol", { "aria-label": label }),
      lastOrder: -1,
    }));
    this.#box.replaceChildren(...this.#lists.map(({ node }) => node));
  }

  /** @param {MoveEvent} event */
  #add(event) {
    const seat = event.concerns ?? event.actor;
    const list = this.#lists.find(({ seats }) => seats.includes(seat)) ?? this.#lists[0];
    const order = list.seats.indexOf(seat);
    // A row ends when the turn comes round again.
    if (!list.turns || (order >= 0 && order < list.lastOrder)) {
      list.turns = html("span", { class: "turns" });
      list.node.append(html("li", {}, html("span", {}, String(list.node.children.length + 1)), list.turns));
    }
    if (order >= 0) list.lastOrder = order;
    const place = this.line.push(event);
    // Two seats have a column each. More are told apart by their emblems.
    const column = list.seats.length === 2 ? ["first", "second"][order] : undefined;
    const emblem = isSeat(seat) && order >= 0 && !column && sprite(this.art.emblems[seat]);
    const about = {
      type: "button",
      class: [order < 0 ? "unseated" : column, event.actor === "chance" && "by-chance"]
        .filter(Boolean)
        .join(" "),
      tabindex: -1,
      onclick: () => this.look(place),
    };
    const button = html("button", about, emblem, html("span", {}, ...suited(event.text)));
    this.#buttons.push(button);
    list.turns.append(button);
  }

  /** Call after a batch of events, not after each: it makes the browser lay the list out. */
  mark() {
    this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons[this.#place - 1];
    current?.setAttribute("aria-current", "true");
    this.#box.scrollTop = current ? current.offsetTop - this.#box.clientHeight / 2 : 0;
    for (const id of ["first", "back"]) byId(id, HTMLButtonElement).disabled = this.#place <= this.#setUp;
    for (const id of ["forward", "latest"]) byId(id, HTMLButtonElement).disabled = this.#looking === null;
  }
}
