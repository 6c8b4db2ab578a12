// The control for who sees the viewer's notes on a match. It shows what is stored, or on its way.

import { byId } from "../lib/dom.js";
import { namesIn } from "../lib/forms.js";

export class Audience {
  #form = byId("audience");
  #shown;

  constructor(notes, viewer) {
    Object.assign(this, { notes, viewer });
    const { visibility, names } = this.#form.elements;
    byId("publish").querySelector("button").onclick = () => this.#choose("public", []);
    this.#form.onchange = this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#choose(visibility.value, visibility.value === "shared" ? namesIn(names.value) : []);
    };
  }

  #choose(visibility, shared_with) {
    this.viewer.problem("");
    this.notes.share({ visibility, shared_with });
  }

  show() {
    const own = [...this.viewer.tree.notes.values()].filter((note) => note.is_own);
    byId("publish").hidden = own.every((note) => note.visibility === "public");
    const { visibility, shared_with } = this.notes.audience;
    const { visibility: choice, names } = this.#form.elements;
    const readers = shared_with.join(", ");
    [choice.value, names.hidden] = [visibility, visibility !== "shared"];
    // Names that are being typed stay.
    if (readers !== this.#shown) names.value = readers;
    this.#shown = readers;
  }
}
