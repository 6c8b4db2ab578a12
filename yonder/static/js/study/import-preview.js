// Shows how the start of a file reads, and what was assumed about it.

import * as api from "../lib/api.js";
import { byId, html, isField, setChildren, setText } from "../lib/dom.js";
import { asError } from "../lib/http.js";

/** @import { Assumed, ImportPreview, PreviewedGame } from "../types/study.js" */

/** @type {Record<string, string>} */
const FORMATS = JSON.parse(byId("formats").textContent ?? "");
const SETTLE = 400; // after a key, before the club is asked

/** @param {string} letters */
function named(letters) {
  const known = [...byId("languages", HTMLDataListElement).options].find(({ value }) => value === letters);
  return known ? `${letters} (${known.label})` : letters;
}

/**
 * What a person should check, in sentences.
 * @param {Assumed} assumed
 */
export function doubtsIn({ encoding, is_encoding_guessed, are_letters_guessed, is_game_unused }) {
  return [
    is_game_unused && "The file says which game and rules it has, so those count, and not your choice.",
    is_encoding_guessed &&
      `The file is not UTF-8, so ${encoding} was assumed. If names look wrong, choose its encoding.`,
    are_letters_guessed &&
      "English piece letters were assumed, but a game is also legal in others. If its moves look wrong, choose the letters.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Assumed} assumed */
export function factsIn({ format, encoding, letters }) {
  const pieces = letters.length ? `, with the piece letters ${letters.map(named).join(" and ")}` : "";
  return format ? `Read as ${FORMATS[format]} in ${encoding}${pieces}.` : "";
}

/** @param {PreviewedGame} game */
function rowOf({ game, line, error, name, players = [], event, moves }) {
  if (error) return html("li", { class: "problem" }, `Game ${game}, line ${line}: ${error}`);
  const who = players.some(Boolean) ? players.map((player) => player ?? "?").join(" – ") : `Game ${game}`;
  // A line must not break at the hyphen of a move such as d1-d4.
  const words = (moves || "No moves").split(" ").flatMap((word) => [html("span", {}, word), " "]);
  return html(
    "li",
    {},
    html("b", {}, who),
    html("span", { class: "hint" }, [name, event].filter(Boolean).join(" · ")),
    html("span", { class: "first-moves" }, ...words),
  );
}

/** @param {ImportPreview} preview */
function moreIn({ games, has_more, error }) {
  if (!has_more || error) return "";
  return games.length ? "The file goes on." : "Its first game is too long to show here.";
}

/** @param {string} id of a label */
function isFilled(id) {
  const field = byId(id, HTMLLabelElement).control;
  return Boolean(field && isField(field) && field.value);
}

/** @param {ImportPreview | Error} reply */
function show(reply) {
  const preview = reply instanceof Error ? null : reply;
  const error = reply instanceof Error ? reply.message : reply.error;
  setText(byId("read-as"), preview ? factsIn(preview.assumed) : "");
  setText(byId("doubts"), preview ? doubtsIn(preview.assumed) : "");
  // A correction that cannot change this file is not offered, unless it has been made already.
  const saysItsGame =
    Boolean(preview?.assumed.format) && !["pgn", "list"].includes(preview?.assumed.format ?? "");
  const hasErrors = preview?.games.some((game) => game.error);
  byId("game-field").hidden = saysItsGame && !hasErrors && !isFilled("game-field");
  byId("letters-field").hidden =
    (saysItsGame || preview?.assumed.format === "list") && !isFilled("letters-field");
  setText(byId("more"), preview ? moreIn(preview) : "");
  setChildren(byId("first-games"), [
    ...(preview?.games.map(rowOf) ?? []),
    ...(error ? [html("li", { class: "problem" }, error)] : []),
  ]);
}

export class Preview {
  #section = byId("preview");
  /** @type {number | undefined} */
  #timer;

  /** @param {(most: number) => FormData | null} fields with at most so many bytes of the file, if there is one */
  constructor(fields) {
    this.fields = fields;
  }

  /** Only the reply to the latest change is shown. */
  refresh() {
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      // One byte more tells the club that the file goes on.
      const body = this.fields(Number(this.#section.dataset.size) + 1);
      const reply = body && (await api.previewImport(body).catch(asError));
      if (this.#timer !== timer) return;
      this.#section.hidden = !reply;
      if (reply) show(reply);
    }, SETTLE);
    this.#timer = timer;
  }

  /** So that a late reply does not push the import's report off the screen. */
  hold() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
