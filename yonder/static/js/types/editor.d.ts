import type { Art } from "./scene.js";

/** games/core/palette.py says what each field means. */
export interface Tool {
  piece: string;
  sprite: string;
  label: string;
  spots: string[];
  looks: Record<string, string>;
  is_single: boolean;
  shares: boolean;
}

export type Placed = [place: string, piece: string];

export interface Arrangement {
  pieces: Placed[];
  details: Record<string, string | number | boolean | null>;
}

export interface Draft extends Arrangement {
  setup: string | null;
  problem: string | null;
}

/** The JSON in the editor's page. */
export interface EditorSetup {
  game: string;
  options: Record<string, unknown>;
  art: Art;
  tools: Tool[];
  numbers: string[];
  usual: Draft;
  draft: Draft;
}
