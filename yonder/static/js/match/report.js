// The dialog in which a member reports a chat message. A visitor's page has none.

import * as api from "../lib/api.js";
import { byId, fieldOf, findOne, html, maybeById, setText } from "../lib/dom.js";
import { attempt } from "../lib/forms.js";

/** @import { ChatMessage } from "../types/match.js" */

/**
 * Null for one's own messages. `onBlock` is called if the author was blocked too.
 * @param {string} matchId
 * @param {ChatMessage} message
 * @param {() => void} onBlock
 */
export function reportButton(matchId, { id, author, text }, onBlock) {
  if (!maybeById("report")) return null;
  const dialog = byId("report", HTMLDialogElement);
  if (author === dialog.dataset.member) return null;
  const title = `Report this message of ${author}`;
  const button = html("button", {
    type: "button",
    class: "report",
    title,
    "aria-label": title,
    onclick: open,
  });
  const form = findOne(dialog, "form", HTMLFormElement);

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
    await api.reportMessage(matchId, id, fieldOf(form, "remark").value);
    if (findOne(form, "[name=block]", HTMLInputElement).checked) await api.block(author).then(onBlock);
    dialog.close();
    button.replaceWith(html("em", { class: "hint", role: "status" }, " Reported"));
  }

  return button;
}
