// The marks by which a chapter's notes make an exercise.

import { html } from "../lib/dom.js";

/** @import { TreeNode } from "../tree/nodes.js" */
/** @import { Note } from "../types/study.js" */

const NAMES = { start: "starts", end: "ends", answer: "answer", also: "also right" };

/** @param {Note} note */
const marksIn = ({ commands }) => commands.quiz?.split(" ") ?? [];

/** @param {Note} note */
export const isHint = (note) => marksIn(note).includes("hint");

/**
 * @param {TreeNode} node
 * @param {string} mark
 */
export const isMarked = (node, mark) => node.comments.some((note) => marksIn(note).includes(mark));

/** @param {TreeNode} node */
export const hintAt = (node) =>
  node.comments
    .filter(isHint)
    .map(({ text }) => text)
    .join("\n\n");

/** @param {string} name */
export const badge = (name) => html("span", { class: "exercise-mark" }, name);

/** @param {TreeNode} node */
export const badgesAt = (node) => [
  ...Object.entries(NAMES).flatMap(([mark, name]) => (isMarked(node, mark) ? [badge(name)] : [])),
  ...(node.comments.some(({ commands }) => commands.goal) ? [badge("goal")] : []),
];
