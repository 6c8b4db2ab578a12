// Edits that the club has not stored yet. They are sent in order until it has, and they outlast a reload.

import { asError, codeOf, newKey } from "../lib/http.js";

/** @import { Edit, NewEdit } from "./edits.js" */

const RETRY_AFTER = 3000;
// A request that never reached the club has no code.
const TRANSIENT = [undefined, "unavailable", "rate_limited", "stale", "not_authenticated"];

/** @typedef {{ replacing?: Edit, isUrgent?: boolean, delay?: number }} QueueOptions */

/**
 * @typedef {object} OutboxHandlers
 * @property {(edit: Edit) => Promise<void>} send must be safe to repeat
 * @property {(edit: Edit, error: Error) => boolean} onRefusal says whether to keep the edit
 * @property {() => void} onChange
 */

export class Outbox {
  /** @type {Edit[]} */
  edits = [];
  /** @type {Error | null} */
  failure = null; // why they wait
  isRemembered = false;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {string} name
   * @param {OutboxHandlers} handlers
   */
  constructor(name, { send, onRefusal, onChange }) {
    this.name = name;
    this.send = send;
    this.onRefusal = onRefusal;
    this.onChange = onChange;
    this.#remember(() => {
      /** @type {Edit[]} */
      const left = JSON.parse(sessionStorage.getItem(name) ?? "[]");
      this.edits = left.map((edit) => ({ ...edit, refusal: undefined }));
    });
    addEventListener("online", () => this.flush());
  }

  /**
   * A browser may have no storage to give. Leaving the page asks first in any case.
   * @param {() => void} work
   */
  #remember(work) {
    try {
      work();
      this.isRemembered = true;
    } catch {
      this.isRemembered = false;
    }
  }

  #changed() {
    this.#remember(() =>
      this.edits.length
        ? sessionStorage.setItem(this.name, JSON.stringify(this.edits))
        : sessionStorage.removeItem(this.name),
    );
    this.onChange();
  }

  /** @param {Edit | undefined} edit */
  #remove(edit) {
    this.edits = this.edits.filter((one) => one !== edit);
  }

  /**
   * @param {NewEdit} fields
   * @param {QueueOptions} options
   */
  add(fields, { replacing, isUrgent = false, delay = 0 } = {}) {
    this.#remove(replacing);
    const edit = { ...fields, key: newKey(), isUrgent };
    if (isUrgent) this.edits.splice(this.edits.filter((one) => one.isUrgent).length, 0, edit);
    else this.edits.push(edit);
    this.#changed();
    this.#flushAfter(delay);
  }

  /** @param {number} delay */
  #flushAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  flush() {
    return this.flushBefore(async () => {});
  }

  /**
   * Sends what waits, and then runs `next` before anything else is sent.
   * @template T
   * @param {() => Promise<T>} next
   */
  flushBefore(next) {
    const done = this.#turn.then(() => this.#sendAll()).then(next);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #sendAll() {
    const due = [...this.edits];
    const first = () => this.edits.find((edit) => !edit.refusal && (edit.isUrgent || due.includes(edit)));
    this.failure = first() ? this.failure : null;
    for (let edit = first(); edit; edit = first()) {
      edit.tries = (edit.tries ?? 0) + 1;
      this.#changed();
      const error = await this.send(edit).catch(asError);
      this.failure = error && TRANSIENT.includes(codeOf(error)) ? error : null;
      if (this.failure) {
        this.#changed();
        return this.#flushAfter(RETRY_AFTER);
      }
      this.#remove(edit);
      if (error && this.onRefusal(edit, error)) this.edits.unshift({ ...edit, refusal: error.message });
      this.#changed();
    }
  }
}
