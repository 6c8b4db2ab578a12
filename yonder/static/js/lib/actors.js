/** @import { Actor } from "../types/match.js" */

/**
 * As opposed to chance, the referee, or nobody.
 * @param {Actor | null | undefined} actor
 */
export const isSeat = (actor) => typeof actor === "number";

/**
 * @param {number[]} seats
 * @param {Actor | null | undefined} actor
 */
export const isAmong = (seats, actor) => isSeat(actor) && seats.includes(actor);
