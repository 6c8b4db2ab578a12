// Marks on a board for what has happened since the viewer's last move.

import { svg } from "../lib/dom.js";
import { outline } from "./spots.js";

/** @import { Point, Recap, Scene, Spot } from "../types/scene.js" */

const CLEARANCE = 34; // an arrow stops short of the piece that it points at
const HEAD = 42;

/** @param {Point[]} way */
function arrow(way) {
  const [[x, y], [endX, endY]] = way.slice(-2);
  const angle = Math.atan2(endY - y, endX - x);
  const neck = Math.max(0, Math.hypot(endX - x, endY - y) - CLEARANCE - HEAD);
  const [neckX, neckY] = [x + neck * Math.cos(angle), y + neck * Math.sin(angle)];
  return svg(
    "g",
    { class: "recap-arrow" },
    svg("polyline", { points: [...way.slice(0, -1), [neckX, neckY]].join(" ") }),
    svg("path", {
      d: `M0-24L${HEAD} 0L0 24z`,
      transform: `translate(${neckX} ${neckY}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}

/**
 * What goes in front of the pieces. A point belongs to the first board.
 * @param {Recap} recap
 * @param {Map<string, Spot>} spots
 * @param {Scene["pieces"]} pieces
 * @param {boolean} isFirstBoard
 */
export function recapMarks(recap, spots, pieces, isFirstBoard) {
  /** @type {(end: string | Point) => Point | undefined} */
  const place = (end) => {
    if (typeof end !== "string") return isFirstBoard ? end : undefined;
    const spot = spots.get(end);
    return spot && [spot.x, spot.y];
  };
  /** @param {string[]} ids */
  const found = (ids) => ids.flatMap((id) => spots.get(id) ?? []);
  const ways = recap.arrows.map((way) => way.map(place).filter((point) => point !== undefined));
  // A piece may hide the shading of its spot.
  const covered = found(recap.spots).filter(({ id, shape }) => pieces[id] && shape !== "diamond");
  return [
    ...ways.filter((way) => way.length > 1).map(arrow),
    ...covered.map((spot) => outline(spot, "recap-frame")),
    ...found(recap.hits).map((spot) => outline(spot, "recap-hit")),
  ];
}
