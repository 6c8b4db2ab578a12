// The real names that the viewer knows from their class. A page that shows them has them in #known-names.

import { maybeById } from "./dom.js";

/** @type {Map<string, string>} */
const known = new Map(Object.entries(JSON.parse(maybeById("known-names")?.textContent ?? "{}")));

/** @param {string} login */
export const knownAs = (login) => known.get(login) ?? login;
