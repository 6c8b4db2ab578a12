// The buttons for offers and actions.

import { asElement, byId, copyField, dataOf, html, setChildren } from "../lib/dom.js";
import { isOver, offerText } from "./wording.js";

/** @import { Action, ActionRequest, MatchSetup, Offer, Rematch, State } from "../types/match.js" */

/** @typedef {ActionRequest | { action: "rematch" }} ButtonRequest */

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
const REMATCH = { offered: "Accept the rematch", made: "Go to the rematch" };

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
  #askedAt = 0;
  /** @type {[state: State, rematch: Rematch, lastMover?: number]} */
  #shown;
  #isSending = false;

  /**
   * @param {MatchSetup} setup
   * @param {{ onAction: (request: ActionRequest) => Promise<void>, onRematch: () => Promise<void> }} handlers
   */
  constructor({ own, event_path: eventPath, state, rematch }, { onAction, onRematch }) {
    this.own = own;
    this.eventPath = eventPath;
    /** What is said of the tournament or fixture that the match belongs to. */
    this.competition = eventPath ? (eventPath.includes("/fixtures/") ? FIXTURE : TOURNAMENT) : null;
    this.#shown = [state, rematch];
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
      await (fields.action === "rematch" ? onRematch() : onAction(fields));
      this.#isSending = false;
    };
    byId("offers").onclick = byId("actions").onclick = onclick;
    byId("copy").onclick = () => copyField(byId("link", HTMLInputElement), byId("copy"));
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
   * @param {Rematch} rematch
   * @param {number} [lastMover]
   */
  show(state, rematch, lastMover) {
    this.#shown = [state, rematch, lastMover];
    byId("invitation").hidden = state.status !== "waiting" || !this.own.length || Boolean(this.eventPath);
    setChildren(
      byId("offers"),
      state.offers.map((offer) => this.#offer(state, offer)),
    );
    setChildren(
      byId("actions"),
      isOver(state) ? this.#afterwards(state, rematch) : this.#actions(state, lastMover),
    );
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

  /**
   * @param {State} state
   * @param {Rematch} rematch
   */
  #afterwards(state, rematch) {
    const again = button(rematch ? REMATCH[rematch] : "Rematch", { action: "rematch" }, "primary");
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
    if (this.eventPath && this.competition)
      return [html("a", { class: "button primary", href: this.eventPath }, this.competition.back), ...looks];
    return this.own.length && state.outcome ? [again, ...looks, other] : [...looks, other];
  }
}
