// Conditional moves, as yonder/play/api/private.py sends them.

import type { Actor } from "./match.js";

export interface PlannedMove {
  actor: Actor;
  move: string;
  text: string;
}

export interface Plan {
  lines: string[][];
  described: PlannedMove[][];
  seq: number;
}
