// Arrows and rings on the boards.

import { svg } from "../lib/dom.js";

/** @import { Colours, Mark, Scene, Spot, Steps } from "../types/scene.js" */
/** @import { Surface } from "./surface.js" */

/**
 * @param {Spot} start
 * @param {Spot} end
 * @param {string} paint
 */
function shape(start, end, paint) {
  const size = Math.max(50, Math.min(start.width, start.height, 110));
  if (start === end) {
    const ring = { cx: start.x, cy: start.y, r: size * 0.45, "stroke-width": size / 12 };
    return svg("circle", { ...ring, fill: "none", stroke: paint });
  }
  const [across, down] = [end.x - start.x, end.y - start.y];
  const neck = (Math.hypot(across, down) / size) * 100 - 42;
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return svg("path", {
    d: `M0-8H${neck}v-18l42 26l-42 26v-18H0a8 8 0 0 1 0-16z`,
    fill: paint,
    transform: `translate(${start.x} ${start.y}) rotate(${angle}) scale(${size / 100})`,
  });
}

/**
 * @param {Surface} surface
 * @param {Mark[]} marks
 * @param {Colours} colours
 */
export function drawMarks(surface, marks, colours) {
  for (const { spots, notes } of surface.boards) {
    const shapes = marks.flatMap(({ from, to = from, colour }) => {
      const [start, end] = [spots.get(from), spots.get(to)];
      return start && end ? shape(start, end, colours[colour]) : [];
    });
    notes.replaceChildren(...shapes);
  }
}

/**
 * @param {Steps} steps
 * @param {string} move
 * @returns {string[] | null}
 */
function tapsFor(steps, move) {
  for (const [target, next] of Object.entries(steps)) {
    const rest = typeof next === "string" ? next === move && [] : tapsFor(next, move);
    if (rest) return [target, ...rest];
  }
  return null;
}

/**
 * Arrows along the spots that one would tap to make the move. A word has none.
 * @param {string} move
 * @param {Scene} scene
 * @param {Surface} surface
 * @param {string} colour
 * @returns {Mark[]}
 */
export function marksFor(move, scene, surface, colour) {
  const spots = surface.boards.flatMap((board) => [...board.spots.values()]);
  const tapped = (tapsFor(scene.steps, move) ?? [])
    .map((target) => surface.spot(target) ?? spots.find((spot) => spot.target === target))
    .filter((spot) => spot !== undefined);
  if (tapped.length === 1 || tapped.some(({ shape, after }) => after || shape === "card"))
    return tapped.filter(({ after }) => !after).map(({ id }) => ({ from: id, colour }));
  return tapped.slice(1).map(({ id }, index) => ({ from: tapped[index].id, to: id, colour }));
}
