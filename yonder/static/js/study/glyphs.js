// PGN's glyphs. Those without a button come from files, and are written like $36.

import { html } from "../lib/dom.js";

/** @type {Partial<Record<string, "good" | "bad">>} */
export const VERDICTS = { "!": "good", "!!": "good", "?": "bad", "??": "bad", "?!": "bad" };

// Those of one group contradict each other.
const GROUPS = [
  ["!", "?", "!!", "??", "!?", "?!", "$9"],
  ["□", "$8"],
  ["=", "$11", "$12", "∞", "+=", "=+", "±", "∓", "+-", "-+", "$20", "$21"],
];
// The first of each pair is about the first side, and the next about the second.
/** @type {Partial<Record<number, [symbol: string, meaning: string]>>} */
const OF_A_SIDE = {
  22: ["⊙", "is in zugzwang"],
  26: ["○", "has more space"],
  32: ["↻", "leads in development"],
  36: ["↑", "has the initiative"],
  40: ["→", "has the attack"],
  44: ["=/∞", "has compensation"],
  132: ["⇆", "has counterplay"],
  138: ["⊕", "is short of time"],
};

/**
 * @param {string} one
 * @param {string} other
 */
export const areRivals = (one, other) =>
  one === other || GROUPS.some((group) => group.includes(one) && group.includes(other));

/** @param {string} sign */
export function glyph(sign) {
  const number = sign.startsWith("$") ? Number(sign.slice(1)) : Number.NaN;
  const [symbol = sign, meaning] = OF_A_SIDE[number - (number % 2)] ?? [];
  const title = meaning && `The ${number % 2 ? "second" : "first"} side ${meaning} (${sign})`;
  return html("b", { class: `glyph ${VERDICTS[sign] ?? ""}`, title }, symbol);
}
