import type { TreeNode } from "../tree/nodes.js";
import type { Tree } from "../tree/tree.js";
import type { Actor } from "../types/match.js";
import type { Position, Viewpoint } from "../types/study.js";

/** What a review needs of the viewer that shows it. study/viewer.js says what each does. */
export interface ReviewHost {
  readonly tree: Tree;
  readonly node: TreeNode;
  readonly viewpoint: Viewpoint;
  go(node: TreeNode): Promise<void>;
  pick(node: TreeNode): void;
  takeControl(): void;
  redraw(node?: TreeNode): Promise<void>;
  redrawPosition(): void;
  setViewpoint(change: Partial<Viewpoint>): Promise<void>;
  play(move: string, actor: Actor): Promise<string | undefined>;
  positionOf(node: TreeNode, seat: number): Promise<Position>;
}
