// The box for the viewer's comment. What is typed belongs to one position, and is kept until it is stored.

import { byId, setText } from "../dom.js";
import { ownNote } from "./notes.js";
import { addressOf } from "./tree.js";

const SAVE_AFTER = 700;
const RETRY_EVERY = 5000;

export class CommentBox {
  #field = byId("comment");
  #drafts = new Map(); // by address: { node, text, hasFailed }
  #saving;
  #isHeld = false;

  constructor(notes, onFocus) {
    this.notes = notes;
    this.#field.onfocus = onFocus;
    this.#field.oninput = () => this.#isHeld || this.#draft(this.#field.value);
    this.#field.onblur = () => this.#save();
    this.#field.addEventListener("keydown", ({ key }) => key === "Escape" && this.#field.blur());
    setInterval(() => notes.waiting || this.#save(), RETRY_EVERY);
    addEventListener("beforeunload", (event) => this.#drafts.size && event.preventDefault());
  }

  #draft(text) {
    this.#drafts.set(addressOf(this.node), { node: this.node, text });
    this.#report();
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.#save(), SAVE_AFTER);
  }

  #save() {
    for (const [address, draft] of this.#drafts) {
      if (draft.isSent) continue;
      draft.isSent = true;
      this.notes
        .write(draft.node, () => ({ text: draft.text }))
        .then((isSaved) => {
          Object.assign(draft, { isSent: false, hasFailed: !isSaved });
          if (isSaved && this.#drafts.get(address) === draft) this.#drafts.delete(address);
          this.#report();
        });
    }
  }

  #report() {
    const failed = [...this.#drafts.values()].find(({ hasFailed }) => hasFailed);
    const busy = this.#drafts.size ? "Saving…" : "Saved";
    setText(byId("saved"), failed ? `Not saved yet: ${failed.node.text ?? "the start"}` : busy);
  }

  /** A move is on its way, and whatever is typed until `release` is about that. */
  hold() {
    this.#isHeld = true;
    this.#field.value = "";
  }

  release() {
    const typed = this.#isHeld && this.#field.value;
    this.#isHeld = false;
    if (typed) this.#draft([this.#text, typed].filter(Boolean).join(" "));
    this.#fill();
  }

  get #text() {
    return this.#drafts.get(addressOf(this.node))?.text ?? ownNote(this.node)?.text ?? "";
  }

  #fill() {
    if (!this.#isHeld && this.#field.value !== this.#text) this.#field.value = this.#text;
  }

  show(node) {
    const stays = this.node && addressOf(node) === addressOf(this.node);
    const isWriting = stays && !this.#isHeld && document.activeElement === this.#field && this.#field.value;
    this.node = node;
    if (!stays) this.#save();
    // Someone else may have deleted the note from under the writer.
    if (isWriting && !this.#text) this.#draft(this.#field.value);
    this.#fill();
  }
}
