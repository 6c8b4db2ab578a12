// Tap, drag and trace, for every element with a data-target.

import { sprite } from "../lib/dom.js";

const DRAG_AFTER = 6; // pixels
const SWIPE_AFTER = 12; // pixels; a finger that goes further has not tapped
const DOUBLE_TAP = 300; // ms
const CORE = 0.42; // a trace enters a spot only this near its middle, so that it can pass diagonally

const elementAt = (event) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-target]");

function isAtCore({ clientX, clientY }, node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < CORE * width;
}

export function listenToPointer(root, surface) {
  let press = null;
  let lastTap = null;

  const distance = (event) => Math.hypot(event.clientX - press.x, event.clientY - press.y);
  const isSwipe = (event) => press && !press.isMouse && !press.keepsFinger && distance(event) > SWIPE_AFTER;

  /** The second half of a double tap must not make a second move, nor a premove. */
  function tap(ended, event) {
    const isQuick = ended.isMouse ? ended.isSecondClick : ended.at - lastTap?.at < DOUBLE_TAP;
    if (isQuick && lastTap?.target === ended.target && surface.hasJustMoved) return;
    lastTap = { target: ended.target, at: event.timeStamp };
    surface.tap(ended.target);
  }

  function carry(event) {
    const name = surface.spriteOf(press.target);
    if (!press.carried && name && distance(event) > DRAG_AFTER) {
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
    const target = event.target.closest("[data-target]")?.dataset.target;
    release();
    if (event.button !== 0 || !event.isPrimary) return surface.cancel();
    if (!target) return;
    const carries = surface.carries(target);
    press = { target, carries, x: event.clientX, y: event.clientY, at: event.timeStamp };
    press.isMouse = event.pointerType === "mouse";
    press.keepsFinger = surface.followsFinger(target);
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
    if (press?.carries) carry(event);
    if (press && node && isAtCore(event, node)) surface.writer?.slide?.(node.dataset.target, press.target);
    if (press || event.pointerType !== "touch") surface.hover(node?.dataset.target);
  });

  document.addEventListener("pointerup", (event) => {
    if (isSwipe(event)) abandon();
    const ended = release();
    if (!ended) return;
    const target = elementAt(event)?.dataset.target;
    if (event.pointerType !== "mouse") surface.hover(undefined);
    surface.writer?.release?.();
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
    const target = event.target.closest("[data-target]")?.dataset.target;
    if (target && event.detail === 0 && !event.pointerType) surface.tap(target);
  });
}
