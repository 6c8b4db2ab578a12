// A move entered out of turn. What will be legal is not known yet, so it is only taps, tried when the turn comes.

/** @import { Art, Item, Question } from "../types/scene.js" */

export class Premove {
  /** @type {string[]} */
  taps = [];
  possible = true;

  /**
   * `lengthFrom(target)` is how many taps a move from there takes, or 0 if none can begin there.
   * @param {(target: string) => number} lengthFrom
   * @param {(from: string, to: string) => Question | undefined} questionFor
   */
  constructor(lengthFrom, questionFor) {
    this.lengthFrom = lengthFrom;
    this.questionFor = questionFor;
  }

  /** What is still to be chosen. */
  get question() {
    return this.taps.length === 2 ? this.questionFor(this.taps[0], this.taps[1]) : undefined;
  }

  get next() {
    return Object.keys(this.question?.buttons ?? {});
  }

  get #underWay() {
    return this.taps.length > 0 && this.taps.length < this.lengthFrom(this.taps[0]);
  }

  get complete() {
    return this.taps.length > 0 && !this.#underWay && !this.question;
  }

  /** A second tap on a piece of one's own may mean to take back there, or to move that piece instead. */
  get secondPiece() {
    return this.taps.length === 2 && this.lengthFrom(this.taps[1]) > 1 ? this.taps[1] : null;
  }

  /** @param {string} target */
  accepts(target) {
    return this.lengthFrom(target) > 0;
  }

  /** @param {string} target */
  begins(target) {
    return !this.#underWay && !this.taps.includes(target) && this.lengthFrom(target) > 1;
  }

  /** @param {string} target */
  tap(target) {
    const leavesTargetFree = this.#underWay && this.taps.length > 1 && target === this.taps[0];
    if (this.next.includes(target) || leavesTargetFree) this.taps.push(target);
    else if (this.taps.includes(target)) this.taps = [];
    else if (this.secondPiece) this.taps = [this.secondPiece, target];
    else if (this.#underWay) this.taps.push(target);
    else this.taps = this.accepts(target) ? [target] : [];
    return null;
  }
}

/**
 * How many taps a move from a target would take, going by how the game spells its moves.
 * @param {Art} art
 * @param {Item[]} items
 * @param {string | undefined} sprite
 * @param {number | null} seat
 * @param {string} target
 */
export function premoveLength({ spellings, sprites }, items, sprite, seat, target) {
  const hasOneTapMoves = Boolean(spellings[0]);
  const isTool = items.some((item) => item.target === target && item.label);
  if (isTool) return hasOneTapMoves ? spellings.length : 1;
  if (!hasOneTapMoves) return sprite && sprites[sprite]?.seat === seat ? spellings.length : 0;
  const playedFromShelf = spellings.length === 1 && items.length > 0;
  return playedFromShelf ? 0 : 1;
}
