/** @import { State } from "../types/match.js" */

const DAY = 24 * 60 * 60; // seconds

/**
 * From a day up, a clock is for correspondence.
 * @param {Pick<State, "clock">} state
 */
export const hasLiveClock = ({ clock }) => (clock?.initial ?? DAY) < DAY;
