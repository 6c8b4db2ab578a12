// Edits wait in sessionStorage, so a page may read those of an older release. Keep the names of the fields.

import type { Anchor } from "../tree/nodes.js";
import type { Mark } from "../types/scene.js";
import type { Audience } from "../types/study.js";

export type NodeChange =
  | { kind: "line" }
  // `base` is the text that it replaces, and `name` what to call its move.
  | { kind: "text"; text: string; base: string; name: string }
  | { kind: "glyph"; sign: string; isOn: boolean }
  | { kind: "mark"; mark: Mark; isOn: boolean };

export type NewEdit =
  | (NodeChange & { spot: Anchor; address: string })
  | { kind: "audience"; audience: Audience; was?: string[] };

export type Edit = NewEdit & {
  key: string;
  isUrgent: boolean;
  tries?: number;
  /** An edit that has one is kept for its writer to mend, and is not sent. */
  refusal?: string;
};
