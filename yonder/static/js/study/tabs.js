// Buttons with data-tab each show the part of the page that has that id.

export function setUpTabs(first, onShow) {
  const buttons = [...document.querySelectorAll("[data-tab]")];
  function show(chosen) {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button === chosen);
      document.getElementById(button.dataset.tab).hidden = button !== chosen;
    }
    onShow(chosen?.dataset.tab);
  }
  for (const button of buttons) Object.assign(button, { disabled: false, onclick: () => show(button) });
  show(buttons.find(({ dataset }) => dataset.tab === first) ?? buttons[0]);
}
