// The targets that are not on a board: a shelf of the viewer's own things, and a chooser that ends a move.

import { html, setChildren, sprite } from "../lib/dom.js";

/** @import { Art, Button, Item, Scene } from "../types/scene.js" */
/** @import { MoveEntry } from "./entry.js" */
/** @import { Premove } from "./premove.js" */

/** @typedef {Item & { target: string }} ShelfItem */

/**
 * @param {Art} art
 * @param {Item} item
 */
export const itemName = (art, { label, sprite: name, count }) =>
  label || `${name ? art.sprites[name].label : ""} × ${count}`;

export class Choices {
  shelf = html("div", { class: "shelf" });
  chooser = html("div", { class: "chooser card", role: "group", "aria-label": "Choices" });
  #shelved = "";

  /** @param {Art} art */
  constructor(art) {
    this.art = art;
  }

  /**
   * @param {Scene["buttons"]} buttons
   * @param {ShelfItem[]} items
   * @param {MoveEntry | Premove} entry
   * @param {string[]} picked
   */
  show(buttons, items, entry, picked) {
    const choices = entry.next.filter((target) => target in buttons);
    setChildren(
      this.chooser,
      choices.map((target) => this.#choice(target, buttons[target])),
    );
    // A button must not be replaced under the finger that presses it.
    if (this.#shelved !== JSON.stringify(items))
      this.shelf.replaceChildren(...items.map((item) => this.#item(item)));
    this.#shelved = JSON.stringify(items);
    for (const [index, { target }] of items.entries()) {
      const button = this.shelf.children[index];
      button.setAttribute("aria-disabled", String(!entry.accepts(target)));
      button.setAttribute("aria-pressed", String(picked.includes(target)));
    }
  }

  /**
   * @param {string} target
   * @param {Button} button
   */
  #choice(target, { sprite: name, label }) {
    return html("button", { type: "button", "data-target": target }, name && sprite(name), label);
  }

  /** @param {ShelfItem} item */
  #item(item) {
    const about = { type: "button", "data-target": item.target, "aria-label": itemName(this.art, item) };
    return html("button", about, item.sprite && sprite(item.sprite), item.label || String(item.count));
  }
}
