// Fetches the tree again when it may have changed, or the whole page when that is not enough.

import * as api from "../lib/api.js";
import { maybeById } from "../lib/dom.js";
import { ApiError } from "../lib/http.js";
import { showHead } from "../table/verification.js";

/** @import { Viewer } from "./viewer.js" */

const RESTART_CHECK = 500;

export class Loader {
  #asked = 0;
  #shown = 0;
  /** @type {number | undefined} */
  #restartTimer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
  }

  /** Throws if it cannot, or if the page's member is no longer logged in. */
  async load() {
    const { viewer } = this;
    const { replay, notes } = viewer;
    if (!replay) return;
    const number = ++this.#asked;
    const sent = await api.getTree(replay, viewer.viewpoint);
    if (number < this.#shown) return;
    this.#shown = number;
    if (notes) {
      const isLoggedOut = sent.viewer !== replay.tree.viewer;
      notes.isLoggedOut = isLoggedOut;
      if (isLoggedOut) throw new ApiError("Your login has ended.", "not_authenticated");
    }
    if (sent.is_open !== viewer.tree.sent.is_open) this.restart();
    if (JSON.stringify(sent) === JSON.stringify(viewer.tree.sent)) return;
    const { head } = sent.state;
    if (head && head !== viewer.tree.state.head && maybeById("seal")) showHead(head);
    viewer.setTree(sent);
  }

  reload() {
    return this.load().catch(() => {});
  }

  /** Loads the page again, once nothing is being typed or is unsaved. */
  restart() {
    const { notes, annotator } = this.viewer;
    clearTimeout(this.#restartTimer);
    if (notes?.isWaiting || annotator?.box.hasFocus)
      this.#restartTimer = setTimeout(() => this.restart(), RESTART_CHECK);
    else location.reload();
  }
}
