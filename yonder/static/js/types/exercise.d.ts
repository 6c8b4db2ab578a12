import type { Actor } from "./match.js";
import type { Art, Scene } from "./scene.js";

export interface SolverStep {
  actor: Actor;
  /** Null if the solver's seat does not see it. */
  move: string | null;
  text: string;
}

/** Steps from an exercise's start, and a position among them. */
export interface SolverView {
  steps: SolverStep[];
  /** HTML */
  comment: string;
  position: { to_move: Actor[]; legal_moves: string[]; scene: Scene };
}

export interface Verdict extends SolverView {
  status: "solved" | "wrong" | "continue";
  reply: string | null;
  has_hint: boolean;
}

export interface SolverLine extends SolverView {
  at: number;
}

export interface Exercise {
  seat: number;
  sides: string[];
  /** HTML */
  task: string;
  goal: { kind: "win" | "hold"; level: number; moves: number | null } | null;
  start: Verdict;
}

export type Standing = "open" | "solved" | "gave_up";

export interface SolverSetup {
  art: Art;
  exercise: Exercise;
  standing: Standing;
}

/** Each `moves` holds the solver's own moves alone. */
export interface SolverCalls {
  attempt(moves: string[], key: string): Promise<Verdict>;
  hint(moves: string[]): Promise<{ hint: string }>;
  giveUp(): Promise<unknown>;
  answer(at: number): Promise<SolverLine>;
  /** For a goal: starts the match, or finds the one that is under way. */
  play?(): Promise<{ url: string }>;
}

export interface SolverOptions {
  /** Names the solver and the exercise, so that a reload finds the moves so far. */
  memory?: string;
  onFinish?(standing: Standing): void;
}
