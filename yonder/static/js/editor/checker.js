// Asks the club what a position is written as, and whether it is possible. Only the latest answer counts.

import { pause } from "../lib/advice.js";
import * as api from "../lib/api.js";
import { messageOf } from "../lib/http.js";

/** @import { Arrangement, Draft, EditorSetup } from "../types/editor.js" */

const SETTLE = 120; // ms, so that a sweep of the eraser is one question

export class Checker {
  /** @type {Promise<string | null>} */
  #latest;
  /** @type {(() => void) | null} */
  #retry = null;

  /**
   * @param {EditorSetup} setup
   * @param {(problem: string | null) => void} onVerdict
   */
  constructor(setup, onVerdict) {
    this.setup = setup;
    this.onVerdict = onVerdict;
    this.#latest = Promise.resolve(setup.draft.problem ? null : setup.draft.setup);
  }

  /**
   * @param {Arrangement | { setup: string }} position
   * @param {(draft: Draft) => void} onDraft
   */
  check(position, onDraft) {
    const ask = async () => {
      await pause(SETTLE);
      if (this.#latest !== asked) return null;
      const draft = await api.draftPosition(this.setup, position).catch(messageOf);
      if (this.#latest !== asked) return null;
      if (typeof draft === "string") {
        this.#retry = () => this.check(position, onDraft);
        this.onVerdict(draft);
        return null;
      }
      onDraft(draft);
      this.onVerdict(draft.problem);
      return draft.problem ? null : draft.setup;
    };
    /** @type {Promise<string | null>} */
    const asked = ask();
    [this.#latest, this.#retry] = [asked, null];
  }

  /** The text of the position as it now stands, or null if no match can start from it. */
  async settled() {
    this.#retry?.();
    for (;;) {
      const asked = this.#latest;
      const text = await asked;
      if (asked === this.#latest) return text;
    }
  }
}
