/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
