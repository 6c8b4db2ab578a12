// The pieces of one board. They have no identity: one that appears is the nearest like it that vanished.

import { svg } from "../dom.js";

const GLIDE = 180;
const LONGEST_GLIDE = 900;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Pieces {
  layer = svg("g");
  #shown = new Map(); // spot id → { node, sprite, spot }
  #angle = 0;

  constructor(spots) {
    this.spots = spots;
  }

  #transform({ x, y }) {
    return `translate(${x}px, ${y}px) rotate(${-this.#angle}deg)`;
  }

  turn(angle) {
    this.#angle = angle;
    for (const { node, spot } of this.#shown.values()) node.style.transform = this.#transform(spot);
  }

  lift(id) {
    for (const [at, { node }] of this.#shown) node.classList.toggle("lifted", at === id);
  }

  show(pieces, { animate, last = [], trail = [] }) {
    const moving = animate && !stillness.matches;
    const gone = [...this.#shown.values()].filter(({ sprite, spot }) => pieces[spot.id] !== sprite);
    for (const { spot } of gone) this.#shown.delete(spot.id);

    for (const [id, sprite] of Object.entries(pieces)) {
      const spot = this.spots.get(id);
      if (!spot || this.#shown.has(id)) continue;
      const [origin] = gone
        .filter((piece) => piece.sprite === sprite)
        .sort((a, b) => distance(a.spot, spot) - distance(b.spot, spot));
      if (origin) gone.splice(gone.indexOf(origin), 1);
      const node = origin?.node ?? svg("use", { href: `#${sprite}` });
      node.style.transform = this.#transform(spot);
      this.layer.append(node);
      this.#shown.set(id, { node, sprite, spot });
      const way = id === last.at(-1) ? trail.map(([x, y]) => ({ x, y })) : [];
      if (moving) this.#glide(node, [...(origin ? [origin.spot] : []), ...way, spot]);
    }
    for (const { node } of gone) {
      if (moving) node.animate({ opacity: [1, 0] }, GLIDE).onfinish = () => node.remove();
      else node.remove();
    }
  }

  #glide(node, points) {
    if (points.length === 1) return node.animate({ opacity: [0, 1] }, GLIDE);
    const duration = Math.min(
      LONGEST_GLIDE,
      GLIDE * (points.length - 1) + distance(points[0], points.at(-1)) / 8,
    );
    return node.animate(
      points.map((point) => ({ transform: this.#transform(point), easing: "ease-in-out" })),
      duration,
    );
  }
}
