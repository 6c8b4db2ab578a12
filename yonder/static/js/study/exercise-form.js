// The controls that make a chapter an exercise, and the club's summary of what it asks for.

import * as api from "../lib/api.js";
import { byId, fieldOf, findAll, html, setChildren, setText } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { addressOf, anchorOf, pathTo } from "../tree/tree.js";
import { hintAt, isMarked } from "./exercise-marks.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Chapter, ExerciseChange, ExerciseSummary } from "../types/study.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * A claimed word is listed with its verdict, but the claim is the move to find.
 * @param {TreeNode} node
 * @param {string} mark
 */
const bearerOf = (node, mark) =>
  ["answer", "also"].includes(mark) && node.parent?.is_claim ? node.parent : node;

/**
 * Whether a line goes on with another move, unless this one is marked as right.
 * @param {TreeNode} node
 */
function isAside(node) {
  const rivals = node.parent?.children ?? [];
  return rivals.length > 1 && node !== (rivals.find((one) => isMarked(one, "answer")) ?? rivals[0]);
}

export class ExerciseForm {
  #box = byId("exercise", HTMLDetailsElement);
  #terms = byId("exercise-terms", HTMLFormElement);
  #hint = fieldOf(byId("exercise-hint", HTMLFormElement), "hint");
  #buttons = findAll(byId("exercise-marks"), "button", HTMLButtonElement);
  /**
   * Hints that are typed and not stored, by address, each with the one that it replaces.
   * @type {Map<string, { hint: string, was_hint: string }>}
   */
  #drafts = new Map();
  #asked = 0;
  #saving = 0;
  #isEditingGoal = false;

  /**
   * @param {{ study: string, chapter: number }} of
   * @param {Notes} notes
   * @param {Viewer} viewer
   */
  constructor(of, notes, viewer) {
    this.of = of;
    this.notes = notes;
    this.viewer = viewer;
    this.node = viewer.node;
    this.#box.ontoggle = () => this.refresh();
    for (const button of this.#buttons) {
      const mark = button.value;
      button.onclick = () =>
        this.#change(bearerOf(this.node, mark), { mark, is_on: button.ariaPressed !== "true" });
    }
    this.#hint.oninput = () => {
      const address = addressOf(this.node);
      const was_hint = this.#drafts.get(address)?.was_hint ?? hintAt(this.node);
      this.#drafts.set(address, { hint: this.#hint.value, was_hint });
    };
    this.#hint.onfocus = () => viewer.takeControl();
    this.#hint.onchange = () => this.#saveHint();
    byId("exercise-hint").onsubmit = (event) => {
      event.preventDefault();
      this.#saveHint();
    };
    this.#terms.onsubmit = (event) => event.preventDefault();
    fieldOf(this.#terms, "moves").oninput = () => {
      this.#isEditingGoal = true;
    };
    for (const name of ["kind", "level", "moves"])
      fieldOf(this.#terms, name).onchange = () => this.#saveGoal();
    const [seat, isQuiz] = [fieldOf(this.#terms, "seat"), byId("is-quiz", HTMLInputElement)];
    seat.onchange = () => this.#changeChapter({ seat: seat.value ? Number(seat.value) : null });
    isQuiz.onchange = () => this.#changeChapter({ is_quiz: isQuiz.checked });
    const link = byId("try-exercise", HTMLAnchorElement);
    link.onclick = (event) => {
      event.preventDefault();
      notes.outbox.flushBefore(async () => location.assign(link.href));
    };
    addEventListener("beforereload", (event) => this.#drafts.size && event.preventDefault());
  }

  /**
   * @param {TreeNode | null} node
   * @param {ExerciseChange} change
   */
  async #change(node, change) {
    showProblem("");
    this.#saving++;
    const anchor = node && anchorOf(node);
    const isDone = await this.notes.arrange((editor) => editor.changeExercise(this.of, anchor, change));
    this.#saving--;
    this.refresh();
    return isDone;
  }

  /** @param {Partial<Chapter>} fields */
  async #changeChapter(fields) {
    await this.notes.arrange(async () => void (await api.changeChapter(this.of, fields)));
    const { chapters } = this.viewer;
    await chapters?.refresh();
    if (chapters?.current) this.showChapter(chapters.current);
  }

  async #saveHint() {
    const address = addressOf(this.node);
    const draft = this.#drafts.get(address);
    if (!draft || !(await this.#change(this.node, draft))) return;
    const later = this.#drafts.get(address);
    if (later === draft) this.#drafts.delete(address);
    else if (later) later.was_hint = draft.hint;
    this.show(this.node);
  }

  #saveGoal() {
    const [kind, level, moves] = ["kind", "level", "moves"].map((name) => fieldOf(this.#terms, name).value);
    if (kind === "hold" && !this.#terms.reportValidity()) return;
    this.#isEditingGoal = false;
    const length = kind === "hold" && moves ? Number(moves) : null;
    this.#change(null, { goal: kind ? { kind, level: Number(level), moves: length } : null });
  }

  /** Asks for the summary again, as the notes or the chapter have changed. */
  async refresh() {
    if (!this.#box.open) return;
    const number = ++this.#asked;
    const summary = await api.getExercise(this.of).catch((error) => messageOf(error));
    if (number !== this.#asked) return;
    if (typeof summary === "string") setText(byId("exercise-summary"), summary);
    else this.#showSummary(summary);
  }

  /** @param {ExerciseSummary} summary */
  #showSummary({ asks, warnings, goal }) {
    setChildren(byId("exercise-summary"), [
      ...(asks.length ? [html("p", {}, asks.join(" "))] : []),
      ...warnings.map((warning) => html("p", { class: "problem" }, warning)),
    ]);
    byId("try-exercise").hidden = !asks.length;
    if (this.#saving || this.#isEditingGoal) return;
    const [kind, level, moves] = ["kind", "level", "moves"].map((name) => fieldOf(this.#terms, name));
    kind.value = goal?.kind ?? "";
    if (goal) level.value = String(goal.level);
    moves.value = String(goal?.moves ?? "");
    level.parentElement?.toggleAttribute("hidden", !goal);
    moves.parentElement?.toggleAttribute("hidden", goal?.kind !== "hold");
  }

  /** @param {Chapter} chapter */
  showChapter({ is_quiz, seat }) {
    byId("is-quiz", HTMLInputElement).checked = is_quiz;
    fieldOf(this.#terms, "seat").value = String(seat ?? "");
    this.refresh();
  }

  /** @param {TreeNode} node */
  show(node) {
    this.node = node;
    const move = bearerOf(node, "answer");
    const start = pathTo(node).find((step) => isMarked(step, "start"));
    /** @type {Record<string, unknown>} */
    const fits = {
      start: node.parent,
      end: node.parent && node !== start,
      answer: isAside(move),
      also: isAside(move),
    };
    for (const button of this.#buttons) {
      const isOn = isMarked(bearerOf(node, button.value), button.value);
      button.ariaPressed = String(isOn);
      button.disabled = !isOn && !fits[button.value];
    }
    const isWrong = isAside(move) && !isMarked(move, "also");
    const role = isWrong
      ? `${node.text} is not the answer. Your comment on it is what a solver who tries it reads.`
      : "Choose a move in the list, or play another on the board, and mark it.";
    setText(byId("exercise-role"), role);
    const hint = this.#drafts.get(addressOf(node))?.hint ?? hintAt(node);
    if (this.#hint.value !== hint) this.#hint.value = hint;
  }
}
