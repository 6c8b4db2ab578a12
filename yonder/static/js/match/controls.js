// The buttons for offers and actions.

import { asElement, byId, copyField, dataOf, html, setChildren } from "../lib/dom.js";
import { Rematch } from "./rematch.js";
import { isOver, offerText } from "./wording.js";

/** @import { Action, ActionRequest, MatchSetup, Offer, State } from "../types/match.js" */

/** @typedef {ActionRequest | { action: "rematch" } | { action: "no_rematch" }} ButtonRequest */

/** @type {[Action, string][]} */
const LABELS = [
  ["claim", "Claim a draw"],
  ["resume", "Resume"],
  ["offer_takeback", "Take back"],
  ["offer_draw", "Offer draw"],
  ["offer_pause", "Pause"],
  ["abort", "Abort"],
  ["resign", "Resign"],
];
const PROMINENT = ["claim", "resume"];
const CONFIRM_WITHIN = 4000;
const DOUBLE_CLICK = 400;
/** @type {Record<string, string>} */
const QUESTIONS = { resign: "Really resign?", offer_draw: "Really draw?", abort: "Really abort?" };

/**
 * @param {string} label
 * @param {ButtonRequest} data
 * @param {string} [className]
 */
const button = (label, data, className) =>
  html("button", { type: "button", class: className, "data-do": JSON.stringify(data) }, label);

/**
 * Which of the viewer's seats has yet to answer an offer, if any.
 * @param {State} state
 * @param {Offer} offer
 * @param {number[]} own
 */
export const seatToAnswer = (state, offer, own) =>
  own.find((seat) => !offer.agreed.includes(seat) && !state.retired.includes(seat));

const TOURNAMENT = {
  back: "Back to the tournament",
  waiting: "This leg starts when the one before it ends.",
};
const FIXTURE = { back: "Back to the fixture", waiting: "Players take their seats on the fixture's page." };

export class Controls {
  /** @type {string | null} */
  #confirming = null; // the action that has been pressed once
  #askedAt = Number.NEGATIVE_INFINITY;
  /** @type {[state: State, lastMover?: number]} */
  #shown;
  #isSending = false;
  #rematch;

  /**
   * @param {MatchSetup} setup
   * @param {{ onAction: (request: ActionRequest) => Promise<void> }} handlers
   */
  constructor({ own, event_path: eventPath, is_unaided: isUnaided, state }, { onAction }) {
    this.own = own;
    this.eventPath = eventPath;
    this.isUnaided = isUnaided;
    /** What is said of the tournament or fixture that the match belongs to. */
    this.competition = eventPath ? (eventPath.includes("/fixtures/") ? FIXTURE : TOURNAMENT) : null;
    this.#shown = [state];
    this.#rematch = new Rematch(state.id, () => this.show(...this.#shown));
    /** @param {MouseEvent} event */
    const onclick = async ({ target }) => {
      const written = dataOf(target).do;
      if (!written || this.#isSending) return;
      /** @type {ButtonRequest} */
      const fields = JSON.parse(written);
      if (this.#endsTheGame(fields.action) && this.#confirming !== fields.action)
        return this.#confirm(fields.action);
      if (performance.now() - this.#askedAt < DOUBLE_CLICK) return;
      this.#confirm(null);
      this.#isSending = true;
      if (fields.action === "rematch") await this.#rematch.agree();
      else if (fields.action === "no_rematch") await this.#rematch.callOff();
      else await onAction(fields);
      this.#isSending = false;
    };
    byId("offers").onclick = byId("actions").onclick = onclick;
    byId("copy").onclick = () => copyField(byId("link", HTMLInputElement), byId("copy"));
  }

  /** For when a rematch may have been offered. */
  checkRematch() {
    if (this.own.length && !this.eventPath && isOver(this.#shown[0])) this.#rematch.catchUp();
  }

  /** @param {string} action */
  #endsTheGame(action) {
    const [state] = this.#shown;
    if (action === "abort") return state.status !== "waiting";
    // At one screen, nobody else is asked about a draw.
    return action === "resign" || (action === "offer_draw" && this.own.length > 1);
  }

  /** @param {string | null} action */
  #confirm(action) {
    this.#confirming = action;
    this.show(...this.#shown);
    if (!action) return;
    this.#askedAt = performance.now();
    asElement(byId("actions").querySelector(".danger"))?.focus();
    setTimeout(() => this.#confirming && this.#confirm(null), CONFIRM_WITHIN);
  }

  /**
   * @param {State} state
   * @param {number} [lastMover]
   */
  show(state, lastMover) {
    this.#shown = [state, lastMover];
    byId("invitation").hidden = state.status !== "waiting" || !this.own.length || Boolean(this.eventPath);
    setChildren(
      byId("offers"),
      isOver(state) ? this.#rematchOffer() : state.offers.map((offer) => this.#offer(state, offer)),
    );
    setChildren(byId("actions"), isOver(state) ? this.#afterwards(state) : this.#actions(state, lastMover));
  }

  /**
   * @param {State} state
   * @param {Offer} offer
   */
  #offer(state, offer) {
    const seat = seatToAnswer(state, offer, this.own);
    /**
     * @param {string} label
     * @param {Action} action
     * @param {string} [className]
     */
    const answer = (label, action, className) =>
      seat !== undefined && button(label, { action, offer: offer.seq, seat }, className);
    const isToResume = offer.kind === "resume";
    const asked = isToResume ? "You asked to resume." : `You asked for a ${offer.kind}.`;
    const text = this.own.includes(offer.seat) ? `${asked} Waiting for an answer.` : offerText(state, offer);
    return html(
      "div",
      { class: "offer row" },
      html("p", {}, text),
      answer(isToResume ? "Resume" : "Accept", "accept", "primary"),
      answer(isToResume ? "Not yet" : "Decline", "decline"),
    );
  }

  /**
   * @param {State} state
   * @param {number} [lastMover]
   */
  #actions(state, lastMover) {
    // At one screen, it is the move just made that is taken back, not that of the seat to move.
    const sharing = this.own.length === state.seats.length;
    /** @type {Set<string>} */
    const actions = new Set(state.actions);
    if (sharing && lastMover !== undefined && actions.has("offer_draw") && !state.rated)
      actions.add("offer_takeback");
    if (!state.clocks) actions.delete("offer_pause");
    if (actions.has("abort")) actions.delete("resign");
    for (const offer of state.offers) actions.delete(`offer_${offer.kind}`);
    if (state.offers.length) actions.delete("resume");
    return LABELS.filter(([action]) => actions.has(action)).map(([action, usual]) => {
      const fields = { action, seat: sharing && action === "offer_takeback" ? lastMover : state.seat };
      if (action === this.#confirming) return button(QUESTIONS[action], fields, "danger");
      const label = action === "abort" && state.status === "waiting" ? "Cancel the game" : usual;
      return button(label, fields, PROMINENT.includes(action) ? "primary" : undefined);
    });
  }

  #rematchOffer() {
    const { stage, text } = this.#rematch;
    const answers = [
      button("Accept the rematch", { action: "rematch" }, "primary"),
      button("Decline", { action: "no_rematch" }),
    ];
    const shown = stage === "offered" ? answers : [];
    return text ? [html("div", { class: "offer row" }, html("p", {}, text), ...shown)] : [];
  }

  #rematchButtons() {
    const { stage, path } = this.#rematch;
    if (stage === "none") return [button("Rematch", { action: "rematch" }, "primary")];
    if (stage === "asked") return [button("Cancel the rematch", { action: "no_rematch" })];
    return stage === "started"
      ? [html("a", { class: "button primary", href: path }, "Go to the rematch")]
      : [];
  }

  /** @param {State} state */
  #afterwards(state) {
    const other = html("a", { class: "button", href: `/games/${state.game}/` }, "New game");
    const replay = html(
      "a",
      { class: "button", href: `/matches/${state.id}/replay/` },
      "Replay and annotate",
    );
    const review = html(
      "a",
      { class: "button", href: `/matches/${state.id}/replay/?review` },
      "Review this game",
    );
    const looks = state.outcome ? [review, replay] : [replay];
    if (this.isUnaided) return looks;
    if (this.eventPath && this.competition)
      return [html("a", { class: "button primary", href: this.eventPath }, this.competition.back), ...looks];
    return this.own.length && state.outcome
      ? [...this.#rematchButtons(), ...looks, other]
      : [...looks, other];
  }
}
