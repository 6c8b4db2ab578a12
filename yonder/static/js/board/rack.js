// The viewer's cards or tiles, in the order that they like. The server never hears of it.

import { html } from "../lib/dom.js";

/** @import { Scene, Spot } from "../types/scene.js" */

const RAISE = 26;
const STORED = `rack:${location.pathname}`;

// A frame in another site may be denied storage, and has nothing to remember.
const storage = self === top ? sessionStorage : null;

/**
 * `sort` names one of the scene's orders. `own` is an order made by hand, which new pieces join at the end.
 * @typedef {{ sort: string | null, own: string[] }} RackPreference
 */

export class Rack {
  node = html("div", { class: "shelf", "data-repeats": "" });
  /** @type {Scene["rack"]} */
  #orders = {};
  /** @type {RackPreference} */
  #preference = JSON.parse(storage?.getItem(STORED) ?? "null") ?? { sort: null, own: [] };
  #button = html("button", { type: "button", onclick: () => this.#keep({ sort: this.#nextSort, own: [] }) });

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {RackPreference} preference */
  #keep(preference) {
    this.#preference = preference;
    storage?.setItem(STORED, JSON.stringify(preference));
    this.onChange();
  }

  get #nextSort() {
    const names = Object.keys(this.#orders);
    const current = Math.max(0, names.indexOf(this.#preference.sort ?? ""));
    return names[(current + (this.#preference.own.length ? 0 : 1)) % names.length];
  }

  get order() {
    const sorted = this.#orders[this.#preference.sort ?? ""] ?? Object.values(this.#orders)[0] ?? [];
    return [...new Set([...this.#preference.own.filter((id) => sorted.includes(id)), ...sorted])];
  }

  /** @param {string} id */
  has(id) {
    return this.order.includes(id);
  }

  /**
   * Puts one piece where another is.
   * @param {string} id
   * @param {string} onto
   */
  move(id, onto) {
    const own = this.order;
    const [from, to] = [own.indexOf(id), own.indexOf(onto)];
    own.splice(to, 0, ...own.splice(from, 1));
    this.#keep({ ...this.#preference, own });
  }

  /**
   * The scene's spots, with the rack's in their new places, and the picked ones raised.
   * @param {Scene} scene
   * @param {string[]} picked
   * @returns {Spot[]}
   */
  arrange(scene, picked) {
    this.#orders = scene.rack;
    this.#button.textContent = `Sort by ${this.#nextSort}`;
    if (Object.keys(scene.rack).length < 2) this.#button.remove();
    else if (!this.#button.isConnected) this.node.append(this.#button);
    const { order } = this;
    const places = scene.spots.filter(({ id }) => order.includes(id));
    const arranged = order.map((id, index) => ({
      ...places[places.findIndex((spot) => spot.id === id)],
      x: places[index].x,
      y: places[index].y - (picked.includes(id) ? RAISE : 0),
    }));
    return [...scene.spots.filter((spot) => !places.includes(spot)), ...arranged];
  }
}
