// Marks on a board for what has happened since the viewer's last move.

import { svg } from "../lib/dom.js";
import { outline } from "./spots.js";

/** @import { Point, Recap, Scene, Spot } from "../types/scene.js" */

const CLEARANCE = 34; // an arrow stops short of the piece that it points at
const HEAD = 30;

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrow([x, y], [endX, endY]) {
  const tip = Math.hypot(endX - x, endY - y) - CLEARANCE;
  const neck = Math.max(0, tip - HEAD);
  const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  return svg("path", {
    class: "recap-arrow",
    d: `M0-5H${neck}v-14L${tip} 0L${neck} 19v-14H0z`,
    transform: `translate(${x} ${y}) rotate(${angle})`,
  });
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
  // A piece may hide the shading of its spot.
  const covered = found(recap.spots).filter(({ id, shape }) => pieces[id] && shape !== "diamond");
  return [
    ...recap.arrows
      .map((ends) => ends.map(place))
      .flatMap(([from, to]) => (from && to ? arrow(from, to) : [])),
    ...covered.map((spot) => outline(spot, "recap-frame")),
    ...found(recap.hits).map((spot) => outline(spot, "recap-hit")),
  ];
}
