// The game and the options by which a bare list of moves is read.

import { byId, fieldOf, findAll, isField } from "../lib/dom.js";
import { showOptionsThatApply } from "../lib/option-fields.js";

const PREFIX = "option-";

export class GameChoice {
  #options = byId("game-options");

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onChange
   */
  constructor(form, onChange) {
    this.form = form;
    this.select = fieldOf(form, "game");
    this.select.onchange = () => {
      this.#showOptions();
      onChange();
    };
    this.#options.oninput = () => {
      showOptionsThatApply(form);
      onChange();
    };
  }

  #showOptions() {
    const slug = this.select.value;
    const fields = slug ? [byId(`options-of-${slug}`, HTMLTemplateElement).content.cloneNode(true)] : [];
    this.#options.replaceChildren(...fields);
    this.#options.hidden = !this.#options.childElementCount;
    showOptionsThatApply(this.form);
  }

  clear() {
    this.select.value = "";
    this.#showOptions();
  }

  /** @param {FormData} body */
  addTo(body) {
    body.set("game", this.select.value);
    const shown = findAll(this.#options, ".field:not([hidden]) [name]", HTMLElement).filter(isField);
    const options = shown.map((field) => [
      field.name.slice(PREFIX.length),
      field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value.trim(),
    ]);
    body.set("options", JSON.stringify(Object.fromEntries(options.filter(([, value]) => value !== ""))));
  }
}
