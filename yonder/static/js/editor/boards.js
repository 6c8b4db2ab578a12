// Draws pieces that need not make a position yet, and finds what lies under a pointer.

import { Board, installArt } from "../board/board.js";
import { NO_SCENE } from "../board/surface.js";

/** @import { Placed, Tool } from "../types/editor.js" */
/** @import { Art, Spot } from "../types/scene.js" */

/** @typedef {{ clientX: number, clientY: number }} Pointer */

const CELL = 100;
const REACH = 0.75; // of a cell: how far from a spot a piece still goes onto it
const GRIP = 0.5; // and how far from a piece it is still taken hold of
const CROWDED = { apart: 30, scale: 0.75 };

export class Boards {
  #isFlipped = false;
  /** @type {{ board: Board, spot: Spot, placed: Placed }[]} */
  #drawn = [];

  /**
   * @param {HTMLElement} root
   * @param {Art} art
   * @param {Map<string, Tool>} tools by piece
   */
  constructor(root, art, tools) {
    installArt(art);
    this.tools = tools;
    // Which spots can be tapped depends on the tool, so each drawing is given its spots anew.
    this.all = art.boards.map((plan) => ({
      board: new Board({ ...art, boards: [{ ...plan, spots: [] }] }, 0),
      spots: plan.spots.map((spot) => ({ ...spot, after: null })),
    }));
    root.append(...this.all.map(({ board }) => board.node));
    const [{ width, height }] = art.boards;
    root.style.setProperty("--shape", String(width / height));
  }

  get canFlip() {
    return this.all.every(({ board }) => board.plan.angles.includes(180));
  }

  flip() {
    this.#isFlipped = !this.#isFlipped;
    for (const { board } of this.all) board.turn(this.#isFlipped ? 180 : 0);
  }

  /** @param {Placed} placed */
  spriteOf([place, piece]) {
    const tool = this.tools.get(piece);
    return tool?.looks[place] ?? tool?.sprite ?? "";
  }

  /** Of an ordinary square, in pixels. */
  get cellSize() {
    return (this.all[0].board.node.getScreenCTM()?.a ?? 1) * CELL;
  }

  /**
   * @param {Placed[]} pieces
   * @param {string[]} open the places that can be tapped
   * @param {string | undefined} picked
   */
  show(pieces, open, picked) {
    const canTap = new Set(open);
    this.#drawn = [];
    for (const { board, spots } of this.all) {
      const drawn = spots.flatMap((spot) => {
        const here = pieces.filter(([place]) => place === spot.id);
        return here.map((placed, n) => ({ board, placed, spot: makeRoom(spot, n, here.length) }));
      });
      this.#drawn.push(...drawn);
      const entered = {
        spots: [
          ...spots.map((spot) => ({ ...spot, target: canTap.has(spot.id) ? spot.id : "" })),
          ...drawn.map(({ spot }) => spot).filter(({ target }) => target === ""),
        ],
        pieces: Object.fromEntries(drawn.map(({ spot, placed }) => [spot.id, this.spriteOf(placed)])),
        picked: picked ? [picked] : [],
        next: [],
      };
      board.show(NO_SCENE, { ...entered, mode: "arrange" }, false);
    }
  }

  /** @param {Placed | undefined} placed */
  lift(placed) {
    const id = this.#drawn.find((one) => one.placed === placed)?.spot.id ?? null;
    for (const { board } of this.all) board.pieces.lift(id);
  }

  /** @param {Pointer} pointer */
  pieceAt(pointer) {
    return nearest(this.#drawn, pointer, GRIP)?.placed;
  }

  /**
   * @param {Pointer} pointer
   * @param {Tool} tool
   */
  placeAt(pointer, tool) {
    const allowed = new Set(tool.spots);
    const candidates = this.all.flatMap(({ board, spots }) =>
      spots.filter(({ id }) => allowed.has(id)).map((spot) => ({ board, spot })),
    );
    return nearest(candidates, pointer, REACH)?.spot.id;
  }
}

/**
 * The spot of the n-th of several pieces that share one.
 * @param {Spot} spot
 * @param {number} n
 * @param {number} count
 * @returns {Spot}
 */
function makeRoom(spot, n, count) {
  if (count === 1) return { ...spot, target: spot.id };
  const angle = (2 * Math.PI * n) / count;
  const [x, y] = [spot.x - CROWDED.apart * Math.cos(angle), spot.y - CROWDED.apart * Math.sin(angle)];
  return { ...spot, id: `${spot.id} ${n}`, x, y, scale: CROWDED.scale, target: "" };
}

/**
 * @template {{ board: Board, spot: Spot }} T
 * @param {T[]} candidates
 * @param {Pointer} pointer
 * @param {number} within in cells
 */
function nearest(candidates, { clientX, clientY }, within) {
  const points = new Map(
    [...new Set(candidates.map(({ board }) => board))].map((board) => [
      board,
      new DOMPoint(clientX, clientY).matrixTransform(board.turning.getScreenCTM()?.inverse()),
    ]),
  );
  /** @type {T | undefined} */
  let found;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const { x, y } = points.get(candidate.board) ?? new DOMPoint();
    const [across, down] = [Math.abs(x - candidate.spot.x), Math.abs(y - candidate.spot.y)];
    const distance = Math.hypot(across, down);
    if (Math.max(across, down) <= within * CELL && distance < least) [found, least] = [candidate, distance];
  }
  return found;
}
