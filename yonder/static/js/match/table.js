// Lays out each board between its players, with their names, trays and clocks.

import { html, setChildren, setText, sprite } from "../dom.js";
import { clockText, nameOf } from "./words.js";

const LOW_TIME = 10_000;

class SeatPlate {
  name = html("strong");
  about = html("span", { class: "hint" });
  tray = html("span", { class: "tray" });
  clock = html("span", { class: "clock", role: "timer" });

  constructor(number, emblem) {
    const who = html("span", { class: "who" }, this.name, this.about);
    this.node = html(
      "div",
      { class: "seat", "data-seat": number },
      sprite(emblem, "emblem"),
      who,
      this.tray,
      this.clock,
    );
  }
}

export class Table {
  constructor(root, surface, facing) {
    Object.assign(this, { root, surface, facing });
    const { boards, emblems } = surface.art;
    this.plates = emblems.map((emblem, number) => new SeatPlate(number, emblem));
    const shape = boards.reduce((sum, board) => sum + board.width / board.height, 0);
    root.style.setProperty("--shape", shape);
    this.#arrange();
  }

  #seatsAt({ plan }) {
    return plan.seats.length ? plan.seats : this.plates.map((_, number) => number);
  }

  get #home() {
    return this.surface.boards.find((board) => this.#seatsAt(board).includes(this.facing));
  }

  flip() {
    const seats = this.#seatsAt(this.#home);
    this.facing = seats[(seats.indexOf(this.facing) + 1) % seats.length];
    this.#arrange();
  }

  #arrange() {
    const home = this.#home;
    const places = [home, ...this.surface.boards.filter((board) => board !== home)].map((board) => {
      const [seats, { angles }] = [this.#seatsAt(board), board.plan];
      const near = board === home ? this.facing : seats.find((seat) => angles[seat] === angles[this.facing]);
      const bar = (numbers) =>
        html("div", { class: "bar" }, ...numbers.map((number) => this.plates[number].node));
      board.turn(angles[this.facing] ?? 0);
      const surface = html("div", { class: "surface" }, board.node, board === home && this.surface.chooser);
      return html(
        "div",
        { class: "place" },
        bar(seats.filter((seat) => seat !== near)),
        surface,
        bar([near]),
      );
    });
    this.root.replaceChildren(...places);
  }

  /** `present` lists the seats that are connected, once that is known. */
  show(state, scene, present) {
    for (const [number, plate] of this.plates.entries()) {
      const seat = state.seats[number];
      const away = state.status === "playing" && seat.user && present && !present.includes(number);
      const remark =
        state.retired.includes(number) && !state.outcome ? "left; a bot plays on" : away && "away";
      setText(plate.name, nameOf(seat));
      setText(
        plate.about,
        [seat.side, seat.joined === false ? "invited" : remark].filter(Boolean).join(" · "),
      );
      plate.node.classList.toggle("to-move", state.to_move.includes(number));
      const { items = [], note } = scene.trays[number] ?? {};
      setChildren(plate.tray, [
        ...items.map((item) => this.#item(item)),
        ...(note ? [html("span", {}, note)] : []),
      ]);
    }
  }

  #item({ sprite: name, count, target }) {
    const label = `${this.surface.art.sprites[name].label} × ${count}`;
    const role = target ? { type: "button", "data-target": target } : { role: "img" };
    return html(
      target ? "button" : "span",
      { class: "item", "aria-label": label, ...role },
      sprite(name),
      count > 1 && String(count),
    );
  }

  tick(clocks, now) {
    for (const [number, { clock }] of this.plates.entries()) {
      clock.hidden = !clocks;
      if (!clocks) continue;
      const running = clocks.running.includes(number);
      const left = clocks.remaining[number] - (running ? Math.max(0, now - Date.parse(clocks.as_of)) : 0);
      setText(clock, clockText(left));
      clock.classList.toggle("running", running);
      clock.classList.toggle("low", left < LOW_TIME);
    }
  }
}
