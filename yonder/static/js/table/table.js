// Lays out each board between its players, with their names, trays and clocks.

import { itemName } from "../board/choices.js";
import { byId, html, setChildren, setText, sprite } from "../lib/dom.js";
import { clockText, nameOf, ordinal } from "./wording.js";

/** @import { Board } from "../board/board.js" */
/** @import { Surface } from "../board/surface.js" */
/** @import { State } from "../types/match.js" */
/** @import { Item, Scene } from "../types/scene.js" */

const LOW_TIME = 10_000;
const PLATES_IN_A_ROW = 3;

/**
 * @typedef {Pick<State, "status" | "seats" | "seat" | "to_move" | "retired" | "outcome">} Seating
 * @typedef {Seating & Partial<Pick<State, "vacations">>} TableState
 */

class SeatPlate {
  name = html("strong", { class: "name" });
  about = html("span", { class: "about hint" });
  tray = html("span", { class: "tray" });
  clock = html("span", { class: "clock", role: "timer" });
  time = html("span");
  bank = html("small");

  /**
   * @param {number} number
   * @param {string} emblem
   */
  constructor(number, emblem) {
    this.clock.append(this.time, this.bank);
    const parts = [sprite(emblem, "emblem"), this.name, this.about, this.tray, this.clock];
    this.node = html("div", { class: "seat", "data-seat": number }, ...parts);
  }
}

export class Table {
  /**
   * @param {HTMLElement} root
   * @param {Surface} surface
   * @param {number} facing the seat that is nearest
   */
  constructor(root, surface, facing) {
    this.root = root;
    this.surface = surface;
    this.facing = facing;
    const { boards, emblems } = surface.art;
    this.plates = emblems.map((emblem, number) => new SeatPlate(number, emblem));
    root.style.setProperty("--shape", String(boards[0].width / boards[0].height));
    root.style.setProperty("--boards", String(boards.length));
    root.style.setProperty(
      "--far-rows",
      String(Math.ceil((this.#seatsAt(this.#home).length - 1) / PLATES_IN_A_ROW)),
    );
    byId("flip").hidden = boards.every((board) => !board.angles.length);
    byId("flip").onclick = () => this.face((this.facing + 1) % this.plates.length);
    this.#arrange();
  }

  /** @param {Board} board */
  #seatsAt({ plan }) {
    return plan.seats.length ? plan.seats : this.plates.map((_, number) => number);
  }

  get #home() {
    const { boards } = this.surface;
    return boards.find((board) => this.#seatsAt(board).includes(this.facing)) ?? boards[0];
  }

  /** @param {number} seat */
  face(seat) {
    if (seat === this.facing) return;
    this.facing = seat;
    this.#arrange();
  }

  #arrange() {
    const home = this.#home;
    const { choices, console: tools, statusLine, wordInput } = this.surface;
    const places = [home, ...this.surface.boards.filter((board) => board !== home)].map((board) => {
      const [seats, { angles }] = [this.#seatsAt(board), board.plan];
      const alike = seats.find((seat) => angles[seat] === angles[this.facing]);
      const near = board === home ? this.facing : (alike ?? seats[0]);
      const far = [...seats.filter((seat) => seat > near), ...seats.filter((seat) => seat < near)];
      /** @param {number[]} numbers */
      const bar = (numbers) =>
        html(
          "div",
          { class: numbers.length > 1 ? "bar crowded" : "bar" },
          ...numbers.map((number) => this.plates[number].node),
        );
      board.turn(angles[this.facing] ?? 0);
      const surface = html("div", { class: "surface" }, board.node, board === home && choices.chooser);
      return html(
        "div",
        { class: "place" },
        bar(far),
        surface,
        ...(board === home ? [tools, wordInput && statusLine.node] : []),
        bar([near]),
      );
    });
    this.root.replaceChildren(...places);
  }

  /**
   * `present` lists the seats that are connected, once that is known.
   * @param {TableState} state
   * @param {Scene} scene
   * @param {number[] | null} present
   */
  show(state, scene, present) {
    for (const [number, plate] of this.plates.entries()) {
      const seat = state.seats[number];
      const away = state.status === "playing" && seat.user && present && !present.includes(number);
      const left = state.retired.includes(number) && !state.outcome;
      const rests = state.vacations?.some((vacation) => vacation.seat === number);
      const remark = left ? "a bot plays on" : rests ? "on vacation" : away && "away";
      setText(plate.name, left ? `Left: ${nameOf(seat)}` : nameOf(seat));
      setText(
        plate.about,
        [seat.side !== seat.alias && seat.side, seat.joined === false ? "invited" : remark]
          .filter(Boolean)
          .join(" · "),
      );
      plate.node.classList.toggle("to-move", state.to_move.includes(number));
      plate.node.classList.toggle("absent", Boolean(remark) || seat.joined === false || Boolean(seat.open));
      const { items = [], note } = scene.trays[number] ?? {};
      // The viewer's own targets are on the shelf.
      const shown = items.filter(({ count, target }) => count && !(target && number === state.seat));
      const place = state.outcome && new Set(state.outcome.ranks).size > 2 && state.outcome.ranks[number];
      const notes = [
        ...(place ? [html("b", { class: "rank" }, ordinal(place))] : []),
        ...(note ? [html("span", {}, note)] : []),
      ];
      setChildren(plate.tray, [...shown.map((item) => this.#item(item)), ...notes]);
    }
  }

  /** @param {Item} item */
  #item(item) {
    const about = { class: "item", role: "img", "aria-label": itemName(this.surface.art, item) };
    return html("span", about, item.sprite && sprite(item.sprite), item.count > 1 && String(item.count));
  }

  /**
   * @param {Pick<State, "clocks" | "timer" | "scene">} state
   * @param {number} now
   */
  tick({ clocks, timer, scene }, now) {
    this.surface.statusLine.tick(scene.countdown, timer, now);
    for (const [number, { clock, time, bank }] of this.plates.entries()) {
      clock.hidden = !clocks;
      if (!clocks) continue;
      const running = clocks.running.includes(number);
      const left = clocks.remaining[number] - (running ? Math.max(0, now - Date.parse(clocks.as_of)) : 0);
      // The move's own time goes first. Once that is used, the bank is all there is.
      const saved = clocks.banks?.[number] ?? 0;
      const isInBank = saved > 0 && left <= saved;
      setText(time, clockText(isInBank ? left : left - saved));
      setText(
        bank,
        !clocks.banks ? "" : isInBank ? "from the bank" : `bank ${saved ? clockText(saved) : "empty"}`,
      );
      clock.classList.toggle("running", running);
      clock.classList.toggle("low", left < LOW_TIME);
    }
  }
}
