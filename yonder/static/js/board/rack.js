// The viewer's cards or tiles, in the order that they like. The server never hears of it.

import { html } from "../lib/dom.js";

const RAISE = 26;
const STORED = `rack:${location.pathname}`;

// A frame in another site may be denied storage, and has nothing to remember.
const storage = self === top ? sessionStorage : null;

export class Rack {
  node = html("div", { class: "shelf", "data-repeats": "" });
  #orders = {};
  // `sort` names one of the scene's orders. `own` is an order made by hand, which new pieces join at the end.
  #taste = JSON.parse(storage?.getItem(STORED) ?? null) ?? { sort: null, own: [] };
  #button = html("button", { type: "button", onclick: () => this.#keep({ sort: this.#nextSort, own: [] }) });

  constructor(onChange) {
    this.onChange = onChange;
  }

  #keep(taste) {
    this.#taste = taste;
    storage?.setItem(STORED, JSON.stringify(taste));
    this.onChange();
  }

  get #nextSort() {
    const names = Object.keys(this.#orders);
    const current = Math.max(0, names.indexOf(this.#taste.sort));
    return names[(current + (this.#taste.own.length ? 0 : 1)) % names.length];
  }

  get order() {
    const sorted = this.#orders[this.#taste.sort] ?? Object.values(this.#orders)[0] ?? [];
    return [...new Set([...this.#taste.own.filter((id) => sorted.includes(id)), ...sorted])];
  }

  has(id) {
    return this.order.includes(id);
  }

  /** Puts one piece where another is. */
  move(id, onto) {
    const own = this.order;
    const [from, to] = [own.indexOf(id), own.indexOf(onto)];
    own.splice(to, 0, ...own.splice(from, 1));
    this.#keep({ ...this.#taste, own });
  }

  /** The scene's spots, with the rack's in their new places, and the picked ones raised. */
  arrange(scene, picked) {
    this.#orders = scene.rack;
    this.#button.textContent = `Sort by ${this.#nextSort}`;
    if (Object.keys(scene.rack).length < 2) this.#button.remove();
    else if (!this.#button.isConnected) this.node.append(this.#button);
    const { order } = this;
    const places = scene.spots.filter(({ id }) => order.includes(id));
    const arranged = order.map((id, index) => ({
      ...places.find((spot) => spot.id === id),
      x: places[index].x,
      y: places[index].y - (picked.includes(id) ? RAISE : 0),
    }));
    return [...scene.spots.filter((spot) => !places.includes(spot)), ...arranged];
  }
}
