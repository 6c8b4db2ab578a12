// Tap, drag and trace, for every element with a data-target.

import { sprite } from "../dom.js";

const DRAG_AFTER = 6; // pixels
const CORE = 0.42; // a trace enters a spot only this near its middle, so that it can pass diagonally

const elementAt = (event) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-target]");

function isAtCore({ clientX, clientY }, node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < CORE * width;
}

export function listenToPointer(root, surface) {
  let press = null;

  function carry(event) {
    const name = surface.spriteOf(press.target);
    if (!press.carried && name && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_AFTER) {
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

  root.addEventListener("pointerdown", (event) => {
    const target = event.target.closest("[data-target]")?.dataset.target;
    release();
    if (event.button !== 0 || !event.isPrimary) return surface.cancel();
    if (!target) return;
    const carries = surface.carries(target);
    press = { target, carries, counted: surface.press(target), x: event.clientX, y: event.clientY };
  });

  document.addEventListener("pointermove", (event) => {
    const node = elementAt(event);
    if (press?.carries) carry(event);
    if (press && node && isAtCore(event, node)) surface.writer?.slide?.(node.dataset.target, press.target);
    surface.hover(node?.dataset.target);
  });

  document.addEventListener("pointerup", (event) => {
    const ended = release();
    if (!ended) return;
    const target = elementAt(event)?.dataset.target;
    if (event.pointerType !== "mouse") surface.hover(undefined);
    surface.writer?.release?.();
    if (target === ended.target) {
      // A thumb wobbles: on a rack, where nothing counts on the press, that is still a tap.
      if (!ended.counted && (!ended.carried || surface.rack.has(target))) surface.tap(target);
    } else if (ended.carried) {
      surface.drop(ended.target, target);
    } else if (target && !ended.carries && !ended.counted) {
      surface.slide(ended.target, target);
    }
  });

  document.addEventListener("pointercancel", release);

  // Assistive technology may click without any pointer.
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-target]")?.dataset.target;
    if (target && event.detail === 0 && !event.pointerType) surface.tap(target);
  });
}
