// Positions come from the server, which alone knows the rules. Those seen lately are kept.

import * as api from "../lib/api.js";
import { lineOf } from "../tree/tree.js";

/** @import { PositionRequest } from "../lib/api.js" */
/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Actor } from "../types/match.js" */
/** @import { Position, ViewerSetup, Viewpoint } from "../types/study.js" */

const KEPT = 200;

export class Positions {
  /** @type {Map<string, Promise<Position>>} */
  #kept = new Map();

  /** @param {ViewerSetup} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /** @param {PositionRequest} request */
  #ask(request) {
    const { setup } = this;
    if (setup.match === undefined) return api.getGamePosition(setup.game, setup.options, request);
    return api.getMatchPosition(setup, request);
  }

  /**
   * @param {TreeNode} node
   * @param {Viewpoint} viewpoint
   */
  of(node, viewpoint) {
    const request = { ...lineOf(node), ...viewpoint };
    const key = JSON.stringify(request);
    const kept = this.#kept.get(key);
    if (kept) return kept;
    const asked = this.#ask(request);
    this.#kept.set(key, asked);
    asked.catch(() => this.#kept.delete(key));
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > KEPT) this.#kept.delete(oldest);
    return asked;
  }

  /**
   * The id of the node at which the match reached one of the explorer's positions.
   * @param {string} key
   */
  async reaching(key) {
    return String((await this.#ask({ reaching: key })).at);
  }

  /**
   * The move as the log would have it. Throws if it is illegal.
   * @param {TreeNode} node
   * @param {string} move
   * @param {Actor | string | null} actor
   * @param {Viewpoint} viewpoint
   */
  async step(node, move, actor, viewpoint) {
    const { at, moves, actors } = lineOf(node);
    const line = { at, moves: [...moves, move], actors: [...actors, actor] };
    const { last } = await this.#ask({ ...line, ...viewpoint, explore: false });
    if (!last) throw new Error("The club did not make that move.");
    return last;
  }
}
