// The dialog in which a member reports a chat message. A visitor's page has none.

import { byId, html, setText } from "../lib/dom.js";
import { attempt } from "../lib/forms.js";
import { call } from "../lib/http.js";

const dialog = byId("report");

/** Null for one's own messages. `onBlock` is called if the author was blocked too. */
export function reportButton(matchId, { id, author, text }, onBlock) {
  if (!dialog || author === dialog.dataset.member) return null;
  const title = `Report this message of ${author}`;
  const button = html("button", {
    type: "button",
    class: "report",
    title,
    "aria-label": title,
    onclick: open,
  });
  const form = dialog.querySelector("form");

  function open() {
    form.reset();
    form.querySelector(".problem")?.remove();
    setText(byId("reported-author"), author);
    setText(byId("reported-text"), text);
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(form, send);
    };
    dialog.showModal();
  }

  async function send() {
    await call("POST", `matches/${matchId}/chat/${id}/report/`, { remark: form.elements.remark.value });
    if (form.elements.block.checked) await call("POST", "blocks/", { player: author }).then(onBlock);
    dialog.close();
    button.replaceWith(html("em", { class: "hint", role: "status" }, " Reported"));
  }

  return button;
}
