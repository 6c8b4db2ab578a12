// Arrow keys move to the nearest spot on screen, so they work on any shape of board, turned any way.

import { asElement, closest, findAll, requiredData, requireType } from "../lib/dom.js";

/** @import { Surface } from "./surface.js" */

/** @type {Record<string, [x: number, y: number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;
const REVEALED = ".spot[data-after]:not(.away)";

/** @param {Element} node */
function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/**
 * @param {HTMLElement | SVGElement} from
 * @param {[x: number, y: number]} way
 */
function neighbour(from, [wayX, wayY]) {
  const layer = requireType(from.parentNode, SVGElement, "the spots");
  const [x, y] = centre(from);
  let [nearest, least] = [from, Number.POSITIVE_INFINITY];
  // Spots that a pick has brought up lie between the others, and are then all that matters.
  const revealed = findAll(layer, REVEALED, SVGElement);
  for (const spot of revealed.length ? revealed : findAll(layer, ".spot:not(.away)", SVGElement)) {
    const [spotX, spotY] = centre(spot);
    const ahead = (spotX - x) * wayX + (spotY - y) * wayY;
    const cost = ahead + SIDEWAYS_COST * Math.abs((spotX - x) * wayY + (spotY - y) * wayX);
    if (ahead > 1 && cost < least) [nearest, least] = [spot, cost];
  }
  return nearest;
}

/**
 * Returns whether the key is an arrow.
 * @param {HTMLElement | SVGElement} spot
 * @param {string} key
 */
export function focusNeighbour(spot, key) {
  if (key in WAYS) neighbour(spot, WAYS[key]).focus();
  return key in WAYS;
}

/**
 * Makes each board one stop for the Tab key: the spot that last had the focus.
 * @param {HTMLElement} root
 */
export function keepOneStop(root) {
  root.addEventListener("focusin", ({ target }) => {
    const node = asElement(target);
    if (!node?.matches(".spot")) return;
    node.parentNode?.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    node.setAttribute("tabindex", "0");
  });

  // A click leaves the focus off the board, so that the arrow keys go on stepping through the moves.
  root.addEventListener("mousedown", (event) => {
    if (!asElement(event.target)?.matches(".spot")) return;
    event.preventDefault();
    asElement(document.activeElement)?.blur();
  });
}

/**
 * @param {HTMLElement} root
 * @param {Surface} surface
 */
export function listenToKeyboard(root, surface) {
  /** @param {KeyboardEvent} event */
  const offerToWordInput = (event) => {
    const isTaken =
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      closest(event.target, "input, textarea, select, dialog");
    if (!isTaken && !surface.entry.taps.length && surface.wordInput?.key(event)) event.preventDefault();
  };
  document.addEventListener("keydown", offerToWordInput, { capture: true });

  root.addEventListener("keydown", (event) => {
    const node = closest(event.target, "[data-target]");
    if (!node || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      surface.tap(requiredData(node, "target"));
      asElement(root.querySelector(node.matches(".spot") ? ".chooser button" : REVEALED))?.focus();
    } else if (event.key === "Escape") {
      surface.cancel();
    } else if (event.key in WAYS && node.matches(".spot")) {
      const to = neighbour(node, WAYS[event.key]);
      const [id, onto] = [requiredData(node, "spot"), requiredData(to, "spot")];
      if (event.shiftKey && surface.rack.has(id) && surface.rack.has(onto)) surface.rack.move(id, onto);
      else to.focus();
    } else {
      return;
    }
    event.preventDefault();
    if (!node.isConnected) asElement(root.querySelector('.spot[tabindex="0"]'))?.focus();
  });

  document.addEventListener("keydown", ({ key }) => key === "Escape" && surface.cancel());

  keepOneStop(root);
  root.addEventListener("focusin", ({ target }) => {
    const node = asElement(target);
    if (node?.matches(":focus-visible")) surface.hover(node.dataset.target);
  });
}
