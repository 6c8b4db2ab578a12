"""A bot's move, or its answer to an offer."""

import logging
import random
from contextlib import suppress

from games import bots
from records import heartbeat
from records.match.clocks import SECOND
from records.match.commands import Command
from records.match.refusal import Refusal
from records.match.state import Match, Offer
from records.table import Table
from yonder.celery import app
from yonder.play import actions
from yonder.play.live.runtime import run
from yonder.play.live.summons import BOT_TASK

logger = logging.getLogger(__name__)

LONGEST_THOUGHT = 1.5  # seconds
MOVES_TO_BUDGET_FOR = 40


@app.task(name=BOT_TASK)
def play_bot(match_id: str, seat: int, seq: int) -> None:
    # A refusal means that the match has moved on, or that the database is away and the sweep will ask again.
    with suppress(Refusal):
        table = run(actions.open_match(match_id))
        match = table.log.at(seq)
        if (
            _is_outdated(match, table.log.match, seat)
            or _answer_offer(table, seat)
            or seat not in match.to_move
        ):
            return
        move = _think(match, seat)
        # A move would make an offer lapse that came in meanwhile.
        if not _answer_offer(run(actions.open_match(match_id)), seat) and move:
            command = Command("move", seat, move, seq, key=_turn_key(match, seat), by_bot=True)
            run(actions.perform(table, command))


def _is_outdated(asked: Match, now: Match, seat: int) -> bool:
    """In a race a bot reacts to what it saw a while ago, as people do, unless it has moved since."""
    if asked.game.is_race:
        return seat not in now.to_move or now.last_move_of(seat) > asked.seq
    return asked.seq != now.seq


def _answer_offer(table: Table, seat: int) -> bool:
    match = table.log.match
    offer = next(iter(match.offers_to(seat)), None)
    if offer:
        reply = "accept" if _agrees(match, seat, offer) else "decline"
        run(actions.perform(table, Command(reply, seat, offer=offer.seq)))
    return offer is not None


def _agrees(match: Match, seat: int, offer: Offer) -> bool:
    if offer.kind == "draw":
        return bots.wants_draw(match.game, match.state, seat)
    return offer.kind == "pause" or not match.terms.rated


def _think(match: Match, seat: int) -> str | None:
    seconds = LONGEST_THOUGHT
    if (control := match.terms.control) and seat in match.running:
        left = match.remaining[seat] - (heartbeat.now() - match.event.at)
        seconds = min(seconds, min(left / MOVES_TO_BUDGET_FOR + control.increment / 2, left / 2) / SECOND)
    try:
        return bots.choose(match.game, match.state, seat, match.bot_level(seat) or 1, seconds)
    except Exception:
        logger.exception("The search failed in %s, so the bot moves at random.", match.game.name)
        return random.choice([*match.game.legal_moves(match.state, seat)] or [""])


def _turn_key(match: Match, seat: int) -> str:
    """Simultaneous games do not check `seq`, so there a key keeps a bot to one move for each of its turns."""
    return f"bot-after-{match.last_move_of(seat)}" if match.game.simultaneous else ""
