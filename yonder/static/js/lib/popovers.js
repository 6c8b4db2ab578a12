// Opens and closes the page's menus in a browser that does not know the `popover` attribute.

import { closest, findAll } from "./dom.js";

export function supplyPopovers() {
  if ("popover" in HTMLElement.prototype) return;
  const menus = findAll(document, "[popover]", HTMLElement);
  for (const menu of menus) {
    menu.removeAttribute("popover");
    menu.classList.add("popover");
  }

  /** @param {(menu: HTMLElement) => boolean} isOpen */
  function update(isOpen) {
    for (const menu of menus) {
      const opened = String(menu.classList.toggle("open", isOpen(menu)));
      document.querySelector(`[popovertarget="${menu.id}"]`)?.setAttribute("aria-expanded", opened);
    }
  }

  update(() => false);
  // Safari sends no click for a tap on plain text.
  addEventListener("pointerdown", ({ target }) => {
    if (!closest(target, ".popover, [popovertarget]")) update(() => false);
  });
  addEventListener("click", ({ target }) => {
    const id = closest(target, "[popovertarget]")?.getAttribute("popovertarget");
    if (id) update((menu) => menu.id === id && !menu.classList.contains("open"));
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && update(() => false));
}
