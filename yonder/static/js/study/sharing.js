// Ways to take a position elsewhere: its link, picture, embed and file, a study, or a new match.

import { byId, copyField } from "../lib/dom.js";
import { attempt, leaveFor } from "../lib/forms.js";
import { call, query } from "../lib/http.js";
import { addressOf, pathTo } from "../tree/tree.js";

export class Sharing {
  constructor(setup, viewer) {
    Object.assign(this, { setup, viewer });
    for (const button of document.querySelectorAll("[data-copies]"))
      button.onclick = () => copyField(byId(button.dataset.copies), button);
    byId("with-notes")?.addEventListener("change", () => this.show(viewer.node, this.looking));
    byId("collect")?.addEventListener("submit", (event) => this.#collect(event));
    byId("play-on")?.addEventListener("submit", ({ target }) => {
      const line = pathTo(viewer.node).map(({ actor, move }) => [actor, move]);
      target.elements.line.value = JSON.stringify([...viewer.tree.sent.line, ...line]);
    });
  }

  #collect(event) {
    event.preventDefault();
    const { study, title } = event.target.elements;
    attempt(event.target, async () => {
      // A second try must not make a second study.
      if (!study.value) this.made ??= await call("POST", "studies/", { title: title.value });
      const id = study.value || this.made.id;
      await leaveFor((await call("POST", `studies/${id}/chapters/`, { match: this.setup.match })).url);
    });
  }

  /** `looking` has the seat and the eyes, and the position. */
  show(node, looking) {
    this.looking = looking;
    const { match, chapter } = this.setup;
    const { seat, eyes, position } = looking;
    if (byId("play-on")) {
      byId("play-on").querySelector("button").disabled = Boolean(position.outcome);
      byId("play-on").elements.side.value = position.seat ?? 0;
    }
    if (!byId("link")) return;
    const tried = pathTo(node).filter(({ isTrial }) => isTrial);
    const { id } = tried[0]?.parent ?? node;
    const sight = this.setup.has_secrets ? { seat, eyes } : {};
    const at = (path, fields) =>
      `${document.documentElement.dataset.address || location.origin}${path}?${query(fields)}#${addressOf(node)}`.replace(
        "?#",
        "#",
      );
    byId("link").value = at(location.pathname, sight);
    const source = at(`/matches/${match}/embed/`, { chapter, ...sight });
    if (byId("embed"))
      byId("embed").value = `<iframe src="${source}" width="760" height="600" title="Replay"></iframe>`;
    const moves = tried.map(({ move }) => move).join(" ");
    byId("picture").href =
      `/matches/${match}/position.svg?${query({ node: id, moves, chapter, seat, eyes })}`;
    for (const link of document.querySelectorAll("[data-export]")) {
      const address = new URL(link.href);
      address.searchParams.set("notes", byId("with-notes").checked);
      link.href = address;
    }
  }
}
