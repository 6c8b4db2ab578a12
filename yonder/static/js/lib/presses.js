// A double tap acts once, and a form or button with data-confirm first says what it will do.

import { closest, requireType } from "./dom.js";

// A form that leads to a download never leaves the page, and can be sent again after this long.
const UNDER_WAY = 8000;
/** @type {Map<HTMLFormElement, number>} */
const sentAt = new Map();

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * The second click may land on a button that the first has just put there.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const isButton = closest(event.target, "button, [type=submit], a.button");
  if (event.detail > 1 && isButton && !closest(event.target, "[data-repeats]")) stop(event);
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

export function guardPresses() {
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", askFirst, { capture: true });
  addEventListener("submit", noteSending);
  addEventListener("pageshow", () => sentAt.clear());
}
