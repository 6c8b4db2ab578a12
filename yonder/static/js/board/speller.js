// Entering a word by typing it, tapping its letters, or tracing through them.

import { html, svg } from "../lib/dom.js";

/** @import { Art, Scene, SpellerArt } from "../types/scene.js" */
/** @import { Mode, Surface } from "./surface.js" */

export class Speller {
  /** @type {string[]} */
  picked = []; // the spots tapped, as long as the field holds just their letters
  /** @type {Scene["pieces"]} */
  #pieces = {};
  #isOpen = false;
  #traced = false;

  /**
   * @param {Art} art
   * @param {SpellerArt} speller
   * @param {Surface} surface
   */
  constructor(art, { hint, links }, surface) {
    this.art = art;
    this.links = links;
    this.surface = surface;
    const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false };
    this.field = html("input", {
      "aria-label": "Your word",
      placeholder: hint,
      maxlength: 60,
      enterkeyhint: "send",
      ...plain,
    });
    this.field.oninput = () => this.#change([], this.field.value);
    // Pressing a button must not close a phone's keyboard.
    /** @param {Event} event */
    const onmousedown = (event) => event.preventDefault();
    this.node = html(
      "form",
      { class: "shelf", hidden: true, onsubmit: (event) => this.#submit(event) },
      this.field,
      html("button", { type: "button", onmousedown, onclick: () => this.clear() }, "Clear"),
      html("button", { class: "go", onmousedown }, "OK"),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Mode} mode
   */
  show(scene, mode) {
    const isOpen = mode === "move";
    if (mode === "look") [this.picked, this.field.value] = [[], ""];
    this.node.hidden = mode === "look";
    for (const control of this.node.elements) control.toggleAttribute("disabled", !isOpen);
    if (
      isOpen &&
      !this.#isOpen &&
      matchMedia("(hover: hover)").matches &&
      document.activeElement === document.body
    )
      this.field.focus({ preventScroll: true });
    [this.#pieces, this.#isOpen] = [scene.pieces, isOpen];
    if (this.picked.some((id) => !scene.pieces[id])) this.picked = [];
  }

  /**
   * @param {string} id
   * @returns {string | undefined}
   */
  #letters(id) {
    return this.art.sprites[this.#pieces[id]]?.letters;
  }

  /** @param {string[]} picked */
  #change(picked, text = picked.map((id) => this.#letters(id)).join("")) {
    this.picked = picked;
    this.field.value = text;
    this.surface.draw();
  }

  /** @param {string} id */
  #follows(id) {
    const last = this.picked.at(-1);
    return !this.links || !last || this.links[last].includes(id);
  }

  /** @param {Event} [event] */
  #submit(event) {
    event?.preventDefault();
    const word = this.field.value.trim();
    if (word) this.surface.sendWord(word, word);
    this.clear();
  }

  clear() {
    this.#change([]);
  }

  /**
   * Enters a word without sending it, and traces it if the letters are linked.
   * @param {string} word
   */
  suggest(word) {
    const { links } = this;
    /** @type {(path: string[], rest: string, next: string[]) => string[] | undefined} */
    const trace = (path, rest, next) => {
      if (!rest) return path;
      for (const id of next) {
        const letters = this.#letters(id)?.toLowerCase();
        if (letters === undefined || path.includes(id) || !rest.startsWith(letters)) continue;
        const found = trace([...path, id], rest.slice(letters.length), links?.[id] ?? []);
        if (found) return found;
      }
    };
    this.#change(trace([], word, Object.keys(links ?? {})) ?? [], word);
  }

  /** @param {string} id */
  owns(id) {
    return this.#isOpen && Boolean(this.#letters(id));
  }

  carries() {
    return false;
  }

  /**
   * A letter counts on the press, so that a trace can go on from it.
   * @param {string} id
   */
  press(id) {
    this.#traced = false;
    this.tap(id);
    return true;
  }

  /** @param {string} id */
  tap(id) {
    if (this.picked.includes(id)) this.#change(this.picked.slice(0, this.picked.indexOf(id)));
    else this.#change(this.#follows(id) ? [...this.picked, id] : [id]);
  }

  /**
   * @param {string} id
   * @param {string} from
   */
  slide(id, from) {
    if (!this.links || !this.owns(id) || id === (this.#traced ? this.picked.at(-1) : from)) return;
    if (!this.#traced && this.picked.at(-1) !== from) this.picked = [from];
    this.#traced = true;
    if (id === this.picked.at(-2)) this.#change(this.picked.slice(0, -1));
    else if (!this.picked.includes(id) && this.#follows(id)) this.#change([...this.picked, id]);
  }

  release() {
    if (this.#traced && this.picked.length > 1) this.#submit();
    this.#traced = false;
  }

  /**
   * A letter typed anywhere on the page belongs to the word. Returns whether the key was used up.
   * @param {KeyboardEvent} event
   */
  key({ key, target }) {
    if (this.#isOpen && key === "Enter" && target === document.body) {
      this.#submit();
      return true;
    }
    if (this.#isOpen && /^([a-z]|Backspace)$/i.test(key)) this.field.focus({ preventScroll: true });
    return false;
  }

  /** @param {Scene["pieces"]} pieces */
  pieces(pieces) {
    return pieces;
  }

  marks() {
    const points = this.picked.flatMap((id) => this.surface.spot(id) ?? []).map(({ x, y }) => `${x},${y}`);
    return this.links ? [svg("polyline", { class: "trace", points: points.join(" ") })] : [];
  }
}
