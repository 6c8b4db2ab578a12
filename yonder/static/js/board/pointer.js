// Tap and drag, for every element with a data-target.

import { sprite } from "../dom.js";

const DRAG_AFTER = 6; // pixels

const elementAt = (event) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-target]");

export function listenToPointer(root, surface) {
  let press = null;

  function carry(event) {
    const name = surface.spriteOf(press.target);
    if (!press.carried && name && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_AFTER) {
      press.carried = document.body.appendChild(sprite(name, "carried"));
      press.carried.style.width = press.carried.style.height = `${surface.spriteSize * 1.1}px`;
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
    const { entry } = surface;
    // The start of a move is picked on the press, so that it can be dragged. All else counts on release.
    const begins = entry.begins(target);
    const picked = begins && entry.taps[0] !== target;
    press = { target, begins, picked, x: event.clientX, y: event.clientY };
    if (picked) surface.tap(target);
    else surface.hover(target);
  });

  document.addEventListener("pointermove", (event) => {
    if (press?.begins) carry(event);
    surface.hover(elementAt(event)?.dataset.target);
  });

  document.addEventListener("pointerup", (event) => {
    const ended = release();
    if (!ended) return;
    const target = elementAt(event)?.dataset.target;
    if (event.pointerType !== "mouse") surface.hover(undefined);
    if (target === ended.target) {
      if (!ended.picked && !ended.carried) surface.tap(target);
    } else if (target && (ended.carried || !ended.begins)) {
      surface.tap(target, { dropped: Boolean(ended.carried) });
    }
  });

  document.addEventListener("pointercancel", release);

  // Assistive technology may click without any pointer.
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-target]")?.dataset.target;
    if (target && event.detail === 0 && !event.pointerType) surface.tap(target);
  });
}
