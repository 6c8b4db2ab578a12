// On a phone the panel is below the screen, so a bar shows its headline and leads to its parts.

import { byId, findAll, findOne, maybeById } from "../lib/dom.js";

const SLACK = 3; // pixels of a line that can be covered while it is still read

/**
 * Calls back whenever an element comes wholly into view above the bar, or leaves it.
 * @param {Element} node
 * @param {(isInView: boolean) => void} onChange
 */
export function watchView(node, onChange) {
  const observer = new IntersectionObserver(
    (entries) => onChange((entries.at(-1)?.intersectionRatio ?? 0) > 0.9),
    { threshold: [0, 0.9, 1], rootMargin: `0px 0px -${byId("shortcuts").offsetHeight}px` },
  );
  observer.observe(node);
}

/** @param {number} count */
export function showUnread(count) {
  byId("unread").hidden = !count;
  byId("unread").textContent = String(count);
  byId("to-chat").setAttribute("aria-label", count ? `Chat, ${count} new` : "Chat");
}

/** Shows in the bar what does not fit above it: the headline, and what has happened or else what to do. */
function showLead() {
  const [headline, lead, bar] = [byId("headline"), byId("to-headline"), byId("shortcuts")];
  if (!bar.offsetHeight) return; // the whole panel is in view
  const card = findOne(document, ".standing", HTMLElement);
  const edge = bar.getBoundingClientRect().top + SLACK;
  /** @param {Element} node */
  const isBelow = (node) => node.getBoundingClientRect().bottom > edge;
  const isAbove = headline.getBoundingClientRect().top < -SLACK;
  // The end may be cut off, so the latest comes first, and the viewer's own roll last.
  const news = [".warning", ":not(.warning, .own)", ".own"]
    .flatMap((kind) => findAll(byId("recap"), `p${kind}`, HTMLElement).reverse())
    .filter(isBelow);
  const more = isAbove ? [] : news.length ? news : [byId("prompt")].filter(isBelow);

  const text = findOne(lead, "span", HTMLElement).dataset;
  text.headline = isAbove || isBelow(headline) ? `${headline.textContent} ${isAbove ? "↑" : "↓"} ` : "";
  text.more = more.map((node) => node.textContent).join(" ");
  lead.hidden = !text.headline && !text.more;
  lead.setAttribute("aria-label", `${headline.textContent}: show more`);
  lead.classList.toggle("mine", card.classList.contains("mine"));
  // From further down the page, it leads back to the board.
  lead.onclick = () => (isAbove ? scrollTo(0, 0) : card.scrollIntoView({ block: "nearest" }));
}

export function offerShortcuts() {
  let frame = 0;
  const update = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(showLead);
  };
  const changes = new MutationObserver(update);
  for (const id of ["headline", "prompt", "recap"]) changes.observe(byId(id), { childList: true });
  new ResizeObserver(update).observe(document.body);
  for (const kind of ["scroll", "resize"]) addEventListener(kind, update, { passive: true });
  byId("to-chat").onclick = () => {
    findOne(document, ".chat", HTMLElement).scrollIntoView();
    // The field would bring up a keyboard, which covers what was said.
    (byId("messages").childElementCount
      ? byId("messages")
      : maybeById("say")?.querySelector("input")
    )?.focus();
  };
}
