// Buttons with data-tab each show the part of the page that has that id.

import { byId, findAll, requiredData } from "../lib/dom.js";

/**
 * @param {string | null} first
 * @param {(name: string | undefined) => void} onShow
 */
export function setUpTabs(first, onShow) {
  const buttons = findAll(document, "[data-tab]", HTMLButtonElement);
  /** @param {HTMLButtonElement | undefined} chosen */
  function show(chosen) {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", String(button === chosen));
      byId(requiredData(button, "tab")).hidden = button !== chosen;
    }
    onShow(chosen?.dataset.tab);
  }
  for (const button of buttons) Object.assign(button, { disabled: false, onclick: () => show(button) });
  show(buttons.find(({ dataset }) => dataset.tab === first) ?? buttons[0]);
}
