// A double tap acts once, and a form or button with data-confirm first says what it will do.

// A form that leads to a download never leaves the page, and can be sent again after this long.
const UNDER_WAY = 8000;
const sentAt = new Map();

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second click may land on a button that the first has just put there. */
function dropSecondClick(event) {
  const isButton = event.target.closest?.("button, [type=submit], a.button");
  if (event.detail > 1 && isButton && !event.target.closest("[data-repeats]")) stop(event);
}

function askFirst(event) {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  const isUnderWay = form.inert || Date.now() - (sentAt.get(form) ?? 0) < UNDER_WAY;
  if (isUnderWay || (question && !confirm(question))) stop(event);
}

function noteSending({ target: form, defaultPrevented }) {
  if (!defaultPrevented && form.getAttribute("method") === "post") sentAt.set(form, Date.now());
}

export function guardPresses() {
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", askFirst, { capture: true });
  addEventListener("submit", noteSending);
  addEventListener("pageshow", () => sentAt.clear());
}
