// What the club, or one player, has played from a position, and how it ended.

import { byId, fieldOf, findAll, html, setText, suited } from "../lib/dom.js";
import { query } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { playerFilter, showInAddress } from "./address.js";

/** @import { Actor } from "../types/match.js" */
/** @import { Art } from "../types/scene.js" */
/** @import { PlayedMove, Position, ReplaySetup, Viewpoint } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

const SMALLEST_LABEL = 0.14;
const LIGHT = 0.18; // the luminance above which black has more contrast than white

/**
 * Gives each seat's part of a bar the colour of its pieces, and black or white text, whichever reads better.
 * @param {Element} root
 * @param {Art} art
 */
function paintSeats(root, { emblems, sprites }) {
  for (const [seat, emblem] of emblems.entries()) {
    const { tint } = sprites[emblem];
    if (!tint) continue;
    const [red, green, blue] = [1, 3, 5].map(
      (at) => (Number.parseInt(tint.slice(at, at + 2), 16) / 255) ** 2.2,
    );
    for (const part of findAll(root, `.seat-${seat}`, HTMLElement)) {
      part.style.background = tint;
      part.style.color =
        0.2126 * red + 0.7152 * green + 0.0722 * blue > LIGHT ? "var(--on-light)" : "var(--on-seat)";
    }
  }
}

/**
 * @param {PlayedMove} move
 * @param {string[]} sides
 */
function results({ wins, draws }, sides) {
  /** @type {[count: number, className: string, what: string][]} */
  const shares = wins.map((count, seat) => [count, `seat-${seat}`, `won by ${sides[seat]}`]);
  shares.splice(wins.length === 2 ? 1 : wins.length, 0, [draws, "drawn", "drawn"]);
  const all = shares.reduce((sum, [count]) => sum + count, 0);
  if (!all) return html("span", { class: "hint" }, "No result");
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

/** @param {Viewer} viewer */
export function listenToPlayerFilter(viewer) {
  const form = byId("whose", HTMLFormElement);
  const [names, side] = [fieldOf(form, "player"), fieldOf(form, "side")];
  names.value = viewer.viewpoint.player;
  side.value = String(viewer.viewpoint.side ?? "");
  /** @param {Event} event */
  function narrow(event) {
    event.preventDefault();
    const whose = playerFilter(names.value, side.value);
    showProblem("");
    showInAddress(whose);
    viewer.setViewpoint(whose);
  }
  form.addEventListener("submit", narrow);
  form.addEventListener("change", narrow);
}

/**
 * @param {string | null | undefined} key
 * @param {Viewpoint} viewpoint
 */
function showSearchLink(key, { player, side }) {
  const link = byId("reached", HTMLAnchorElement);
  link.search = query({ ...Object.fromEntries(new URLSearchParams(link.search)), key, player, side });
  link.hidden = !key;
}

/**
 * @param {Pick<Position, "played" | "key" | "unexplored">} position
 * @param {Viewpoint} viewpoint
 * @param {Pick<ReplaySetup, "sides" | "art">} setup
 * @param {(move: string, actor: Actor) => void} onPlay
 */
export function showPlayed({ played, key, unexplored }, viewpoint, setup, onPlay) {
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
          { href: `/matches/${row.latest}/replay/#${row.seq ?? `reaching:${key}`}`, title: "See the latest" },
          String(row.games),
        ),
      ),
      html("td", {}, results(row, setup.sides)),
    ),
  );
  byId("played", HTMLTableElement).tBodies[0].replaceChildren(...rows);
  paintSeats(byId("played"), setup.art);
  byId("played").hidden = !rows.length;
  byId("unplayed").hidden = rows.length > 0;
  const games = viewpoint.player
    ? "game of that player in your archive"
    : "finished public match of this club";
  setText(byId("unplayed"), unexplored ?? `No ${games} has gone on from here.`);
  showSearchLink(key, viewpoint);
}
