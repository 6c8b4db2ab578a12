// On a page without the viewer, a reader still goes along when a presenter opens another chapter.

import * as api from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { followTopic } from "../lib/topics.js";

/** @import { ChapterAddress, Presenter } from "../types/study.js" */

/** @param {string} study */
export const aloneKey = (study) => `alone:${study}`;

/** @param {ChapterAddress} here */
export function followPresenter({ study, chapter }) {
  const follows = byId("follow", HTMLInputElement);
  follows.checked = !sessionStorage.getItem(aloneKey(study));

  async function look() {
    const shown = await api.getStudy(study).catch(() => null);
    if (!shown) return;
    const { presenter, chapters, may_edit } = shown;
    byId("following").hidden = !presenter || may_edit;
    setText(byId("presenter"), presenter?.name ?? "");
    const there = chapters.find(({ id }) => id === presenter?.chapter);
    if (there && there.id !== chapter && follows.checked && !may_edit) location.assign(there.url);
  }

  /** @param {Presenter | null} presenter */
  const isNews = (presenter) => presenter?.chapter !== chapter || byId("following").hidden;
  follows.onchange = () => {
    sessionStorage.setItem(aloneKey(study), follows.checked ? "" : "yes");
    look();
  };
  addEventListener("click", ({ target }) => {
    const leaves = target instanceof HTMLAnchorElement && !byId("following").hidden;
    if (leaves) sessionStorage.setItem(aloneKey(study), "yes");
  });
  followTopic(`studies/${study}`, {
    onFrame: (frame) => frame.type === "presenter" && isNews(frame.presenter) && look(),
    onRevalidate: look,
  });
}
