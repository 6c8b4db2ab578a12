// On a phone the panel is below the screen, so a bar shows its headline and leads to its parts.

import { byId, findOne, maybeById } from "../lib/dom.js";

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

export function offerShortcuts() {
  const [headline, lead] = [byId("headline"), byId("to-headline")];
  const card = findOne(document, ".standing", HTMLElement);
  let isHeadlineInView = true;

  function show() {
    const text = headline.textContent;
    // From further down the page, it leads back to the board.
    const isBelow = headline.getBoundingClientRect().top > 0;
    lead.dataset.text = `${text} ${isBelow ? "↓" : "↑"}`;
    lead.setAttribute("aria-label", `${text}: show more`);
    lead.classList.toggle("mine", card.classList.contains("mine"));
    lead.hidden = isHeadlineInView || !text;
    lead.onclick = () => (isBelow ? card.scrollIntoView({ block: "nearest" }) : scrollTo(0, 0));
  }

  watchView(headline, (isInView) => {
    isHeadlineInView = isInView;
    show();
  });
  new MutationObserver(show).observe(headline, { childList: true });
  addEventListener("scroll", show, { passive: true });
  byId("to-chat").onclick = () => {
    findOne(document, ".chat", HTMLElement).scrollIntoView();
    // The field would bring up a keyboard, which covers what was said.
    (byId("messages").childElementCount
      ? byId("messages")
      : maybeById("say")?.querySelector("input")
    )?.focus();
  };
}
