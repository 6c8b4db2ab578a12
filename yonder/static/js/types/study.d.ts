// What the viewer is sent: trees, notes, positions, studies and imports.

import type { Visibility } from "./club.js";
import type { Actor, Outcome, State } from "./match.js";
import type { Art, Colours, Mark, Scene } from "./scene.js";

/** A move, with what a move list needs to show it. */
export interface Move {
  actor: Actor;
  /** Null if it is hidden from the viewer. */
  move: string | null;
  text: string;
  concerns?: number | null;
  is_claim?: boolean;
}

/** A move that the rules have just made or found, and so is never hidden. */
export interface OpenMove extends Move {
  move: string;
}

export interface CheckedMove extends OpenMove {
  wins: boolean;
}

export interface Audience {
  visibility: "private" | "shared" | "public";
  shared_with: string[];
}

export interface NoteContent {
  text: string;
  /** The club sends PGN's numbers, and also takes signs such as "!?". */
  glyphs: (number | string)[];
  marks: Mark[];
}

export interface Note extends NoteContent, Audience {
  id: number;
  seq: number;
  parent: number | null;
  ply: number | null;
  moves: string[];
  actors: Actor[];
  is_plain: boolean;
  commands: Record<string, string>;
  author: string | null;
  credit: string;
  is_own: boolean;
  may_arrange: boolean;
}

/** A note as a tree has it. */
export interface RenderedNote extends Note {
  html: string;
  /** One for each of `glyphs`. */
  signs: string[];
}

export interface RootData {
  id: "1";
  parent: null;
  seq: 1;
  main: true;
  /** The ids of notes. */
  comments: number[];
  leads: number[];
}

interface NodeData extends Move {
  id: string;
  parent: string;
  seq: number;
  comments: number[];
  leads: number[];
}

/** `spent` and `clock` are in milliseconds. */
interface LoggedMoveData extends NodeData {
  main: boolean;
  spent: number | null;
  clock: number | null;
}

interface NoteMoveData extends NodeData {
  note: number;
  ply: number;
  /** Later notes that have the same move. */
  twins?: [note: number, ply: number][];
}

/** The explorer has no match, and so none of the optional fields. */
export interface TreeData {
  state: Pick<State, "status" | "seats" | "retired" | "outcome"> &
    Partial<Pick<State, "id" | "seq" | "head">>;
  is_open: boolean;
  /** The moves before the match's start. */
  line: [Actor, string][];
  first_number: number;
  /** Each comes before its children. */
  nodes: [RootData, ...(LoggedMoveData | NoteMoveData)[]];
  notes: RenderedNote[];
  viewer?: number | null;
  audience?: Audience | null;
}

/** What is shown of a finished match's secrets. */
export type Eyes = "all" | "seat" | "spectator";

export interface Viewpoint {
  seat: number;
  eyes: Eyes;
  /** Whether positions come with what the club has played from them. */
  explore: boolean;
  /** Narrows that to one player, by names between semicolons, and to their games in one seat. */
  player: string;
  side: number | null;
}

/** An event, and some moves from there. They may come from a link, so the club checks them. */
export interface Line {
  at: number;
  moves: (string | null)[];
  actors: (Actor | string | null)[];
}

export interface PlayedMove extends OpenMove {
  games: number;
  wins: number[];
  draws: number;
  /** The id of a match. */
  latest: string;
  /** Where that match has the position, if the explorer is narrowed. */
  seq?: number;
}

/** While a match has secrets, it has none of the optional fields. */
export interface Position {
  seat: number | null;
  to_move: Actor[];
  legal_moves: string[];
  /** As text, in a game that can start from it. */
  setup?: string | null;
  /** What chance or the referee could do. */
  picks: OpenMove[];
  scene: Scene;
  outcome?: Outcome | null;
  at?: number;
  last?: CheckedMove | null;
  key?: string | null;
  played?: PlayedMove[] | null;
  /** Why `played` is withheld, if it is. */
  unexplored?: string | null;
}

export interface Chapter {
  id: number;
  title: string;
  is_quiz: boolean;
  /** The side that it is seen from, and whose moves a quiz asks for. */
  seat: number | null;
  match: string | null;
  game: string;
  url: string;
  /** Why the reader may not look into it yet. */
  closed?: "quiz" | "homework" | "same_game" | null;
}

export interface ChapterAddress {
  study: string;
  chapter: number;
}

interface ExerciseGoal {
  kind: string;
  level: number;
  moves: number | null;
}

export type ExerciseChange =
  | { mark: string; is_on: boolean }
  | { hint: string; was_hint: string }
  | { goal: ExerciseGoal | null };

export interface ExerciseSummary {
  asks: string[];
  warnings: string[];
  goal: ExerciseGoal | null;
}

export interface Presenter {
  name: string;
  chapter: number;
  node: string;
  seat: number;
  eyes: Eyes;
  at: number;
}

export interface WithheldChapter {
  id: number;
  url: string;
  match: string | null;
  title: string | null;
  awaits_you: boolean;
  awaits_others: boolean;
  is_asked: boolean;
}

export interface Study {
  id: string;
  url: string;
  title: string;
  visibility: Visibility;
  owner: string | null;
  contributors: string[];
  readers: string[];
  may_edit: boolean;
  presenter: Presenter | null;
  chapters: Chapter[];
  withheld: WithheldChapter[];
}

export interface Assumed {
  format: string;
  encoding: string;
  is_encoding_guessed: boolean;
  letters: string[];
  are_letters_guessed: boolean;
  is_game_unused: boolean;
}

/** With an error, it has none of the optional fields. */
export interface PreviewedGame {
  game: number;
  line: number;
  error: string | null;
  name?: string;
  players?: (string | null)[];
  event?: string;
  moves?: string;
}

export interface ImportPreview {
  assumed: Assumed;
  games: PreviewedGame[];
  has_more: boolean;
  error: string | null;
}

export interface ImportJob {
  id: string;
  status: "running" | "done" | "failed";
  progress: number;
  games: number;
  added: number;
  duplicates: number;
  restricted: number;
  chapters: number;
  left_out: number;
  matches: string[];
  studies: string[];
  assumed: Assumed;
  errors: { game: number; line: number; detail: string }[];
}

export type TopicFrame =
  | { type: "notices" | "tournament" | "league" | "study" }
  | { type: "notes"; chapter: number | null }
  | { type: "presenter"; presenter: Presenter | null };

/** A match or a chapter. It decides which notes are seen. */
export interface Reading {
  /** Where its routes of the API begin. */
  route: string;
  chapter: number | null;
}

interface GameSetup {
  game: string;
  options: Record<string, unknown>;
  art: Art;
  colours: Colours;
  has_secrets: boolean;
  sides: string[];
  seat: number;
  tree: TreeData;
}

export interface ReplaySetup extends GameSetup, Reading {
  match: string | null;
  /** Where the addresses of its embed and picture begin. */
  path: string;
  study: Study | null;
  user: string | null;
  may_write: boolean;
  is_embedded: boolean;
  /** The viewer's seats. */
  own: number[];
}

interface ExplorerSetup extends GameSetup {
  match?: undefined;
}

/** The JSON in the viewer's page. */
export type ViewerSetup = ReplaySetup | ExplorerSetup;
