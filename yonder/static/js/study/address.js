// The page's address names the node in view and the viewpoint.

import { maybeById } from "../lib/dom.js";
import { messageOf, query } from "../lib/http.js";
import { returnTo } from "../lib/returning.js";
import { showProblem } from "../table/problem.js";
import { addressOf, pathTo, readAddress } from "../tree/tree.js";

/** @import { ViewerSetup, Viewpoint } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

const REACHING = "reaching:"; // in a link from the explorer, before a position's key
const SETTLE = 200; // browsers refuse to change the address very often

const asked = new URLSearchParams(location.search);
/** @type {number | undefined} */
let timer;

export const asksForReview = asked.has("review");

/**
 * A side counts only with a player.
 * @param {string} names
 * @param {string} side
 */
export function playerFilter(names, side) {
  const player = /[^;\s]/.test(names) ? names.trim() : "";
  return { player, side: player && side ? Number(side) : null };
}

/**
 * @param {ViewerSetup} setup
 * @returns {Viewpoint}
 */
export function askedViewpoint({ match, sides, seat, has_secrets }) {
  const [number, eyes] = [Number.parseInt(asked.get("seat") ?? "", 10), asked.get("eyes")];
  const side = asked.get("side") ?? "";
  return {
    seat: sides[number] ? number : seat,
    eyes: has_secrets && (eyes === "seat" || eyes === "spectator") ? eyes : "all",
    explore: !match,
    ...playerFilter(asked.get("player") ?? "", Object.keys(sides).includes(side) ? side : ""),
  };
}

/** @param {Partial<Omit<Viewpoint, "explore">>} fields */
export function showInAddress(fields) {
  const shown = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", `?${query({ ...shown, ...fields })}${location.hash}`);
}

/**
 * Also in the links that lead back here.
 * @param {Viewer} viewer
 */
export function showAddress({ node, viewpoint: { seat, eyes }, setup }) {
  const hash = `#${addressOf(node)}`;
  returnTo(hash);
  const out = maybeById("open-in-club");
  if (out instanceof HTMLAnchorElement) {
    out.hash = hash;
    out.search = setup.has_secrets ? query({ seat, eyes }) : "";
  }
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", hash), SETTLE);
}

/**
 * Goes to a link's position. Moves that the viewer has no note of are tried.
 * @param {Viewer} viewer
 * @param {string} address
 */
export async function visitAddress(viewer, address) {
  clearTimeout(timer); // the link stays in the address while it is looked up
  const { positions, viewpoint } = viewer;
  const { id, steps } = readAddress(address);
  let node = viewer.tree.nodes.get(id);
  try {
    if (id.startsWith(REACHING))
      node = viewer.tree.nodes.get(await positions.reaching(id.slice(REACHING.length)));
    for (const step of steps) {
      if (!node) break;
      const { tree } = viewer;
      node =
        tree.along(node, step) ??
        tree.try(node, await positions.step(node, step.move, step.actor, viewpoint));
    }
  } catch (error) {
    showProblem(messageOf(error));
  }
  if (!node) {
    showAddress(viewer);
    if (address) showProblem("That position is not in this match.");
    return;
  }
  if (pathTo(node).some(({ isTakenBack }) => isTakenBack)) viewer.takenBackBox.checked = true;
  viewer.redraw(node);
}
