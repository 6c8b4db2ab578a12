// The box for the viewer's comment. What is typed belongs to one position.

import { byId } from "../lib/dom.js";
import { addressOf } from "../tree/tree.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Notes } from "./notes.js" */

export class CommentBox {
  text = ""; // what the writer has before them, and so what their next keystroke replaces
  #field = byId("comment", HTMLTextAreaElement);
  #isHeld = false;

  /**
   * @param {Notes} notes
   * @param {TreeNode} node
   * @param {() => void} onFocus
   */
  constructor(notes, node, onFocus) {
    this.node = node;
    this.notes = notes;
    this.#field.onfocus = onFocus;
    this.#field.oninput = () => this.#isHeld || this.#write(this.#field.value);
    this.#field.onblur = () => notes.outbox.flush();
    this.#field.addEventListener("keydown", ({ key }) => key === "Escape" && this.#field.blur());
  }

  get hasFocus() {
    return document.activeElement === this.#field;
  }

  /** @param {string} text */
  #write(text, base = this.text) {
    this.text = text;
    this.notes.write(this.node, text, base);
  }

  /** A move is on its way, and whatever is typed until `release` is about that. */
  hold() {
    this.#isHeld = true;
    this.#field.value = "";
  }

  release() {
    const typed = this.#isHeld && this.#field.value;
    this.#isHeld = false;
    if (typed) this.#write([this.text, typed].filter(Boolean).join(" "));
    this.#fill();
  }

  #fill() {
    this.text = this.notes.textAt(this.node, this.text);
    if (!this.#isHeld && this.#field.value !== this.text) this.#field.value = this.text;
  }

  /** @param {TreeNode} node */
  show(node) {
    const stays = addressOf(node) === addressOf(this.node);
    const isWriting = stays && !this.#isHeld && this.hasFocus && document.hasFocus() && this.text;
    this.node = node;
    // Someone else may have deleted the note from under the writer.
    if (isWriting && !this.notes.textAt(node, this.text)) this.#write(this.text, "");
    this.#fill();
  }
}
