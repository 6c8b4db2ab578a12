import type { Actor } from "../types/match.js";
import type { FlawedMove } from "../types/review.js";
import type { Move, RenderedNote } from "../types/study.js";

/** A note that has a node's move, and how many of its moves are made there. */
export interface Source {
  note: RenderedNote;
  ply: number;
}

/** What a review adds to a node. */
interface Reviewed {
  judged?: FlawedMove;
  /** Where the notation shows the flaw: for a claimed word, on its verdict. */
  listedFlaw?: FlawedMove;
  /** The move to play instead. */
  better?: MoveNode;
  isAdvice?: boolean;
}

interface BaseNode extends Reviewed {
  id: string;
  /** Of the move, or of the event at which its variation leaves the log. */
  seq: number;
  /** The line goes on with the first. */
  children: MoveNode[];
  comments: RenderedNote[];
  /** Comments that introduce its variation. */
  leads: RenderedNote[];
  sources: Source[];
  /** The source that the viewer works on. */
  source?: Source;
  /** By board: the number of the last move, and its mover's place in the order of play. */
  counts: { number: number; order: number }[];
  number?: number;
  main?: boolean;
  isTrial?: boolean;
  isTakenBack?: boolean;
  spent?: number | null;
  clock?: number | null;
}

export interface RootNode extends BaseNode, Partial<Record<keyof Move | "parent" | "seat", undefined>> {}

export interface MoveNode extends BaseNode, Move {
  parent: TreeNode;
  /** For a roll or a verdict, the seat that it concerns. */
  seat: Actor;
}

export type TreeNode = RootNode | MoveNode;

/** Where a node is, as plain data that holds for any later tree: an event, and the moves from there. */
export interface Anchor {
  seq: number;
  steps: Move[];
}
