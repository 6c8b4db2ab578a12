// The control for who sees the viewer's notes on a match. It shows what is stored, or on its way.

import { byId, fieldOf, findOne } from "../lib/dom.js";
import { namesIn } from "../lib/forms.js";
import { showProblem } from "../table/problem.js";

/** @import { Audience } from "../types/study.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Audience["visibility"][]} */
const VISIBILITIES = ["private", "shared", "public"];

export class AudienceForm {
  #form = byId("audience", HTMLFormElement);
  #choice = fieldOf(this.#form, "visibility");
  #names = fieldOf(this.#form, "names");
  /** @type {string | undefined} */
  #shown;

  /**
   * @param {Notes} notes
   * @param {Viewer} viewer
   */
  constructor(notes, viewer) {
    this.notes = notes;
    this.viewer = viewer;
    findOne(byId("publish"), "button", HTMLButtonElement).onclick = () => this.#choose("public", []);
    /** @param {Event} event */
    const choose = (event) => {
      event.preventDefault();
      const visibility = VISIBILITIES.find((one) => one === this.#choice.value) ?? "private";
      this.#choose(visibility, visibility === "shared" ? namesIn(this.#names.value) : []);
    };
    this.#form.onchange = this.#form.onsubmit = choose;
  }

  /**
   * @param {Audience["visibility"]} visibility
   * @param {string[]} shared_with
   */
  #choose(visibility, shared_with) {
    showProblem("");
    this.notes.share({ visibility, shared_with });
  }

  show() {
    const own = [...this.viewer.tree.notes.values()].filter((note) => note.is_own);
    byId("publish").hidden = own.every((note) => note.visibility === "public");
    if (!this.notes.audience) return;
    const { visibility, shared_with } = this.notes.audience;
    const readers = shared_with.join(", ");
    [this.#choice.value, this.#names.hidden] = [visibility, visibility !== "shared"];
    // Names that are being typed stay.
    if (readers !== this.#shown) this.#names.value = readers;
    this.#shown = readers;
  }
}
