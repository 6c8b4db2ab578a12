// Draws one board of any game. All markup that it is given comes from the game's artist, never from a user.

import { svg } from "../lib/dom.js";
import { Pieces } from "./pieces.js";
import { outline, Spots } from "./spots.js";

const drawn = new WeakMap();

function draw(layer, markup = "") {
  if (drawn.get(layer) !== markup) layer.innerHTML = markup;
  drawn.set(layer, markup);
  return layer;
}

/** Makes the game's sprites and gradients available to the whole page. */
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

const isCard = (spot) => spot.shape === "card";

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

export class Board {
  spots = new Map();
  targets = new Set();
  marks = svg("g"); // for others to draw on, in front
  notes = svg("g", { class: "notes" }); // an annotator's arrows
  #controls = new Spots();
  #shading = svg("g");
  #under = svg("g");
  #preview = svg("g", { class: "preview" });
  #over = svg("g");
  #hints = svg("g");
  #scene = null;

  constructor(art, index) {
    this.art = art;
    this.index = index;
    this.plan = art.boards[index];
    this.pieces = new Pieces(this.spots, art.sprites);

    const [back, cover] = [draw(svg("g"), this.plan.drawing), draw(svg("g"), this.plan.cover)];
    const behind = [back, this.#shading, this.#under];
    const inFront = [cover, this.#over, this.notes, this.#hints, this.#preview, this.marks];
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

  turn(angle) {
    this.turning.setAttribute("transform", `rotate(${angle} ${this.plan.width / 2} ${this.plan.height / 2})`);
    this.node.style.setProperty("--angle", `${angle}deg`);
    for (const part of this.node.querySelectorAll("[data-angle]")) {
      part.setAttribute("display", Number(part.dataset.angle) === angle ? "inline" : "none");
    }
    this.pieces.turn(angle);
  }

  preview(markup) {
    draw(this.#preview, markup);
  }

  #place(spread) {
    this.spots.clear();
    for (const spot of [...this.plan.spots, ...spread.map((one) => ({ ...one, isSpread: true }))])
      this.spots.set(spot.id, { ...spot, target: spot.target ?? spot.id });
    this.targets = new Set([...this.spots.values()].map((spot) => spot.target));
    this.#controls.place(this.spots);
  }

  /** `picked` are the targets tapped so far, and `next` those that can follow. */
  show(scene, { spots: arranged, pieces, picked, next: following, mode }, animate) {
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
    // A card covers its spot, so it is marked from the front.
    const chosen = spots.filter((spot) => picked.includes(spot.target));
    this.#shading.replaceChildren(
      ...spots.filter((spot) => scene.last.includes(spot.id)).map((spot) => outline(spot, "last")),
      ...chosen.filter((spot) => !isCard(spot)).map((spot) => outline(spot, "picked")),
    );
    const hinted = begun ? spots.filter((spot) => next.has(spot.target)) : [];
    this.#hints.replaceChildren(
      ...hinted.map((spot) => hint(spot, pieces[spot.id])),
      ...chosen.filter(isCard).map((spot) => outline(spot, "picked-card")),
    );
    for (const [id, node] of this.#controls.nodes) {
      const spot = this.spots.get(id);
      const open = next.has(spot.target);
      const words = [
        spot.label ?? id,
        this.art.sprites[pieces[id]]?.label,
        scene.last.includes(id) && "last move",
        scene.remarks[id],
        picked.includes(spot.target) && "picked",
        open && (begun ? "legal target" : "playable"),
      ];
      node.classList.toggle("open", open);
      node.classList.toggle("away", Boolean(spot.after) && !picked.includes(spot.after));
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
    this.#controls.keepStop(hadFocus);
  }
}
