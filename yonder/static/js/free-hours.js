// The grid of a member's free hours: a row's label marks the whole row, and a mouse paints.

import { byId, closest, findAll } from "./lib/dom.js";

const grid = byId("hours");
/** @type {{ box: HTMLInputElement, marks: boolean } | null} where a drag began */
let stroke = null;

grid.addEventListener("click", ({ target }) => {
  const row = closest(target, "[data-row]")?.closest("tr");
  const boxes = row ? findAll(row, "input", HTMLInputElement) : [];
  const marks = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = marks;
});
grid.addEventListener("pointerdown", ({ target, pointerType }) => {
  if (pointerType === "mouse" && target instanceof HTMLInputElement)
    stroke = { box: target, marks: !target.checked };
});
grid.addEventListener("pointerover", ({ target }) => {
  if (stroke && target instanceof HTMLInputElement && target !== stroke.box)
    target.checked = stroke.box.checked = stroke.marks;
});
addEventListener("pointerup", () => {
  stroke = null;
});
