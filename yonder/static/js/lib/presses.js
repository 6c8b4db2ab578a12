// A double tap acts once, and a form or button with data-confirm first says what it will do.

import { closest, requireType } from "./dom.js";

// A form that leads to a download never leaves the page, and can be sent again after this long.
const UNDER_WAY = 8000;
/** @type {Map<HTMLFormElement, number>} */
const sentAt = new Map();
const DOUBLE_TAP = { ms: 300, pixels: 24 };
let isByFinger = false;
/** @type {MouseEvent | null} */
let lastTap = null;

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Not every phone counts taps as it does a mouse's clicks.
 * @param {MouseEvent} event
 */
function isSecondTap(event) {
  if (!isByFinger || !event.detail) return false; // a key or a script has no count
  const first = lastTap;
  lastTap = event;
  if (!first || event.timeStamp - first.timeStamp > DOUBLE_TAP.ms) return false;
  return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP.pixels;
}

/**
 * The second click may land on a button that the first has just put there.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const isButton = closest(event.target, "button, [type=submit], a.button");
  if (!isButton || closest(event.target, "[data-repeats]")) return;
  if (isSecondTap(event) || event.detail > 1) stop(event);
}

/** @param {SubmitEvent} event */
function askFirst(event) {
  const form = requireType(event.target, HTMLFormElement, "the submission");
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  const isUnderWay = form.inert || Date.now() - (sentAt.get(form) ?? 0) < UNDER_WAY;
  if (isUnderWay || (question && !confirm(question))) stop(event);
}

/** @param {SubmitEvent} event */
function noteSending({ target, defaultPrevented }) {
  const form = requireType(target, HTMLFormElement, "the submission");
  if (!defaultPrevented && form.getAttribute("method") === "post") sentAt.set(form, Date.now());
}

/** @param {PointerEvent} event */
function notePointer({ pointerType }) {
  isByFinger = pointerType === "touch";
}

export function guardPresses() {
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", askFirst, { capture: true });
  addEventListener("submit", noteSending);
  addEventListener("pageshow", () => sentAt.clear());
}
