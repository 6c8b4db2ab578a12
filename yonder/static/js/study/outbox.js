// Edits that the club has not stored yet. They are sent in order until it has, and they outlast a reload.

const RETRY_AFTER = 3000;
// A request that never reached the club has no code.
const PASSING = [undefined, "unavailable", "rate_limited", "stale", "not_authenticated"];

const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Outbox {
  edits = []; // one with a `refusal` is kept for its writer to mend, and is not sent
  trouble = null; // the Error for which they wait
  #turn = Promise.resolve();
  #timer;

  /** `send(edit)` must be safe to repeat. `onRefusal(edit, error)` says whether to keep the edit. */
  constructor(name, { send, onRefusal, onChange }) {
    Object.assign(this, { name, send, onRefusal, onChange });
    this.#remember(() => {
      const left = JSON.parse(sessionStorage.getItem(name) ?? "[]");
      this.edits = left.map((edit) => ({ ...edit, refusal: undefined }));
    });
    addEventListener("online", () => this.flush());
  }

  /** A browser may have no storage to give. Leaving the page asks first in any case. */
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

  #remove(edit) {
    this.edits = this.edits.filter((one) => one !== edit);
  }

  add(fields, { replacing, isUrgent = false, delay = 0 } = {}) {
    this.#remove(replacing);
    const edit = { ...fields, key: newKey(), isUrgent };
    if (isUrgent) this.edits.splice(this.edits.filter((one) => one.isUrgent).length, 0, edit);
    else this.edits.push(edit);
    this.#changed();
    this.#flushAfter(delay);
  }

  #flushAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** Sends what waits. Then it runs `next`, if given, before anything else is sent. */
  flush(next = () => {}) {
    const done = this.#turn.then(() => this.#sendAll()).then(next);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #sendAll() {
    const due = [...this.edits];
    const first = () => this.edits.find((edit) => !edit.refusal && (edit.isUrgent || due.includes(edit)));
    this.trouble = first() ? this.trouble : null;
    for (let edit = first(); edit; edit = first()) {
      edit.tries = (edit.tries ?? 0) + 1;
      this.#changed();
      const error = await this.send(edit).catch((failure) => failure);
      this.trouble = error && PASSING.includes(error.cause) ? error : null;
      if (this.trouble) {
        this.#changed();
        return this.#flushAfter(RETRY_AFTER);
      }
      this.#remove(edit);
      if (error && this.onRefusal(edit, error)) this.edits.unshift({ ...edit, refusal: error.message });
      this.#changed();
    }
  }
}
