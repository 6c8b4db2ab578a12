// Ways to take a position elsewhere: its link, picture, embed and file, a study, or a new match.

import * as api from "../lib/api.js";
import { byId, copyField, fieldOf, findAll, findOne, maybeById, requiredData } from "../lib/dom.js";
import { attempt, leaveFor } from "../lib/forms.js";
import { query } from "../lib/http.js";
import { addressOf, pathTo } from "../tree/tree.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Position, Study } from "../types/study.js" */
/** @import { Viewer } from "./viewer.js" */

function showExports() {
  for (const link of findAll(document, "[data-export]", HTMLAnchorElement)) {
    const address = new URL(link.href);
    address.searchParams.set("notes", String(byId("with-notes", HTMLInputElement).checked));
    link.href = address.href;
  }
}

export class Sharing {
  /**
   * A second try must not make a second study.
   * @type {Study | undefined}
   */
  #made;
  #playOn = maybeById("play-on") && byId("play-on", HTMLFormElement);

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    for (const button of findAll(document, "[data-copies]", HTMLElement))
      button.onclick = () => copyField(byId(requiredData(button, "copies"), HTMLInputElement), button);
    maybeById("with-notes")?.addEventListener("change", showExports);
    maybeById("collect")?.addEventListener("submit", (event) => this.#collect(event));
    const playOn = this.#playOn;
    playOn?.addEventListener("submit", () => {
      const line = pathTo(viewer.node).map(({ actor, move }) => [actor, move]);
      fieldOf(playOn, "line").value = JSON.stringify([...viewer.tree.sent.line, ...line]);
    });
  }

  /** @param {Event} event */
  #collect(event) {
    event.preventDefault();
    const form = byId("collect", HTMLFormElement);
    const { replay } = this.viewer;
    const match = replay?.match;
    if (!match) return;
    attempt(form, async () => {
      const study = fieldOf(form, "study").value || (await this.#newStudy(fieldOf(form, "title").value));
      await leaveFor((await api.addChapter(study, { match })).url);
    });
  }

  /** @param {string} title */
  async #newStudy(title) {
    this.#made ??= await api.createStudy(title);
    return this.#made.id;
  }

  /**
   * @param {TreeNode} node
   * @param {Position} position
   */
  show(node, position) {
    if (this.#playOn) {
      findOne(this.#playOn, "button", HTMLButtonElement).disabled = Boolean(position.outcome);
      fieldOf(this.#playOn, "side").value = String(position.seat ?? 0);
    }
    const editor = maybeById("edit-position");
    if (editor instanceof HTMLAnchorElement && position.setup) {
      const address = new URL(editor.href);
      address.searchParams.set("setup", position.setup);
      editor.href = address.href;
    }
    const { replay, viewpoint } = this.viewer;
    if (!replay || !maybeById("link")) return;
    const { path: base, chapter } = replay;
    const { seat, eyes } = viewpoint;
    const tried = pathTo(node).filter(({ isTrial }) => isTrial);
    const { id } = tried[0]?.parent ?? node;
    const sight = replay.has_secrets ? { seat, eyes } : {};
    /**
     * @param {string} path
     * @param {Parameters<typeof query>[0]} fields
     */
    const at = (path, fields) =>
      `${document.documentElement.dataset.address || location.origin}${path}?${query(fields)}#${addressOf(node)}`.replace(
        "?#",
        "#",
      );
    byId("link", HTMLInputElement).value = at(location.pathname, sight);
    const source = at(`${base}embed/`, { chapter, ...sight });
    if (maybeById("embed"))
      byId("embed", HTMLInputElement).value =
        `<iframe src="${source}" width="760" height="600" title="Replay"></iframe>`;
    const moves = tried.map(({ move }) => move).join(" ");
    byId("picture", HTMLAnchorElement).href =
      `${base}position.svg?${query({ node: id, moves, chapter, seat, eyes })}`;
    showExports();
  }
}
