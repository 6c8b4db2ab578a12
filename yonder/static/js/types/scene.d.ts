// What a game's artist draws. games/core/scene.py says what each field means.

/** SVG markup from a game's artist, never from a user. */
type Svg = string;

export interface Sprite {
  label: string;
  drawing: Svg;
  seat: number | null;
  letters: string;
  faces: string[];
  tint: string;
}

export interface Spot {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
  shape: "square" | "round" | "diamond" | "card";
  label: string | null;
  target: string | null;
  after: string | null;
  scale: number;
}

export interface BoardArt {
  width: number;
  height: number;
  drawing: Svg;
  spots: Spot[];
  angles: number[];
  cover: Svg;
  label: string;
  seats: number[];
}

export interface SpellerArt {
  hint: string;
  links: Record<string, string[]> | null;
}

export interface CrosswordArt {
  lines: Record<string, string[][]>;
}

export interface Art {
  boards: BoardArt[];
  sprites: Record<string, Sprite>;
  emblems: string[];
  definitions: Svg;
  spellings: string[];
  speller: SpellerArt | null;
  crossword: CrosswordArt | null;
  questions: Question[];
}

export interface Question {
  sprite: string;
  starts: string[];
  ends: string[];
  prompt: string;
  buttons: Record<string, Button>;
}

export type Point = [x: number, y: number];

/** What has happened since the viewer's last move: records/recap.py. */
export interface Recap {
  lines: { seat: number | null; text: string }[];
  spots: string[];
  arrows: (string | Point)[][];
  hits: string[];
  warning: string;
}

export interface Tip {
  text: string;
  spots: string[];
}

export interface Item {
  sprite: string | null;
  count: number;
  target: string | null;
  label: string;
}

export interface Tray {
  items: Item[];
  note: string;
}

export interface Button {
  label: string;
  sprite: string | null;
}

export interface Sheet {
  title: string;
  columns: string[];
  rows: string[][];
}

export interface Countdown {
  label: string;
  urgent: boolean;
}

/** A tree of targets whose leaves are moves. */
export interface Steps {
  [target: string]: Steps | string;
}

export interface Scene {
  pieces: Record<string, string>;
  spots: Spot[];
  last: string[];
  trail: [x: number, y: number][];
  under: Svg[];
  over: Svg[];
  trays: Tray[];
  steps: Steps;
  loose: string[];
  attempts: Partial<Record<string, string>>;
  buttons: Record<string, Button>;
  prompts: string[];
  previews: Partial<Record<string, Svg>>;
  captions: Partial<Record<string, string>>;
  excuses: Partial<Record<string, string>>;
  remarks: Partial<Record<string, string>>;
  rack: Record<string, string[]>;
  sheets: Sheet[];
  countdown: Countdown | null;
}

/** A ring, or with `to` an arrow: games/core/marks.py. */
export interface Mark {
  from: string;
  to?: string;
  colour: string;
}

/** The paint for each name that a mark's colour may have. */
export type Colours = Record<string, string>;
