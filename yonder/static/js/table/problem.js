import { byId, setText } from "../lib/dom.js";

/**
 * Says why something was refused, or with "" takes that away.
 * @param {string} text
 */
export function showProblem(text) {
  byId("problem").hidden = !text;
  setText(byId("problem"), text);
}
