// Suggests people from the register while a walk-in is typed.

import { byId, html, maybeById, requiredData } from "../lib/dom.js";
import { call, query } from "../lib/http.js";

const PAUSE = 150; // ms after the last key

/** @param {HTMLInputElement} line */
async function suggest(line) {
  const list = byId("known");
  const q = line.value;
  try {
    /** @type {{ results: { line: string, hint: string }[] }} */
    const { results } = await call("GET", `${requiredData(list, "route")}?${query({ q })}`);
    if (line.value === q)
      list.replaceChildren(...results.map((one) => html("option", { value: one.line }, one.hint)));
  } catch {
    // The line works without suggestions.
  }
}

if (maybeById("walk-in")) {
  const line = byId("walk-in", HTMLInputElement);
  let timer = 0;
  line.oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => suggest(line), PAUSE);
  };
}
