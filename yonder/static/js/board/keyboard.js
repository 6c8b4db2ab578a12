// Arrow keys move to the nearest spot on screen, so they work on any shape of board, turned any way.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;
const REVEALED = ".spot[data-after]:not(.away)";

function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function neighbour(from, [wayX, wayY]) {
  const [x, y] = centre(from);
  let [nearest, least] = [from, Number.POSITIVE_INFINITY];
  // Spots that a pick has brought up lie between the others, and are then all that matters.
  const revealed = from.parentNode.querySelectorAll(REVEALED);
  for (const spot of revealed.length ? revealed : from.parentNode.querySelectorAll(".spot:not(.away)")) {
    const [spotX, spotY] = centre(spot);
    const ahead = (spotX - x) * wayX + (spotY - y) * wayY;
    const cost = ahead + SIDEWAYS_COST * Math.abs((spotX - x) * wayY + (spotY - y) * wayX);
    if (ahead > 1 && cost < least) [nearest, least] = [spot, cost];
  }
  return nearest;
}

export function listenToKeyboard(root, surface) {
  const offerToWriter = (event) => {
    const isTaken =
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      event.target.closest("input, textarea, select, dialog");
    if (!isTaken && !surface.entry.taps.length && surface.writer?.key(event)) event.preventDefault();
  };
  document.addEventListener("keydown", offerToWriter, { capture: true });

  root.addEventListener("keydown", (event) => {
    const node = event.target.closest("[data-target]");
    if (!node || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      surface.tap(node.dataset.target);
      root.querySelector(node.matches(".spot") ? ".chooser button" : REVEALED)?.focus();
    } else if (event.key === "Escape") {
      surface.cancel();
    } else if (event.key in WAYS && node.matches(".spot")) {
      const to = neighbour(node, WAYS[event.key]);
      const ids = [node.dataset.spot, to.dataset.spot];
      if (event.shiftKey && ids.every((id) => surface.rack.has(id))) surface.rack.move(...ids);
      else to.focus();
    } else {
      return;
    }
    event.preventDefault();
    if (!node.isConnected) root.querySelector('.spot[tabindex="0"]')?.focus();
  });

  document.addEventListener("keydown", ({ key }) => key === "Escape" && surface.cancel());

  // The board is one stop for the Tab key: the spot that last had the focus.
  root.addEventListener("focusin", ({ target }) => {
    if (target.matches(".spot")) {
      target.parentNode.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
      target.setAttribute("tabindex", 0);
    }
    if (target.matches(":focus-visible")) surface.hover(target.dataset.target);
  });

  // A click leaves the focus off the board, so that the arrow keys go on stepping through the moves.
  root.addEventListener("mousedown", (event) => {
    if (!event.target.matches(".spot")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
}
