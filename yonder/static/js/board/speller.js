// Entering a word by typing it, tapping its letters, or tracing through them.

import { html, svg } from "../lib/dom.js";

export class Speller {
  picked = []; // the spots tapped, as long as the field holds just their letters
  #scene = null;
  #isOpen = false;
  #traced = false;

  /** `desk` is the surface: it knows the spots, sends words, and draws. */
  constructor(art, desk) {
    Object.assign(this, { art, desk, links: art.speller.links });
    const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false };
    this.field = html("input", {
      "aria-label": "Your word",
      placeholder: art.speller.hint,
      maxlength: 60,
      enterkeyhint: "send",
      ...plain,
      oninput: () => this.#change([], this.field.value),
    });
    // Pressing a button must not close a phone's keyboard.
    const onmousedown = (event) => event.preventDefault();
    this.node = html(
      "form",
      { class: "shelf", hidden: true, onsubmit: (event) => this.#submit(event) },
      this.field,
      html("button", { type: "button", onmousedown, onclick: () => this.clear() }, "Clear"),
      html("button", { class: "go", onmousedown }, "OK"),
    );
  }

  show(scene, mode) {
    const isOpen = mode === "move";
    if (mode === "look") [this.picked, this.field.value] = [[], ""];
    this.node.hidden = mode === "look";
    for (const control of this.node.elements) control.disabled = !isOpen;
    if (
      isOpen &&
      !this.#isOpen &&
      matchMedia("(hover: hover)").matches &&
      document.activeElement === document.body
    )
      this.field.focus({ preventScroll: true });
    [this.#scene, this.#isOpen] = [scene, isOpen];
    if (this.picked.some((id) => !scene.pieces[id])) this.picked = [];
  }

  #letters(id) {
    return this.art.sprites[this.#scene.pieces[id]]?.letters;
  }

  #change(picked, text = picked.map((id) => this.#letters(id)).join("")) {
    this.picked = picked;
    this.field.value = text;
    this.desk.draw();
  }

  #follows(id) {
    return !this.links || !this.picked.length || this.links[this.picked.at(-1)].includes(id);
  }

  #submit(event) {
    event?.preventDefault();
    const word = this.field.value.trim();
    if (word) this.desk.sendWord(word, word);
    this.clear();
  }

  clear() {
    this.#change([]);
  }

  /** Enters a word without sending it, and traces it if the letters are linked. */
  suggest(word) {
    const trace = (path, rest, next) => {
      if (!rest) return path;
      const fits = (id) => !path.includes(id) && rest.startsWith(this.#letters(id)?.toLowerCase());
      const onwards = (id) => trace([...path, id], rest.slice(this.#letters(id).length), this.links[id]);
      return next.filter(fits).map(onwards).find(Boolean);
    };
    this.#change((this.links && trace([], word, Object.keys(this.links))) || [], word);
  }

  owns(id) {
    return this.#isOpen && Boolean(this.#letters(id));
  }

  carries() {
    return false;
  }

  /** A letter counts on the press, so that a trace can go on from it. */
  press(id) {
    this.#traced = false;
    this.tap(id);
    return true;
  }

  tap(id) {
    if (this.picked.includes(id)) this.#change(this.picked.slice(0, this.picked.indexOf(id)));
    else this.#change(this.#follows(id) ? [...this.picked, id] : [id]);
  }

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

  /** A letter typed anywhere on the page belongs to the word. */
  key({ key }) {
    if (this.#isOpen && /^([a-z]|Backspace)$/i.test(key)) this.field.focus({ preventScroll: true });
    return false;
  }

  pieces(pieces) {
    return pieces;
  }

  marks() {
    const points = this.picked.map((id) => this.desk.spot(id)).map(({ x, y }) => `${x},${y}`);
    return this.links ? [svg("polyline", { class: "trace", points: points.join(" ") })] : [];
  }
}
