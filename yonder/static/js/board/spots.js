// The invisible controls over a board's spots, for the pointer, the keyboard and screen readers.

import { asElement, svg } from "../lib/dom.js";

/** @import { Spot } from "../types/scene.js" */

const CARD_CORNER = 12;

/**
 * A spot as a board has it. `isSpread` marks the scene's own, which may move.
 * @typedef {Spot & { target: string, isSpread?: boolean }} PlacedSpot
 */

/**
 * @param {Spot} spot
 * @param {string} className
 * @param {SVGElement} [node]
 * @returns {SVGElement}
 */
export function outline({ x, y, width, height, shape }, className, node) {
  const [left, top] = [x - width / 2, y - height / 2];
  if (shape === "diamond") {
    const points = [left, y, x, top, left + width, y, x, top + height].join(" ");
    return svg("polygon", { class: className, points });
  }
  const box = {
    x: left,
    y: top,
    width,
    height,
    rx: { square: 0, round: width / 2, card: CARD_CORNER }[shape],
  };
  if (!node) return svg("rect", { class: className, ...box });
  for (const [name, value] of Object.entries(box)) node.setAttribute(name, String(value));
  return node;
}

export class Spots {
  layer = svg("g");
  /** @type {Map<string, SVGElement>} */
  nodes = new Map(); // by spot

  /**
   * Keeps the controls of spots that stay, so that a press or the focus on one survives.
   * @param {Map<string, PlacedSpot>} spots
   */
  place(spots) {
    for (const [id, node] of this.nodes) {
      if (spots.get(id)?.target) continue;
      node.remove();
      this.nodes.delete(id);
    }
    for (const spot of spots.values()) {
      const node = this.nodes.get(spot.id);
      if (node && spot.isSpread) outline(spot, "spot", node);
      else if (!node && spot.target) this.nodes.set(spot.id, this.layer.appendChild(this.#control(spot)));
    }
  }

  /** @param {PlacedSpot} spot */
  #control(spot) {
    const node = outline(spot, "spot");
    Object.assign(node.dataset, { spot: spot.id, target: spot.target });
    if (spot.after) node.dataset.after = spot.after;
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", "-1");
    return node;
  }

  /**
   * The board's stop for the Tab key, and the focus, must stay on a spot that is there.
   * @param {boolean} hadFocus
   */
  keepStop(hadFocus) {
    const stop = this.layer.querySelector('[tabindex="0"]');
    if (stop && !stop.matches(".away")) return;
    stop?.setAttribute("tabindex", "-1");
    const next = (hadFocus && this.layer.querySelector(".open")) || this.layer.querySelector(".spot");
    next?.setAttribute("tabindex", "0");
    if (hadFocus) asElement(next)?.focus();
  }
}
