// What all of the API shares, and its replies about the club at large.

/** ISO 8601, in UTC. */
export type Timestamp = string;

export type Visibility = "public" | "unlisted" | "private";

export type RefusalCode =
  | "bad_request"
  | "not_authenticated"
  | "forbidden"
  | "no_seat"
  | "not_found"
  | "method_not_allowed"
  | "not_in_play"
  | "stale"
  | "key_reused"
  | "no_offer"
  | "seat_taken"
  | "cannot_pair"
  | "too_large"
  | "illegal"
  | "out_of_turn"
  | "not_allowed"
  | "rate_limited"
  | "server_error"
  | "unavailable";

export interface Listing<Result> {
  results: Result[];
  next: string | null;
}

export interface StartedMatch {
  match: string;
  at: Timestamp;
}

export interface Sheet {
  columns: { heading: string; meaning: string; examples: string[] }[];
  meanings: Record<string, string>;
  heading_line: number;
  above: string[];
  problem: string;
  name: string;
  names: string[];
  encoding: string;
}

export interface UploadProgress {
  status: "running" | "done" | "failed";
  done: number;
}

/** A row of a table of people, and what entering it does. */
export interface PersonRow {
  line: number;
  name: string;
  rating: number | null;
  email?: string;
  division?: number | null;
  team?: string;
  details?: Record<string, string>;
  has_remark?: boolean;
  status: "invited" | "entered" | "updated" | "unchanged" | "skipped" | "refused";
  note: string;
  is_member: boolean;
  is_repeat: boolean;
  member: string | null;
}

/** What a table of past results would do. */
export interface HistoryPlan {
  seasons: {
    number: number;
    status: "new" | "replaced" | "unchanged" | "skipped" | "refused";
    note: string;
    results: number;
    divisions: { name: string; level: number; size: number }[];
  }[];
  names: { name: string; origin: "league" | "member" | "new" | "unknown"; taken_for: string; rows: number }[];
  levels: Record<string, number>;
  rows: {
    line: number;
    status: "taken" | "skipped" | "refused";
    note: string;
    season: number | null;
    division: string;
    round: number | null;
    players: string[];
    result: string;
  }[];
  skipped: number[];
  version: string;
  total: number;
  enter: boolean | null;
}
