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
export interface EntryRow {
  line: number;
  name: string;
  rating: number | null;
  status: "entered" | "updated" | "unchanged" | "skipped";
  entry: string;
  is_repeat: boolean;
  member: string | null;
}
