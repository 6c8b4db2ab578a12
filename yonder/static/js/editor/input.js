// Taps, drags and keys on the editor's board and palette.

import { focusNeighbour, keepOneStop } from "../board/keyboard.js";
import { closest, dataOf, requiredData, sprite } from "../lib/dom.js";

/** @import { Placed, Tool } from "../types/editor.js" */
/** @import { Editor } from "./editor.js" */

const DRAG_AFTER = 8; // pixels
const DOUBLE_TAP = 300; // ms

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {boolean} isOnBoard
 * @property {Tool | undefined} tool of the piece that was pressed, on the board or the palette
 * @property {Placed | undefined} from
 * @property {boolean} [hasMoved]
 * @property {SVGElement} [carried]
 */

/** @type {(a: PointerEvent, b: PointerEvent) => boolean} */
const areApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) > DRAG_AFTER;

/**
 * @param {HTMLElement} root holds the boards and the palette
 * @param {Editor} editor
 */
export function listenToPointer(root, editor) {
  const { boards } = editor;
  /** @type {Press | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastTap = null;

  function release() {
    const ended = press;
    press = null;
    ended?.carried?.remove();
    boards.lift(undefined);
    return ended;
  }

  /**
   * @param {Press} held
   * @param {Tool} tool
   * @param {PointerEvent} event
   */
  function carry(held, tool, event) {
    held.carried ??= document.body.appendChild(
      sprite(held.from ? boards.spriteOf(held.from) : tool.sprite, "carried"),
    );
    const size = `${boards.cellSize * 1.1}px`;
    Object.assign(held.carried.style, {
      width: size,
      height: size,
      left: `${event.clientX}px`,
      top: `${event.clientY}px`,
    });
    boards.lift(held.from);
  }

  root.addEventListener("pointerdown", (start) => {
    release();
    if (start.button !== 0 || !start.isPrimary) return;
    const isOnBoard = Boolean(closest(start.target, ".board"));
    const from = isOnBoard ? boards.pieceAt(start) : undefined;
    const piece = from?.[1] ?? dataOf(closest(start.target, "[data-piece]")).piece;
    press = { start, isOnBoard, from, tool: editor.tools.get(piece ?? "") };
    if (isOnBoard) lastTap = lastTap && start.timeStamp - lastTap.timeStamp < DOUBLE_TAP ? lastTap : null;
  });

  // A finger scrolls the page, unless it holds a piece.
  root.addEventListener("touchmove", (event) => press?.tool && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  document.addEventListener("pointermove", (event) => {
    if (!press || !(press.hasMoved || areApart(press.start, event))) return;
    const isErasing = press.isOnBoard && editor.inHand === "erase";
    if (isErasing && !press.hasMoved) editor.erase(press.from);
    press.hasMoved = true;
    if (isErasing && (press.from || event.pointerType === "mouse")) editor.erase(boards.pieceAt(event));
    else if (press.tool) carry(press, press.tool, event);
  });

  document.addEventListener("pointerup", (event) => {
    const ended = release();
    if (ended?.carried && ended.tool)
      return editor.drop(ended.tool, boards.placeAt(event, ended.tool), ended.from);
    if (!ended?.isOnBoard || ended.hasMoved) return;
    // The second half of a double tap would undo the first.
    if (!lastTap || areApart(lastTap, event)) editor.tapAt(event);
    lastTap = event;
  });

  document.addEventListener("pointercancel", release);
}

/**
 * @param {HTMLElement} root
 * @param {Editor} editor
 */
export function listenToKeyboard(root, editor) {
  root.addEventListener("keydown", (event) => {
    const node = closest(event.target, ".spot");
    if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") editor.tapOn(requiredData(node, "spot"));
    else if (event.key === "Escape") editor.take(editor.inHand);
    else if (!focusNeighbour(node, event.key)) return;
    event.preventDefault();
  });
  keepOneStop(root);

  // Assistive technology may click without any pointer.
  root.addEventListener("click", (event) => {
    const place = dataOf(closest(event.target, ".spot")).spot;
    if (place && event.detail === 0 && !event.pointerType) editor.tapOn(place);
  });
}
