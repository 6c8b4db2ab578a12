// A match's state and events, as records/disclosure.py lets a viewer see them, and its socket's frames.

import type { RefusalCode, Timestamp, Visibility } from "./club.js";
import type { Art, Colours, Recap, Scene, Tip } from "./scene.js";

/** A number is a seat. */
export type Actor = number | "chance" | "referee";

export interface Seat {
  side: string;
  user?: string | null;
  joined?: boolean;
  alias?: string;
  bot?: number;
  open?: true;
  link?: true;
}

export interface Outcome {
  winners: number[];
  reason: string;
  ranks: number[];
  scores: number[] | null;
}

export interface Offer {
  seq: number;
  kind: "draw" | "takeback" | "pause" | "resume";
  seat: number;
  agreed: number[];
}

/** In milliseconds, by seat. */
export interface Clocks {
  remaining: number[];
  banks?: number[];
  running: number[];
  as_of: Timestamp;
}

/** In milliseconds. */
export interface Timer {
  remaining: number;
  length: number;
  as_of: Timestamp;
}

export type Action =
  | "resign"
  | "abort"
  | "claim"
  | "offer_draw"
  | "offer_takeback"
  | "offer_pause"
  | "ready"
  | "resume"
  | "accept"
  | "decline";

export interface State {
  id: string;
  game: string;
  options: Record<string, unknown>;
  visibility: Visibility;
  rated: boolean;
  imported: boolean;
  seats: Seat[];
  clock: { initial?: number; increment?: number; days?: number; bank?: number } | null;
  status: "waiting" | "playing" | "paused" | "finished" | "aborted" | "unfinished";
  seq: number;
  head: string;
  /** Whose view this is. Null for a spectator. */
  seat: number | null;
  to_move: Actor[];
  legal_moves: string[];
  actions: Action[];
  offers: Offer[];
  retired: number[];
  /** Only the game knows its shape. */
  view: unknown;
  scene: Scene;
  recap: Recap;
  clocks: Clocks | null;
  vacations: { seat: number; until: Timestamp }[];
  timer: Timer | null;
  /** Before a race begins. */
  gathering?: { awaited: number[]; ends: Timestamp | null };
  outcome: Outcome | null;
}

interface Logged {
  seq: number;
  actor: Actor | null;
  at: Timestamp;
  hash: string;
}

export interface MoveEvent extends Logged {
  kind: "move";
  actor: Actor;
  /** Null if it is hidden from the viewer. */
  move: string | null;
  text: string;
  /** The seat that a roll or a verdict is for. */
  concerns?: number | null;
  is_claim?: true;
  forced?: true;
  unknown?: string[];
  why?: string;
}

/** Fields that no page reads are left out. */
type OtherEvent =
  | { kind: "takeback"; to: number }
  | { kind: "rewind"; to: number; reason: string }
  | { kind: "flag" | "no_show" | "vacation" | "vacation_end"; seat: number }
  | { kind: "add_time"; seat: number; ms: number }
  | { kind: "abort"; seat?: number }
  | { kind: "create" | "join" | "leave" | "start" | "ready" | "go" | "pause" | "resume" | "outage" }
  | { kind: "offer" | "accept" | "decline" | "lapse" }
  | { kind: "claim" | "draw" | "resign" | "adjudicate" | "close" };

export type LogEvent = MoveEvent | (Logged & OtherEvent);

export interface ChatMessage {
  id: number;
  author: string;
  by_player: boolean;
  text: string;
  at: Timestamp;
}

export interface ActionRequest {
  action: Action;
  seat?: number | null;
  offer?: number;
}

export type ClientFrame =
  | { type: "move"; move: string; seq: number; seat: number | null }
  | ({ type: "action"; seq?: number } & ActionRequest);

export type ReplyFrame =
  | { type: "ack"; key: string | null; seq: number }
  | { type: "error"; key: string | null; code: RefusalCode; detail: string };

export type ServerFrame =
  | ReplyFrame
  | { type: "state"; state: State }
  // Only the latest event comes with the state.
  | { type: "event"; event: LogEvent; state?: State }
  | { type: "pong"; now: number }
  | { type: "chat"; message: ChatMessage }
  | { type: "chat_removed"; id: number }
  | { type: "presence"; spectators: number; seats: number[] }
  | { type: "next"; seat: number; match: string }
  | { type: "rematch"; match: string };

/** The JSON in the match page. */
export interface MatchSetup {
  art: Art;
  state: State;
  /** The viewer's seats. */
  own: number[];
  colours: Colours;
  /** Empty once the viewer has finished a match of this game. */
  tips: Tip[];
  is_race: boolean;
  /** It is played for an exercise, so it has no rematch. */
  is_unaided: boolean;
  has_secrets: boolean;
  rolls_each_turn: boolean;
  event_path: string | null;
  now: number;
}

export interface Verification {
  head: string;
  imported: boolean;
  verifies: boolean;
  detail: string;
}
