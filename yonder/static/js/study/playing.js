// Moves that the reader makes in the viewer: a variation, or a guess in a lesson.

import { isAmong, isSeat } from "../lib/actors.js";
import { fieldOf } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";

/** @import { Actor } from "../types/match.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * Goes on from the node in view. Resolves with the reason, if the move is refused.
 * @param {Viewer} viewer
 * @param {string} move
 * @param {Actor | null} actor
 * @returns {Promise<string | undefined>}
 */
export async function playMove(viewer, move, actor) {
  const { node: from, annotator, review, view } = viewer;
  viewer.takeControl();
  showProblem("");
  annotator?.box.hold();
  try {
    const step = await viewer.positions.step(from, move, actor, viewer.viewpoint);
    view.surface.statusLine.say("");
    const { tree } = viewer;
    const here = tree.locate(from).node;
    if (review?.lesson.setAt(here)) return review.lesson.guess(step).then(() => undefined);
    const known = tree.childBy(here, step);
    const next = known && viewer.isShown(known) ? known : tree.try(here, step);
    await viewer.redraw(next);
    if (next.is_claim && !next.children.length) return playMove(viewer, "?", "referee");
    if (next.isTrial) viewer.notes?.keep(next);
    turnToMover(viewer);
  } catch (error) {
    const reason = messageOf(error).replace(/^Move \d+, \S+: /, "");
    if (!view.surface.wordInput) showProblem(reason);
    if (viewer.position) view.show(viewer.node, viewer.position);
    return reason;
  } finally {
    annotator?.box.release();
  }
}

/**
 * With everything open, the annotator plays each side in turn.
 * @param {Viewer} viewer
 */
function turnToMover(viewer) {
  const { position, setup, viewpoint } = viewer;
  if (!position || !setup.has_secrets || viewpoint.eyes !== "all") return;
  const movers = position.to_move.filter(isSeat);
  if (movers.length && !isAmong(movers, position.seat)) viewer.setViewpoint({ seat: movers[0] });
}

/**
 * @param {Viewer} viewer
 * @param {HTMLFormElement} form
 */
export function listenToTypedMoves(viewer, form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const field = fieldOf(form, "move");
    const movers = viewer.position?.to_move ?? [];
    const actor = movers.find((mover) => mover === viewer.position?.seat) ?? movers.at(0) ?? null;
    const refusal = await playMove(viewer, field.value, actor);
    if (refusal) showProblem(refusal);
    else field.value = "";
  });
}
