// Positions come from the server, which alone knows the rules. Those seen lately are kept.

import { call, query } from "../lib/http.js";
import { lineOf } from "../tree/tree.js";

const KEPT = 200;

export class Positions {
  #kept = new Map();

  constructor({ match, chapter, game, options }) {
    this.route = match ? `matches/${match}/position/?${query({ chapter })}` : `games/${game}/position/`;
    this.options = match ? undefined : options;
  }

  #ask(line, looking) {
    return call("POST", this.route, { ...line, ...looking, options: this.options });
  }

  of(node, looking) {
    const key = JSON.stringify([lineOf(node), looking]);
    if (!this.#kept.has(key)) {
      this.#kept.set(key, this.#ask(lineOf(node), looking));
      this.#kept.get(key).catch(() => this.#kept.delete(key));
      if (this.#kept.size > KEPT) this.#kept.delete(this.#kept.keys().next().value);
    }
    return this.#kept.get(key);
  }

  /** The id of the node at which the match reached one of the explorer's positions. */
  async reaching(key) {
    return String((await this.#ask({ reaching: key })).at);
  }

  /** The move as the log would have it. Throws if it is illegal. */
  async step(node, move, actor, looking) {
    const { at, moves, actors } = lineOf(node);
    const line = { at, moves: [...moves, move], actors: [...actors, actor] };
    return (await this.#ask(line, { ...looking, explore: false })).last;
  }
}
