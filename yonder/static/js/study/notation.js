// The tree as text: the match's moves, with comments and variations between them.

import { isAmong, isSeat } from "../lib/actors.js";
import { byId, closest, dataOf, html, sprite, suited } from "../lib/dom.js";
import { FLAWS } from "../review/flaws.js";
import { badge, badgesAt, isHint } from "./exercise-marks.js";
import { glyph, VERDICTS } from "./glyphs.js";

/** @import { MoveNode, TreeNode } from "../tree/nodes.js" */
/** @import { Note, RenderedNote } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * A file can credit anyone, so whoever brought a copy here is named too.
 * @param {Note} note
 */
export function signature({ credit, author }) {
  const via = credit && author ? [" ", html("span", { class: "hint" }, `via ${author}`)] : [];
  return [html("b", { class: "author" }, credit || author), ...via, " "];
}

/**
 * A note's Markdown was rendered by the server, with all HTML in it escaped.
 * @param {RenderedNote} note
 * @param {boolean} [isSigned]
 */
export function comment(note, isSigned) {
  const node = html("div", { class: "comment" });
  node.innerHTML = note.html;
  if (isHint(note)) node.firstElementChild?.prepend(badge("hint"), " ");
  if (isSigned && (note.credit || note.author)) node.firstElementChild?.prepend(...signature(note));
  return node;
}

/**
 * What the review says of a move, if anything.
 * @param {TreeNode} node
 * @param {string | undefined} text
 */
export const remarks = ({ listedFlaw }, text) =>
  listedFlaw && text ? [html("p", { class: `comment flaw ${listedFlaw.flaw}` }, ...suited(text))] : [];

export class Notation {
  #box = byId("notation");
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();

  #isSigned = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.#box.onclick = ({ target }) => {
      const node = viewer.tree.nodes.get(dataOf(closest(target, "[data-node]")).node ?? "");
      if (node) viewer.pick(node);
    };
    new ResizeObserver(() => this.mark(viewer.node)).observe(this.#box);
  }

  show() {
    const { tree } = this.viewer;
    this.#buttons.clear();
    const authors = [...tree.notes.values()].filter(({ text }) => text).map((n) => n.credit || n.author);
    this.#isSigned = new Set(authors).size > 1;
    const { scrollTop } = this.#box;
    this.#box.replaceChildren(...this.#comments(tree.root.comments), ...this.#line(...this.#next(tree.root)));
    this.#box.scrollTop = scrollTop;
  }

  /** @param {RenderedNote[]} notes */
  #comments(notes) {
    return this.viewer
      .shownOf(notes)
      .filter(({ text }) => text)
      .map((note) => comment(note, this.#isSigned));
  }

  /**
   * A move and all that follows it, each variation after the move that it replaces.
   * @param {MoveNode | undefined} first
   * @param {MoveNode[]} rivals
   * @returns {HTMLElement[]}
   */
  #line(first, rivals) {
    /** @type {HTMLElement[]} */
    const parts = [];
    let [node, others] = [first, rivals];
    /** @type {MoveNode | null} */
    let previous = null;
    while (node || others.length) {
      // A claimed word is listed once, with its verdict.
      const isListed = node && (!node.is_claim || !node.children.length || node.comments.length > 0);
      if (node) parts.push(...this.#comments(node.leads));
      if (node && !isListed) {
        const [verdict, more] = this.#next(node);
        [node, others] = [verdict, [...others, ...more]];
        continue;
      }
      if (previous && node?.number && this.viewer.tree.hasRows && node.seat !== previous.seat)
        parts.push(html("br"));
      if (node) parts.push(this.#move(node, previous));
      if (node?.number) previous = node;
      const asides = [
        ...(node ? remarks(node, this.viewer.review?.remarkOn(node)) : []),
        ...this.#comments(node?.comments ?? []),
        ...others.map((one) => this.#variation(one)),
      ];
      if (asides.length) previous = null;
      parts.push(...asides);
      [node, others] = node ? this.#next(node) : [undefined, []];
    }
    return parts;
  }

  /**
   * The move with which the line goes on, if it does, and the others.
   * @param {TreeNode} node
   * @returns {[MoveNode | undefined, MoveNode[]]}
   */
  #next(node) {
    const children = node.children.filter((child) => this.viewer.isShown(child));
    return node.main && !children[0]?.main && this.viewer.tree.mainLine.length > 1
      ? [undefined, children]
      : [children.shift(), children];
  }

  /** @param {MoveNode} node */
  #variation(node) {
    return html(
      "div",
      { class: node.isTakenBack ? "variation taken-back" : "variation" },
      node.isTakenBack && html("span", { class: "hint" }, "Taken back: "),
      ...this.#line(node, []),
    );
  }

  /**
   * `previous` is the move just before it in the same paragraph, if there is one.
   * @param {MoveNode} node
   * @param {MoveNode | null} previous
   */
  #move(node, previous) {
    const signs = node.comments.flatMap((note) => note.signs);
    const flaw = node.listedFlaw?.flaw;
    if (flaw && !signs.some((sign) => sign in VERDICTS)) signs.unshift(FLAWS[flaw].sign);
    const { boards, alternates } = this.viewer.tree;
    const board = boards.length > 1 ? "AB"[boards.findIndex((seats) => isAmong(seats, node.seat))] : "";
    const isNumbered = node.number && (node.number !== previous?.number || board);
    const hasEmblem = node.number && !alternates && node.seat !== previous?.seat;
    const classes = [
      "move",
      node.actor === "chance" && "by-chance",
      node.isTrial && !node.isAdvice && "trial",
      flaw,
    ];
    const button = html(
      "button",
      { type: "button", class: classes.filter(Boolean).join(" "), tabindex: -1, "data-node": node.id },
      isNumbered &&
        html("span", { class: "number" }, `${node.number}${board}${alternates && node.seat ? "…" : "."}`),
      hasEmblem && isSeat(node.seat) && sprite(this.viewer.setup.art.emblems[node.seat]),
      html("span", { class: "said" }, ...suited(node.text)),
      ...[...new Set(signs)].map(glyph),
      ...badgesAt(node),
      node.comments.some(({ marks }) => marks.length) &&
        html("span", { class: "number", title: "Marked" }, "↗"),
    );
    this.#buttons.set(node, button);
    return button;
  }

  /** @param {TreeNode} node */
  mark(node) {
    this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button =
      this.#buttons.get(node) ?? (node.is_claim ? this.#buttons.get(node.children[0]) : undefined);
    button?.setAttribute("aria-current", "true");
    const [top, { scrollTop, clientHeight }] = [button?.offsetTop ?? 0, this.#box];
    if (top < scrollTop || top > scrollTop + clientHeight * 0.7) this.#box.scrollTop = top - clientHeight / 3;
  }
}
