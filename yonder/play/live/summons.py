"""Sends a bot's turn to Celery."""

import logging

from kombu.exceptions import OperationalError
from redis import RedisError

from games import catalog
from records import heartbeat
from records.match.clocks import SECOND
from records.match.state import Match
from yonder.celery import app

logger = logging.getLogger(__name__)

BOT_TASK = "play_bot"
FIRST, LAST = 0, 9  # priorities
PAUSES_TO_BUDGET_FOR = 60


def summon(match_id: str, match: Match, seat: int) -> None:
    """A bot that keeps a person waiting goes before those that play each other."""
    among_people = not all(map(match.bot_level, range(match.game.seats)))
    wait = _pause_left(match, seat) if among_people else 0
    try:
        app.send_task(
            BOT_TASK,
            (match_id, seat, match.seq),
            priority=FIRST if among_people else LAST,
            countdown=wait or None,
        )
    except (OperationalError, RedisError, OSError) as error:
        logger.warning("A bot waits for the sweep, as Redis is away: %s", error)


def _pause_left(match: Match, seat: int) -> float:
    """Seconds until the bot has let its game's pace pass, counted from the start of its turn."""
    pace = catalog.kit(match.game.slug).strategy.pace
    if not pace or match.offers_to(seat):
        return 0
    if match.remaining:
        pace = min(pace, match.remaining[seat] / SECOND / PAUSES_TO_BUDGET_FOR)
    turn = next(
        position
        for position in match.position.backwards()
        if not (position.move and position.previous)
        or position.move.actor == seat
        or seat not in position.previous.movers
    )
    began = turn.move.at if turn.move else match.started
    return max(0, pace - (heartbeat.now() - began) / SECOND)
