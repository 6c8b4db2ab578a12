// What the club has played from a position, and how it ended.

import { byId, html, suited } from "../lib/dom.js";

/** @import { Actor } from "../types/match.js" */
/** @import { PlayedMove, Position } from "../types/study.js" */

const SMALLEST_LABEL = 0.14;

/**
 * @param {PlayedMove} move
 * @param {string[]} sides
 */
function results({ wins, draws }, sides) {
  /** @type {[count: number, className: string, what: string][]} */
  const shares = wins.map((count, seat) => [count, `seat-${seat}`, `won by ${sides[seat]}`]);
  shares.splice(wins.length === 2 ? 1 : wins.length, 0, [draws, "drawn", "drawn"]);
  const all = shares.reduce((sum, [count]) => sum + count, 0);
  const some = shares.filter(([count]) => count);
  const parts = some.map(([count, className]) => {
    const part = html(
      "span",
      { class: className },
      count / all > SMALLEST_LABEL && `${Math.round((100 * count) / all)}%`,
    );
    part.style.flexGrow = String(count);
    return part;
  });
  const label = some.map(([count, , what]) => `${count} ${what}`).join(", ");
  return html("span", { class: "results", role: "img", "aria-label": label, title: label }, ...parts);
}

/**
 * @param {Pick<Position, "played" | "key">} position
 * @param {string[]} sides
 * @param {(move: string, actor: Actor) => void} onPlay
 */
export function showPlayed({ played, key }, sides, onPlay) {
  const rows = (played ?? []).map((row) =>
    html(
      "tr",
      {},
      html(
        "td",
        {},
        html("button", { type: "button", onclick: () => onPlay(row.move, row.actor) }, ...suited(row.text)),
      ),
      html(
        "td",
        {},
        html(
          "a",
          { href: `/matches/${row.latest}/replay/#reaching:${key}`, title: "See the latest" },
          String(row.games),
        ),
      ),
      html("td", {}, results(row, sides)),
    ),
  );
  byId("played", HTMLTableElement).tBodies[0].replaceChildren(...rows);
  byId("played").hidden = !rows.length;
  byId("unplayed").hidden = rows.length > 0;
}
