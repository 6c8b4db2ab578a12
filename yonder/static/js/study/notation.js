// The tree as text: the match's moves, with comments and variations between them.

import { byId, html, sprite, suited } from "../dom.js";

const VERDICTS = { "!": "good", "!!": "good", "?": "bad", "??": "bad", "?!": "bad" };

/** A note's Markdown was rendered by the server, with all HTML in it escaped. */
export function comment(note, isSigned) {
  const node = html("div", { class: "comment" });
  node.innerHTML = note.html;
  const name = note.credit || note.author;
  if (isSigned && name) node.firstElementChild?.prepend(html("b", { class: "author" }, name), " ");
  return node;
}

export class Notation {
  #box = byId("notation");
  #buttons = new Map();

  /** `isShown(node)` says whether to show a node and all that follows it. */
  constructor(art, { isShown, onPick }) {
    Object.assign(this, { art, isShown });
    this.#box.onclick = ({ target }) => {
      const id = target.closest("[data-node]")?.dataset.node;
      if (id) onPick(this.tree.nodes.get(id));
    };
    new ResizeObserver(() => this.mark(this.current)).observe(this.#box);
  }

  show(tree) {
    this.tree = tree;
    this.#buttons.clear();
    const authors = [...tree.notes.values()].filter(({ text }) => text).map((n) => n.credit || n.author);
    this.isSigned = new Set(authors).size > 1;
    const { scrollTop } = this.#box;
    this.#box.replaceChildren(...this.#comments(tree.root.comments), ...this.#after(tree.root, true));
    this.#box.scrollTop = scrollTop;
  }

  #comments(notes) {
    return notes.filter(({ text }) => text).map((note) => comment(note, this.isSigned));
  }

  /** All that follows a node. A variation comes after the move that it replaces. */
  #after(first, needsNumber) {
    const parts = [];
    for (let node = first, isFresh = needsNumber; node; ) {
      const children = node.children.filter(this.isShown);
      const next = node.main && !children[0]?.main ? undefined : children.shift();
      const asides = [
        ...this.#comments(next?.comments ?? []),
        ...children.map((one) => this.#variation(one)),
      ];
      if (next) parts.push(...this.#comments(next.leads), ...this.#move(next, isFresh));
      parts.push(...asides);
      isFresh = asides.length > 0 || (isFresh && !next?.number);
      node = next;
    }
    return parts;
  }

  #variation(node) {
    const comments = this.#comments(node.comments);
    return html(
      "div",
      { class: node.isTakenBack ? "variation taken-back" : "variation" },
      node.isTakenBack && html("span", { class: "hint" }, "Taken back: "),
      ...this.#comments(node.leads),
      ...this.#move(node, true),
      ...comments,
      ...this.#after(node, comments.length > 0 || !node.number),
    );
  }

  #move(node, isFresh) {
    const signs = node.comments.flatMap((note) => note.signs).filter((sign) => !sign.startsWith("$"));
    // A claimed word is listed once, with its verdict.
    if (node.is_claim && node.children.length && !node.comments.length && !isFresh) return [];
    const isPair = this.art.emblems.length === 2;
    const last = node.parent.counts[0];
    const opensRow = node.number && (node.number !== last.number || !node.parent.parent);
    const isNumbered = node.number && (isFresh || opensRow || this.tree.boards.length > 1);
    const classes = ["move", node.actor === "chance" && "by-chance", node.isTrial && "trial"];
    const button = html(
      "button",
      { type: "button", class: classes.filter(Boolean).join(" "), tabindex: -1, "data-node": node.id },
      isNumbered && html("span", { class: "number" }, `${node.number}${isPair && node.seat ? "…" : "."}`),
      !isPair && node.number && sprite(this.art.emblems[node.seat]),
      html("span", { class: "said" }, ...suited(node.text)),
      ...[...new Set(signs)].map((sign) => html("b", { class: `glyph ${VERDICTS[sign] ?? ""}` }, sign)),
      node.comments.some(({ marks }) => marks.length) &&
        html("span", { class: "number", title: "Marked" }, "↗"),
    );
    this.#buttons.set(node, button);
    return [button];
  }

  mark(node) {
    this.current = node;
    this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(node);
    button?.setAttribute("aria-current", true);
    const [top, { scrollTop, clientHeight }] = [button?.offsetTop ?? 0, this.#box];
    if (top < scrollTop || top > scrollTop + clientHeight * 0.7) this.#box.scrollTop = top - clientHeight / 3;
  }
}
