// A study's chapters, and presenting: one contributor leads, and whoever follows sees their board.

import { byId, html, setChildren, setText } from "../lib/dom.js";
import { call } from "../lib/http.js";

const STILL_HERE = 20_000; // the server forgets a presenter who falls silent

/** A dialog that is closed keeps up with what others have saved. */
function showSaved(dialog, saved) {
  if (!dialog || dialog.open) return;
  const form = dialog.querySelector("form");
  for (const field of [...form.elements].filter(({ name }) => name in saved)) {
    const value = saved[field.name];
    if (field.options) for (const option of field.options) option.defaultSelected = option.value === value;
    else if (field.type === "checkbox") field.defaultChecked = value;
    else field.defaultValue = value;
  }
  form.reset();
}

export class Chapters {
  #told = Promise.resolve();

  constructor({ study, chapter, user }, viewer) {
    Object.assign(this, { chapter, user, viewer, route: `studies/${study.id}/` });
    this.stored = `alone:${study.id}`;
    byId("follow").checked = !sessionStorage.getItem(this.stored) && !(study.presenter && location.hash);
    setInterval(() => this.#isPresenting && this.#lead(), STILL_HERE);
    byId("follow").onchange = () => this.#setFollowing(byId("follow").checked);
    byId("present")?.addEventListener("click", () =>
      this.#isPresenting ? this.#tell({ chapter: null }) : this.#lead(),
    );
    byId("chapters").onclick = ({ target }) => {
      if (target.closest("a")) this.wander();
      const { id, place } = target.dataset;
      if (id) call("PATCH", `${this.route}chapters/${id}/`, { place: Number(place) }).catch(this.#fail);
    };
    this.study = study;
  }

  #fail = (error) => this.viewer.problem(error.message);

  get #isPresenting() {
    return Boolean(this.user) && this.study.presenter?.name === this.user;
  }

  #setFollowing(follows) {
    byId("follow").checked = follows;
    sessionStorage.setItem(this.stored, follows ? "" : "yes");
    this.#catchUp();
  }

  /** Whoever moves by themselves stops following. */
  wander() {
    if (this.study.presenter && !this.#isPresenting) this.#setFollowing(false);
  }

  async refresh() {
    const study = await call("GET", this.route).catch(
      (error) => error.cause === "not_found" && this.viewer.restart(),
    );
    if (study?.chapters) this.show(study);
  }

  show(study = this.study) {
    const [was, now] = [this.study, study].map(({ chapters }) =>
      chapters.find(({ id }) => id === this.chapter),
    );
    if (!now || study.may_edit !== this.study.may_edit) return this.viewer.restart();
    this.study = study;
    if (now.is_quiz !== was.is_quiz) this.viewer.setQuiz(now.is_quiz);
    showSaved(byId("edit-chapter"), now);
    showSaved(byId("edit-study"), study);
    setText(byId("study-title"), study.title);
    setText(byId("chapter-title"), study.title.endsWith(now.title) ? "" : `: ${now.title}`);
    const arrow = (id, place, sign, label) =>
      study.chapters[place] &&
      html("button", { type: "button", "data-id": id, "data-place": place, "aria-label": label }, sign);
    const rows = study.chapters.map(({ id, title, url, is_quiz }, place) =>
      html(
        "li",
        {},
        html(
          "a",
          { href: url, "aria-current": id === this.chapter ? "page" : undefined },
          `${place + 1}. ${title}`,
        ),
        is_quiz && html("span", { class: "hint" }, "Quiz"),
        study.may_edit && arrow(id, place - 1, "↑", `Move ${title} up`),
        study.may_edit && arrow(id, place + 1, "↓", `Move ${title} down`),
      ),
    );
    setChildren(byId("chapters"), rows);
    this.showPresenter(study.presenter);
  }

  showPresenter(presenter) {
    this.study.presenter = presenter;
    byId("following").hidden = !presenter || this.#isPresenting;
    setText(byId("presenter"), presenter?.name ?? "");
    if (byId("present")) setText(byId("present"), this.#isPresenting ? "Stop presenting" : "Present");
    this.#catchUp();
  }

  #catchUp() {
    const { presenter, chapters } = this.study;
    if (!presenter || this.#isPresenting || !byId("follow").checked) return;
    const there = chapters.find(({ id }) => id === presenter.chapter);
    if (there && there.id !== this.chapter) return location.assign(there.url);
    const [{ seat, eyes }, { looking }] = [presenter, this.viewer];
    if (there && (seat !== looking.seat || eyes !== looking.eyes)) this.viewer.look({ seat, eyes });
    if (there) this.viewer.follow(presenter.node);
  }

  /** In order, and only the latest of those that pile up. */
  #tell(place) {
    this.latest = place;
    const send = () => this.latest === place && call("POST", `${this.route}presenter/`, place);
    this.#told = this.#told.then(send).catch(this.#fail);
  }

  #lead() {
    this.#tell({ chapter: this.chapter, ...this.shown });
  }

  moved(node, { seat, eyes }) {
    const shown = { node: node.id, seat, eyes };
    if (node.isTrial || JSON.stringify(shown) === JSON.stringify(this.shown)) return;
    this.shown = shown;
    if (this.#isPresenting) this.#lead();
  }
}
