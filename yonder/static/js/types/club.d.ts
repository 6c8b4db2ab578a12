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

/** A row of a CSV file of players, and what entering it does. */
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

export interface RosterUpload {
  status: "running" | "done" | "failed";
  done: number;
}

export interface PersonRow {
  line: number;
  name: string;
  rating: number | null;
  email?: string;
  division?: number | null;
  team?: string;
  status: "invited" | "entered" | "updated" | "unchanged" | "skipped" | "refused";
  note: string;
  is_member: boolean;
  is_repeat: boolean;
  member: string | null;
}
