// The pieces of one board. They have no identity: one that appears is the nearest like it that vanished.

import { svg } from "../lib/dom.js";

/** @import { Art, Scene, Spot } from "../types/scene.js" */
/** @import { PlacedSpot } from "./spots.js" */

const GLIDE = 180;
const LONGEST_GLIDE = 900;
const LETTER_GLIDE = 550; // slow enough to see where a word came from
const ROLL = 550;
const FLASH = 70;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ node: SVGUseElement, sprite: string, spot: PlacedSpot }} Piece */

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Pieces {
  layer = svg("g");
  /** @type {Map<string, Piece>} */
  #shown = new Map(); // by spot
  #angle = 0;

  /**
   * @param {Map<string, PlacedSpot>} spots
   * @param {Art["sprites"]} sprites
   */
  constructor(spots, sprites) {
    this.spots = spots;
    this.sprites = sprites;
  }

  /** @param {Spot} spot */
  #transform({ x, y, scale }, spin = 0) {
    return `translate(${x}px, ${y}px) rotate(${spin - this.#angle}deg) scale(${scale})`;
  }

  /** @param {number} angle */
  turn(angle) {
    this.#angle = angle;
    for (const { node, spot } of this.#shown.values()) node.style.transform = this.#transform(spot);
  }

  /** @param {string | null} id */
  lift(id) {
    for (const [at, { node }] of this.#shown) node.classList.toggle("lifted", at === id);
  }

  /**
   * `spread` are the scene's own spots, which may have moved, and may overlap in their order.
   * @param {Scene["pieces"]} pieces
   * @param {{ animate: boolean, spread: Spot[] } & Pick<Scene, "last" | "trail">} options
   */
  show(pieces, { animate, spread, last, trail }) {
    const moving = animate && !reducedMotion.matches;
    const gone = [...this.#shown.values()].filter(({ sprite, spot }) => pieces[spot.id] !== sprite);
    for (const { spot } of gone) this.#shown.delete(spot.id);

    for (const [id, sprite] of Object.entries(pieces)) {
      const [spot, stayed] = [this.spots.get(id), this.#shown.get(id)];
      if (!spot || (stayed && this.#transform(stayed.spot) === this.#transform(spot))) continue;
      const { faces, letters } = this.sprites[sprite];
      const origin = stayed ?? (faces.length ? undefined : this.#takeNearest(gone, sprite, spot));
      const node = origin?.node ?? svg("use", { href: `#${sprite}` });
      node.style.transform = this.#transform(spot);
      this.layer.append(node);
      this.#shown.set(id, { node, sprite, spot });
      const way = id === last.at(-1) ? trail.map(([x, y]) => ({ ...spot, x, y })) : [];
      const pace = letters && !stayed && spot.isSpread && origin?.spot.isSpread ? LETTER_GLIDE : GLIDE;
      if (moving && faces.length && !origin) this.#roll(node, spot, sprite, faces);
      else if (moving) this.#glide(node, [...(origin ? [origin.spot] : []), ...way, spot], pace);
    }
    this.layer.append(...spread.flatMap(({ id }) => this.#shown.get(id)?.node ?? []));
    for (const { node } of gone) {
      if (moving) node.animate({ opacity: [1, 0] }, GLIDE).onfinish = () => node.remove();
      else node.remove();
    }
  }

  /**
   * @param {Piece[]} gone
   * @param {string} sprite
   * @param {Spot} spot
   * @returns {Piece | undefined}
   */
  #takeNearest(gone, sprite, spot) {
    const [nearest] = gone
      .filter((piece) => piece.sprite === sprite)
      .sort((a, b) => distance(a.spot, spot) - distance(b.spot, spot));
    if (nearest) gone.splice(gone.indexOf(nearest), 1);
    return nearest;
  }

  /**
   * @param {SVGElement} node
   * @param {Spot[]} points
   * @param {number} pace
   */
  #glide(node, points, pace) {
    if (points.length === 1) return node.animate({ opacity: [0, 1] }, GLIDE);
    const duration = Math.min(
      LONGEST_GLIDE,
      pace * (points.length - 1) + distance(points[0], points[points.length - 1]) / 8,
    );
    const easing = points.length > 8 ? "linear" : "ease-in-out";
    return node.animate(
      points.map((point) => ({ transform: this.#transform(point), easing })),
      duration,
    );
  }

  /**
   * @param {SVGElement} node
   * @param {Spot} spot
   * @param {string} sprite
   * @param {string[]} faces
   */
  #roll(node, spot, sprite, faces) {
    /** @param {string} name */
    const show = (name) => node.setAttribute("href", `#${name}`);
    const flashing = setInterval(() => show(faces[Math.floor(Math.random() * faces.length)]), FLASH);
    const thrown = { ...spot, x: spot.x - 60 * spot.scale, scale: spot.scale * 1.25 };
    const transform = [this.#transform(thrown, -300 - 240 * Math.random()), this.#transform(spot)];
    node.animate({ transform }, { duration: ROLL, easing: "ease-out", id: "roll" });
    // A timer, as a page that is out of sight finishes no animation.
    setTimeout(() => {
      clearInterval(flashing);
      show(sprite);
    }, ROLL * 0.7);
  }
}
