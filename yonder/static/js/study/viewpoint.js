// The controls for whose eyes a match with secrets is seen through.

import { byId } from "../lib/dom.js";
import { showInAddress } from "./address.js";

/** @import { Viewpoint } from "../types/study.js" */

export class ViewpointControls {
  #eyes = byId("eyes", HTMLSelectElement);
  #allOpen = byId("all-open", HTMLInputElement);

  /** @param {(change: Partial<Viewpoint>) => void} onChange */
  constructor(onChange) {
    byId("sight").addEventListener("change", ({ target }) => {
      const seat = Number.parseInt(this.#eyes.value, 10);
      if (target === this.#eyes) this.#allOpen.checked = false;
      onChange({
        seat: seat || 0,
        eyes: this.#allOpen.checked ? "all" : Number.isNaN(seat) ? "spectator" : "seat",
      });
    });
  }

  /** @param {Viewpoint} viewpoint */
  show(viewpoint) {
    const { seat, eyes } = viewpoint;
    this.#eyes.value = eyes === "spectator" ? eyes : String(seat);
    this.#allOpen.checked = eyes === "all";
    showInAddress({ seat, eyes });
  }
}
