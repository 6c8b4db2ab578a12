// Draws one board of any game. All markup that it is given comes from the game's artist, never from a user.

import { svg } from "../dom.js";
import { Pieces } from "./pieces.js";

function outline({ x, y, width, height, shape }, className) {
  const [left, top] = [x - width / 2, y - height / 2];
  if (shape === "diamond") {
    return svg("polygon", {
      class: className,
      points: [left, y, x, top, left + width, y, x, top + height].join(" "),
    });
  }
  return svg("rect", {
    class: className,
    x: left,
    y: top,
    width,
    height,
    rx: shape === "round" ? width / 2 : 0,
  });
}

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

export class Board {
  #marks = svg("g");
  #under = svg("g");
  #preview = svg("g", { class: "preview" });
  #over = svg("g");
  #hints = svg("g");

  constructor(art, index) {
    this.art = art;
    this.index = index;
    this.plan = art.boards[index];
    this.spots = new Map(
      this.plan.spots.map((spot) => [spot.id, { ...spot, target: spot.target ?? spot.id }]),
    );
    this.pieces = new Pieces(this.spots);
    this.controls = new Map(
      [...this.spots.values()].filter((spot) => spot.target).map((spot) => [spot, this.#control(spot)]),
    );
    [...this.controls.values()][0]?.setAttribute("tabindex", 0);

    const [back, cover] = [draw(svg("g"), this.plan.drawing), draw(svg("g"), this.plan.cover)];
    const layers = [
      back,
      this.#marks,
      this.#under,
      this.pieces.layer,
      cover,
      this.#over,
      this.#preview,
      this.#hints,
    ];
    this.turning = svg("g", {}, svg("g", { "aria-hidden": true }, ...layers), ...this.controls.values());
    // "application" makes screen readers pass the arrow keys on.
    const about = { role: "application", "aria-label": this.plan.label, "aria-describedby": "board-help" };
    this.node = svg(
      "svg",
      { class: "board", viewBox: `0 0 ${this.plan.width} ${this.plan.height}`, ...about },
      this.turning,
    );
  }

  #control(spot) {
    const node = outline(spot, "spot");
    Object.assign(node.dataset, { spot: spot.id, target: spot.target });
    if (spot.after) node.dataset.after = spot.after;
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", -1);
    return node;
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

  /** `picked` are the targets tapped so far, and `next` those that can follow. */
  show(scene, { pieces, picked, next: following, mode }, animate) {
    const spots = [...this.spots.values()].filter(({ after }) => !after || picked.includes(after));
    const next = new Set(following);
    const begun = picked.length > 0;
    const focused = document.activeElement;
    this.node.classList.toggle("playable", mode === "move");
    this.node.classList.toggle("premoving", mode === "premove");
    this.pieces.show(pieces, { animate, last: scene.last, trail: scene.trail });
    draw(this.#under, scene.under[this.index]);
    draw(this.#over, scene.over[this.index]);
    this.#marks.replaceChildren(
      ...spots.filter((spot) => scene.last.includes(spot.id)).map((spot) => outline(spot, "last")),
      ...spots.filter((spot) => picked.includes(spot.target)).map((spot) => outline(spot, "picked")),
    );
    const hinted = begun ? spots.filter((spot) => next.has(spot.target)) : [];
    this.#hints.replaceChildren(
      ...hinted.map(({ id, x, y, width, height }) => {
        const [className, share] = pieces[id] ? ["hint-ring", 0.45] : ["hint-dot", 0.15];
        return svg("circle", { class: className, cx: x, cy: y, r: Math.min(width, height) * share });
      }),
    );
    for (const [spot, node] of this.controls) {
      const open = next.has(spot.target);
      const words = [
        spot.label ?? spot.id,
        this.art.sprites[pieces[spot.id]]?.label,
        scene.last.includes(spot.id) && "last move",
        scene.remarks[spot.id],
        picked.includes(spot.target) && "picked",
        open && (begun ? "legal target" : "playable"),
      ];
      node.classList.toggle("open", open);
      node.classList.toggle("away", Boolean(spot.after) && !picked.includes(spot.after));
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
    // The board's stop for the Tab key, and the focus, must stay on a spot that is there.
    const lost = this.node.querySelector('.away[tabindex="0"]');
    if (!lost) return;
    const first = this.node.querySelector(".spot");
    lost.setAttribute("tabindex", -1);
    first.setAttribute("tabindex", 0);
    if (focused === lost) first.focus();
  }
}
