// Tap, drag and trace, for every element with a data-target.

import { closest, requiredData, sprite } from "../lib/dom.js";

/** @import { Surface } from "./surface.js" */

const DRAG_AFTER = 6; // pixels
const SWIPE_AFTER = 12; // pixels; a finger that goes further has not tapped
const DOUBLE_TAP = 300; // ms
const CORE = 0.42; // a trace enters a spot only this near its middle, so that it can pass diagonally

/**
 * @typedef {object} Press
 * @property {string} target
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} carries whether it may become a drag
 * @property {boolean} isMouse
 * @property {boolean} keepsFinger whether the page must not scroll
 * @property {boolean} [counted] whether it has acted already, and so is no tap
 * @property {boolean} [isSecondClick]
 * @property {SVGElement} [carried] the piece under the pointer
 */

/** @param {PointerEvent} event */
const elementAt = (event) =>
  closest(document.elementFromPoint(event.clientX, event.clientY), "[data-target]");

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
const distance = (press, event) => Math.hypot(event.clientX - press.x, event.clientY - press.y);

/**
 * @param {PointerEvent} event
 * @param {Element} node
 */
function isAtCore({ clientX, clientY }, node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < CORE * width;
}

/**
 * @param {HTMLElement} root
 * @param {Surface} surface
 */
export function listenToPointer(root, surface) {
  /** @type {Press | null} */
  let press = null;
  /** @type {{ target: string, at: number } | null} */
  let lastTap = null;

  /** @param {PointerEvent} event */
  const isSwipe = (event) =>
    press && !press.isMouse && !press.keepsFinger && distance(press, event) > SWIPE_AFTER;

  /**
   * The second half of a double tap must not make a second move, nor a premove.
   * @param {Press} ended
   * @param {PointerEvent} event
   */
  function tap(ended, event) {
    const isQuick = ended.isMouse ? ended.isSecondClick : lastTap && ended.at - lastTap.at < DOUBLE_TAP;
    if (isQuick && lastTap?.target === ended.target && surface.hasJustMoved) return;
    lastTap = { target: ended.target, at: event.timeStamp };
    surface.tap(ended.target);
  }

  /**
   * @param {Press} press
   * @param {PointerEvent} event
   */
  function carry(press, event) {
    const name = surface.spriteOf(press.target);
    if (!press.carried && name && distance(press, event) > DRAG_AFTER) {
      press.carried = document.body.appendChild(sprite(name, "carried"));
      press.carried.style.width = press.carried.style.height = `${surface.sizeOf(press.target) * 1.1}px`;
      surface.lift(press.target);
    }
    if (press.carried)
      Object.assign(press.carried.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  }

  function release() {
    const ended = press;
    press = null;
    ended?.carried?.remove();
    surface.lift(null);
    return ended;
  }

  function abandon() {
    release();
    surface.hover(undefined);
  }

  root.addEventListener("pointerdown", (event) => {
    const target = closest(event.target, "[data-target]")?.dataset.target;
    release();
    if (event.button !== 0 || !event.isPrimary) return surface.cancel();
    if (!target) return;
    press = {
      target,
      x: event.clientX,
      y: event.clientY,
      at: event.timeStamp,
      carries: surface.carries(target),
      isMouse: event.pointerType === "mouse",
      keepsFinger: surface.followsFinger(target),
    };
    press.counted = surface.press(target);
  });

  // Only mouse events count clicks.
  root.addEventListener("mousedown", (event) => {
    if (press) press.isSecondClick = event.detail > 1;
  });

  // A finger scrolls the page, unless it holds a piece or traces a word.
  root.addEventListener(
    "touchmove",
    (event) => press?.keepsFinger && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );

  document.addEventListener("pointermove", (event) => {
    const node = elementAt(event);
    if (isSwipe(event)) abandon();
    if (press?.carries) carry(press, event);
    if (press && node && isAtCore(event, node))
      surface.speller?.slide(requiredData(node, "target"), press.target);
    if (press || event.pointerType !== "touch") surface.hover(node?.dataset.target);
  });

  document.addEventListener("pointerup", (event) => {
    if (isSwipe(event)) abandon();
    const ended = release();
    if (!ended) return;
    const target = elementAt(event)?.dataset.target;
    if (event.pointerType !== "mouse") surface.hover(undefined);
    surface.speller?.release();
    if (target === ended.target) {
      // A thumb wobbles: on a rack, where nothing counts on the press, that is still a tap.
      if (!ended.counted && (!ended.carried || surface.rack.has(target))) tap(ended, event);
    } else if (ended.carried) {
      surface.drop(ended.target, target);
    } else if (target && !ended.carries && !ended.counted) {
      surface.slide(ended.target, target);
    }
  });

  document.addEventListener("pointercancel", abandon);

  // Assistive technology may click without any pointer.
  root.addEventListener("click", (event) => {
    const target = closest(event.target, "[data-target]")?.dataset.target;
    if (target && event.detail === 0 && !event.pointerType) surface.tap(target);
  });
}
