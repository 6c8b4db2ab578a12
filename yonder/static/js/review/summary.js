// The review's tab: each player's flaws, and the words that the chosen one missed.

import { byId, findAll, findOne, html, setChildren, setText } from "../lib/dom.js";
import { FLAWS, flawed } from "./flaws.js";
import { percent } from "./percent.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @import { Tree } from "../tree/tree.js" */
/** @import { MissedWord } from "../types/review.js" */
/** @import { ReplaySetup } from "../types/study.js" */
/** @import { ShownReview } from "./review.js" */

/**
 * @param {Attributes} attributes
 * @param {...Child} children
 */
const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, ...children);

/**
 * What to set as puzzles: inaccuracies only if there is nothing worse.
 * @param {Tree} tree
 * @param {number} seat
 */
export function puzzlesFor(tree, seat) {
  const grave = flawed(tree, seat, ["mistake", "blunder"]);
  return grave.length ? grave : flawed(tree, seat, ["inaccuracy"]);
}

/**
 * @param {Tree} tree
 * @param {number} seat
 * @param {string} side
 * @param {boolean} hasFlaws
 */
function row(tree, seat, side, hasFlaws) {
  const { user, alias, bot } = tree.state.seats[seat];
  const name = user ?? alias ?? (bot && `Bot (level\u00a0${bot})`);
  const counts = Object.entries(hasFlaws ? FLAWS : {}).map(([kind, { plural }]) => {
    const count = flawed(tree, seat, [kind]).length;
    const label = `${plural} of ${side}: ${count}. Go to the next.`;
    const link = { class: kind, "data-seat": seat, "data-flaw": kind, "aria-label": label, title: label };
    return html("td", {}, count ? button(link, String(count)) : "0");
  });
  const choice = html("input", { type: "radio", name: "reviewed", value: seat });
  const who = html("span", {}, side, " ", name && name !== side && html("span", { class: "hint" }, name));
  return html("tr", {}, html("th", { scope: "row" }, html("label", {}, choice, who)), ...counts);
}

/** @param {MissedWord} missed */
function missedWord({ seq, word, text, points, loss }) {
  const worth = html("span", { class: "hint" }, `+${points ?? percent(loss ?? 0)}`);
  return html("li", {}, button({ "data-seq": seq, "data-word": word }, text, worth));
}

/**
 * @param {ShownReview} review
 * @param {Tree} tree
 * @param {number} seat
 * @param {ReplaySetup} setup
 * @param {boolean} isLearning
 */
export function showSummary(review, tree, seat, { sides, own }, isLearning) {
  const { status, progress, moves, missed, engines } = review;
  byId("unreviewed").hidden = !["none", "failed"].includes(status);
  byId("reviewing").hidden = status !== "running";
  findOne(byId("reviewing"), "progress", HTMLProgressElement).value = progress;
  /** @type {Partial<Record<ShownReview["status"], string>>} */
  const news = {
    running: "The engine is going through the game. It goes on if you leave this page.",
    failed: "The engine stopped before the end.",
    done: "The review is ready.",
  };
  setText(byId("review-status"), news[status] ?? "");
  byId("review-status").classList.toggle("unseen", status === "done");
  byId("review-engines").hidden = !engines.length;
  setText(byId("review-engines"), `Judged by ${engines.join(" and ")}.`);

  const table = byId("flaws", HTMLTableElement);
  table.hidden = status !== "done" && !moves.length;
  findOne(table, "thead", HTMLElement).hidden = !moves.length;
  setChildren(
    table.tBodies[0],
    sides.map((side, number) => row(tree, number, side, moves.length > 0)),
  );
  findAll(table, "input", HTMLInputElement)[seat].checked = true;

  const hasPuzzles = puzzlesFor(tree, seat).length > 0;
  byId("learn").hidden = status !== "done" || !hasPuzzles || isLearning;
  setText(byId("learn"), `Learn from ${own.includes(seat) ? "my" : `${sides[seat]}'s`} mistakes`);
  const words = missed.filter((word) => word.seat === seat);
  byId("flawless").hidden = status !== "done" || hasPuzzles || words.length > 0;
  setText(byId("flawless"), `The engine found nothing better for ${sides[seat]}.`);
  byId("missed").hidden = status !== "done" || !words.length || isLearning; // they are the answers
  setText(findOne(byId("missed"), "h2", HTMLElement), `The best words that ${sides[seat]} missed`);
  setChildren(findOne(byId("missed"), "ol", HTMLElement), words.map(missedWord));
}
