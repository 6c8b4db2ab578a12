// What the engine finds. Chances run from 0 to 1.

import type { OpenMove } from "./study.js";

export type Flaw = "inaccuracy" | "mistake" | "blunder";

export interface JudgedMove {
  seq: number;
  seat: number;
  move: string;
  /** By seat, after the move. */
  chances: number[];
  loss: number;
  flaw: Flaw | null;
  /** For a flaw: a line to play instead. */
  better: OpenMove[];
}

export interface FlawedMove extends JudgedMove {
  flaw: Flaw;
}

/** In a race it has `word` and `points`, and otherwise `loss`. */
export interface MissedWord {
  seq: number;
  seat: number;
  text: string;
  word?: string;
  points?: number;
  loss?: number;
}

export interface ReviewData {
  status: "none" | "running" | "done" | "failed";
  progress: number;
  moves: JudgedMove[];
  missed: MissedWord[];
  /** The names of those that judged the moves. */
  engines: string[];
}

/** It has `best`, unless it was asked to judge a move. */
export interface Advice {
  id: string;
  status: "done";
  seat: number;
  chances: number;
  best?: OpenMove | null;
  loss?: number;
  flaw?: Flaw | null;
  better?: OpenMove[];
}

export type AdviceJob = Advice | { id: string; status: "running" | "failed"; seat: number };
