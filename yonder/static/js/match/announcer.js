// Tells the player what has just happened: in the status line, to screen readers, and by sound.

import { isAmong, isSeat } from "../lib/actors.js";
import { byId, setText } from "../lib/dom.js";
import { showProblem } from "../table/problem.js";
import { play } from "./sound.js";
import { eventText } from "./wording.js";

/** @import { StatusLine } from "../board/status-line.js" */
/** @import { LogEvent, MatchSetup, MoveEvent, State } from "../types/match.js" */

export class Announcer {
  /** The last thing worth telling that was not a move. */
  news = "";

  /**
   * @param {MatchSetup} setup
   * @param {StatusLine} statusLine
   */
  constructor({ own, is_race, state }, statusLine) {
    this.loadedAt = state.seq;
    this.own = own;
    this.isRace = is_race;
    this.statusLine = statusLine;
  }

  /**
   * `state` is from before the event. Events that are only being caught up on are not live.
   * @param {LogEvent} event
   * @param {State} state
   * @param {boolean} isLive
   */
  handleEvent(event, state, isLive) {
    // What came before the page was loaded is old news, unless it says why the game stands as it does.
    const isNews = event.seq > this.loadedAt || ["abort", "rewind"].includes(event.kind);
    this.news = (isNews && eventText(state, event)) || (this.#outdatesNews(event, state) ? "" : this.news);
    const isNextMove = event.kind === "move" && event.actor !== "chance" && !event.is_claim;
    if (isNextMove && !this.isRace) this.statusLine.say("");
    if (!isLive) return;
    const isOthersOffer = event.kind === "offer" && !isAmong(this.own, event.actor);
    if (event.kind === "move" && !event.is_claim) this.#announceMove(event, state);
    else if (["start", "go", "resume", "rewind"].includes(event.kind) || isOthersOffer) play("notice");
  }

  /**
   * @param {State} before
   * @param {State} after
   */
  handleState(before, after) {
    if (after.outcome && !before.outcome) play("end");
    if (after.scene.countdown?.urgent && !before.scene.countdown?.urgent) play("notice");
  }

  /**
   * At a larger table, others move too quickly for news to be read, so it stays until the viewer's own move.
   * @param {LogEvent} event
   * @param {State} state
   */
  #outdatesNews({ kind, actor }, { seats, retired }) {
    if (kind === "offer" || kind === "resume") return true;
    const playing = this.own.filter((seat) => !retired.includes(seat));
    return kind === "move" && (seats.length <= 2 || !playing.length || isAmong(playing, actor));
  }

  /**
   * @param {MoveEvent} event
   * @param {State} state
   */
  #announceMove({ actor, concerns, text, why }, { seats }) {
    const seat = concerns ?? actor;
    const side = isSeat(seat) && seats[seat].side;
    showProblem("");
    setText(byId("spoken"), side ? `${side}: ${text}` : text);
    if (actor === "referee" && isAmong(this.own, concerns))
      this.statusLine.say(why ?? text, why ? "bad" : "good");
    play("move");
  }
}
