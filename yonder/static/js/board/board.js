// Draws one board of any game. All markup that it is given comes from the game's artist, never from a user.

import { findAll, svg } from "../lib/dom.js";
import { Pieces } from "./pieces.js";
import { recapMarks } from "./recap-marks.js";
import { outline, Spots } from "./spots.js";

/** @import { Art, Recap, Scene, Spot } from "../types/scene.js" */
/** @import { PlacedSpot } from "./spots.js" */
/** @import { Mode } from "./surface.js" */

/** @type {WeakMap<SVGElement, string>} */
const drawn = new WeakMap();

/** @param {SVGElement} layer */
function draw(layer, markup = "") {
  if (drawn.get(layer) !== markup) layer.innerHTML = markup;
  drawn.set(layer, markup);
  return layer;
}

/**
 * Makes the game's sprites and gradients available to the whole page.
 * @param {Art} art
 */
export function installArt(art) {
  const sprites = Object.entries(art.sprites).map(([id, { drawing }]) => draw(svg("g", { id }), drawing));
  document.body.append(
    svg(
      "svg",
      { class: "sprites", "aria-hidden": true },
      draw(svg("defs"), art.definitions),
      svg("defs", {}, ...sprites),
    ),
  );
}

/** @param {Spot} spot */
const isCard = (spot) => spot.shape === "card";

/**
 * @param {Spot} spot
 * @param {boolean} isOccupied
 */
function hint(spot, isOccupied) {
  if (isCard(spot)) return outline(spot, "hint-frame");
  const [className, share] = isOccupied ? ["hint-ring", 0.45] : ["hint-dot", 0.15];
  return svg("circle", {
    class: className,
    cx: spot.x,
    cy: spot.y,
    r: Math.min(spot.width, spot.height) * share,
  });
}

/**
 * The scene as the move being entered has changed it.
 * @typedef {object} Entered
 * @property {Spot[]} spots the scene's, with the rack's in the viewer's order
 * @property {Scene["pieces"]} pieces
 * @property {string[]} picked the targets tapped so far
 * @property {string[]} next the targets that can follow
 * @property {Recap | null} [recap] what to mark beside the last move
 * @property {Mode | "arrange"} mode
 */

export class Board {
  /** @type {Map<string, PlacedSpot>} */
  spots = new Map();
  /** @type {Set<string>} */
  targets = new Set();
  marks = svg("g"); // for others to draw on, in front
  notes = svg("g", { class: "notes" }); // an annotator's arrows
  #controls = new Spots();
  #shading = svg("g");
  #under = svg("g");
  #preview = svg("g", { class: "preview" });
  #over = svg("g");
  #hints = svg("g");
  #recap = svg("g");
  #pointers = svg("g");
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {Art} art
   * @param {number} index
   */
  constructor(art, index) {
    this.art = art;
    this.index = index;
    this.plan = art.boards[index];
    this.pieces = new Pieces(this.spots, art.sprites);

    const [back, cover] = [draw(svg("g"), this.plan.drawing), draw(svg("g"), this.plan.cover)];
    const behind = [back, this.#shading, this.#under];
    const inFront = [
      cover,
      this.#over,
      this.#recap,
      this.#pointers,
      this.notes,
      this.#hints,
      this.#preview,
      this.marks,
    ];
    const picture = svg("g", { "aria-hidden": true }, ...behind, this.pieces.layer, ...inFront);
    this.turning = svg("g", {}, picture, this.#controls.layer);
    // "application" makes screen readers pass the arrow keys on.
    const about = { role: "application", "aria-label": this.plan.label, "aria-describedby": "board-help" };
    this.node = svg(
      "svg",
      { class: "board", viewBox: `0 0 ${this.plan.width} ${this.plan.height}`, ...about },
      this.turning,
    );
  }

  /** @param {number} angle */
  turn(angle) {
    this.turning.setAttribute("transform", `rotate(${angle} ${this.plan.width / 2} ${this.plan.height / 2})`);
    this.node.style.setProperty("--angle", `${angle}deg`);
    for (const part of findAll(this.node, "[data-angle]", SVGElement)) {
      part.setAttribute("display", Number(part.dataset.angle) === angle ? "inline" : "none");
    }
    this.pieces.turn(angle);
  }

  /** @param {string} [markup] */
  preview(markup) {
    draw(this.#preview, markup);
  }

  /**
   * Rings the spots that a tip speaks of.
   * @param {string[]} ids
   */
  pointAt(ids) {
    const spots = ids.flatMap((id) => this.spots.get(id) ?? []);
    this.#pointers.replaceChildren(...spots.map((spot) => outline(spot, "pointed-at")));
  }

  /** @param {Spot[]} spread */
  #place(spread) {
    this.spots.clear();
    for (const spot of [...this.plan.spots, ...spread.map((one) => ({ ...one, isSpread: true }))])
      this.spots.set(spot.id, { ...spot, target: spot.target ?? spot.id });
    this.targets = new Set([...this.spots.values()].map((spot) => spot.target));
    this.#controls.place(this.spots);
  }

  /**
   * @param {Scene} scene
   * @param {Entered} entered
   * @param {boolean} animate
   */
  show(scene, { spots: arranged, pieces, picked, next: following, mode, recap }, animate) {
    const hadFocus = this.node.contains(document.activeElement);
    const spread = this.index ? [] : arranged;
    this.#place(spread);
    const spots = [...this.spots.values()].filter(({ after }) => !after || picked.includes(after));
    const next = new Set(following);
    const begun = picked.length > 0;
    this.node.classList.toggle("playable", mode === "move");
    this.node.classList.toggle("premoving", mode === "premove");
    this.node.classList.toggle("arranging", mode === "arrange");
    const trail = scene === this.#scene ? [] : scene.trail;
    this.#scene = scene;
    this.pieces.show(pieces, { animate, spread, last: scene.last, trail });
    draw(this.#under, scene.under[this.index]);
    draw(this.#over, scene.over[this.index]);
    const changed = new Set([...scene.last, ...(recap?.spots ?? []), ...(recap?.hits ?? [])]);
    this.#recap.replaceChildren(...(recap ? recapMarks(recap, this.spots, pieces, !this.index) : []));
    // A card covers its spot, so it is marked from the front.
    const chosen = spots.filter((spot) => picked.includes(spot.target));
    this.#shading.replaceChildren(
      ...[...this.spots.values()]
        .filter((spot) => changed.has(spot.id) && !spot.after)
        .map((spot) => outline(spot, "last")),
      ...chosen.filter((spot) => !isCard(spot)).map((spot) => outline(spot, "picked")),
    );
    const hinted = begun ? spots.filter((spot) => next.has(spot.target)) : [];
    this.#hints.replaceChildren(
      ...hinted.map((spot) => hint(spot, Boolean(pieces[spot.id]))),
      ...chosen.filter(isCard).map((spot) => outline(spot, "picked-card")),
    );
    for (const [id, spot] of this.spots) {
      const node = this.#controls.nodes.get(id);
      if (!node) continue;
      const open = next.has(spot.target);
      const words = [
        spot.label ?? id,
        this.art.sprites[pieces[id]]?.label,
        scene.last.includes(id) ? "last move" : changed.has(id) && "changed since your move",
        scene.remarks[id],
        picked.includes(spot.target) && "picked",
        open && (begun ? "legal target" : "playable"),
      ];
      node.classList.toggle("open", open);
      node.classList.toggle("away", !spots.includes(spot));
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
    this.#controls.keepStop(hadFocus);
  }
}
