// A study's chapters, and presenting: one contributor leads, and whoever follows sees their board.

import * as api from "../lib/api.js";
import {
  byId,
  closest,
  dataOf,
  findOne,
  html,
  isField,
  maybeById,
  setChildren,
  setText,
} from "../lib/dom.js";
import { codeOf, messageOf } from "../lib/http.js";
import { showProblem } from "../table/problem.js";
import { aloneKey } from "./following.js";

/** @import { Presenting } from "../lib/api.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Chapter, Presenter, ReplaySetup, Study, Viewpoint } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

const HEARTBEAT_EVERY = 20_000; // the server forgets a presenter who falls silent

/**
 * A dialog that is closed keeps up with what others have saved.
 * @param {string} id
 * @param {Chapter | Study} saved
 */
function showSaved(id, saved) {
  const dialog = maybeById(id);
  if (!(dialog instanceof HTMLDialogElement) || dialog.open) return;
  const form = findOne(dialog, "form", HTMLFormElement);
  /** @type {Map<string, unknown>} */
  const values = new Map(Object.entries(saved));
  for (const field of [...form.elements].filter(isField).filter(({ name }) => values.has(name))) {
    const value = values.get(field.name);
    if (field instanceof HTMLSelectElement)
      for (const option of field.options) option.defaultSelected = option.value === String(value ?? "");
    else if (field instanceof HTMLInputElement && field.type === "checkbox")
      field.defaultChecked = Boolean(value);
    else field.defaultValue = String(value ?? "");
  }
  form.reset();
}

export class Chapters {
  #follows = byId("follow", HTMLInputElement);
  /** @type {Promise<unknown>} */
  #told = Promise.resolve();
  /** @type {Presenting | undefined} */
  #latest;
  /** @type {Omit<Presenting, "chapter"> | undefined} */
  #shown;

  /**
   * @param {Study} study
   * @param {ReplaySetup} setup
   * @param {Viewer} viewer
   */
  constructor(study, { chapter, user }, viewer) {
    this.chapter = chapter;
    this.user = user;
    this.viewer = viewer;
    this.stored = aloneKey(study.id);
    this.#follows.checked = !sessionStorage.getItem(this.stored) && !(study.presenter && location.hash);
    setInterval(() => this.#isPresenting && this.#lead(), HEARTBEAT_EVERY);
    this.#follows.onchange = () => this.#setFollowing(this.#follows.checked);
    maybeById("present")?.addEventListener("click", () =>
      this.#isPresenting ? this.#tell({ chapter: null }) : this.#lead(),
    );
    byId("chapters").onclick = ({ target }) => {
      if (closest(target, "a")) this.stopFollowing();
      const { id, place } = dataOf(target);
      if (id) api.moveChapter(study.id, Number(id), Number(place)).catch(this.#fail);
    };
    this.study = study;
  }

  /** @param {unknown} error */
  #fail = (error) => showProblem(messageOf(error));

  get current() {
    return this.study.chapters.find(({ id }) => id === this.chapter);
  }

  get #isPresenting() {
    return Boolean(this.user) && this.study.presenter?.name === this.user;
  }

  /** @param {boolean} follows */
  #setFollowing(follows) {
    this.#follows.checked = follows;
    sessionStorage.setItem(this.stored, follows ? "" : "yes");
    this.#catchUp();
  }

  /** For a reader who moves by themselves. */
  stopFollowing() {
    if (this.study.presenter && !this.#isPresenting) this.#setFollowing(false);
  }

  async refresh() {
    const study = await api
      .getStudy(this.study.id)
      .catch((error) => codeOf(error) === "not_found" && this.viewer.loader.restart());
    if (study) this.show(study);
  }

  show(study = this.study) {
    const [was, now] = [this.study, study].map(({ chapters }) =>
      chapters.find(({ id }) => id === this.chapter),
    );
    if (!now || now.closed || study.may_edit !== this.study.may_edit) return this.viewer.loader.restart();
    this.study = study;
    if (now === was || now.is_quiz !== was?.is_quiz || now.seat !== was.seat)
      this.viewer.exercise?.showChapter(now);
    showSaved("edit-chapter", now);
    showSaved("edit-study", study);
    setText(byId("study-title"), study.title);
    setText(byId("chapter-title"), study.title.endsWith(now.title) ? "" : `: ${now.title}`);
    /**
     * @param {number} id
     * @param {number} place
     * @param {string} sign
     * @param {string} label
     */
    const arrow = (id, place, sign, label) =>
      study.chapters[place] &&
      html("button", { type: "button", "data-id": id, "data-place": place, "aria-label": label }, sign);
    const rows = study.chapters.map(({ id, title, url, is_quiz, closed }, place) =>
      html(
        "li",
        {},
        html(
          "a",
          { href: url, "aria-current": id === this.chapter ? "page" : undefined },
          `${place + 1}. ${title}`,
        ),
        (is_quiz || closed === "homework") &&
          html("span", { class: "hint" }, closed === "homework" ? "Homework" : "Quiz"),
        study.may_edit && arrow(id, place - 1, "↑", `Move ${title} up`),
        study.may_edit && arrow(id, place + 1, "↓", `Move ${title} down`),
      ),
    );
    setChildren(byId("chapters"), rows);
    this.showPresenter(study.presenter);
  }

  /** @param {Presenter | null} presenter */
  showPresenter(presenter) {
    this.study.presenter = presenter;
    byId("following").hidden = !presenter || this.#isPresenting;
    setText(byId("presenter"), presenter?.name ?? "");
    if (maybeById("present")) setText(byId("present"), this.#isPresenting ? "Stop presenting" : "Present");
    this.#catchUp();
  }

  #catchUp() {
    const { presenter, chapters } = this.study;
    if (!presenter || this.#isPresenting || !this.#follows.checked) return;
    const there = chapters.find(({ id }) => id === presenter.chapter);
    if (there && there.id !== this.chapter) return location.assign(there.url);
    const [{ seat, eyes }, { viewpoint }] = [presenter, this.viewer];
    if (there && (seat !== viewpoint.seat || eyes !== viewpoint.eyes))
      this.viewer.setViewpoint({ seat, eyes });
    if (there) this.viewer.follow(presenter.node);
  }

  /**
   * In order, and only the latest of those that pile up.
   * @param {Presenting} place
   */
  #tell(place) {
    this.#latest = place;
    const send = () => this.#latest === place && api.present(this.study.id, place);
    this.#told = this.#told.then(send).catch(this.#fail);
  }

  #lead() {
    this.#tell({ chapter: this.chapter, ...this.#shown });
  }

  /**
   * @param {TreeNode} node
   * @param {Viewpoint} viewpoint
   */
  moved(node, { seat, eyes }) {
    const shown = { node: node.id, seat, eyes };
    if (node.isTrial || JSON.stringify(shown) === JSON.stringify(this.#shown)) return;
    this.#shown = shown;
    if (this.#isPresenting) this.#lead();
  }
}
