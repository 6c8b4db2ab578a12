"""Sends to Celery what a match waits for: a verdict, or a bot's turn."""

import logging
import random

from games import catalog
from records import heartbeat
from records.match.clocks import SECOND
from records.match.state import MatchState
from yonder.celery import BOTS, WORDS
from yonder.jobs.dispatch import send_task
from yonder.live import runtime

logger = logging.getLogger(__name__)

BOT_TASK, VERDICT_TASK = "play_bot", "judge_claims"
FIRST, LAST = 0, 9  # priorities
PAUSES_TO_BUDGET_FOR = 60


def call_workers(match_id: str, match: MatchState) -> None:
    """A bot that keeps a person waiting goes before those that play each other."""
    if match.awaits_verdict:
        send_task(VERDICT_TASK, (match_id,), queue=WORDS)
    among_people = not all(map(match.bot_level, range(match.game.seats)))
    for seat in match.awaited_bots:
        wait = _pause_left(match, seat) if among_people or match.game.is_race else 0
        priority = FIRST if among_people else LAST
        send_task(
            BOT_TASK, (match_id, seat, match.seq), queue=BOTS, priority=priority, countdown=wait or None
        )


def _pause_left(match: MatchState, seat: int) -> float:
    """Seconds until the bot has let its pace pass: since its turn began, or in a race since the last move."""
    pace = catalog.kit(match.game.slug).strategy(match.game).pause(match.bot_level(seat) or 1)
    if not pace or match.offers_to(seat):
        return 0
    if match.remaining:
        pace = min(pace, match.remaining[seat] / SECOND / PAUSES_TO_BUDGET_FOR)
    if match.game.is_race:
        # It varies from word to word, and not from call to call: the least of many draws would always win.
        pace *= random.Random(f"{match.started} {seat} {match.last_move_of(seat)}").uniform(0.6, 1.4)
    turn = next(
        position
        for position in match.position.backwards()
        if match.game.is_race
        or not (position.move and position.previous)
        or position.move.actor == seat
        or seat not in position.previous.movers
    )
    began = turn.move.at if turn.move else match.started
    return max(0, pace - (heartbeat.now() - began) / SECOND)


runtime.dispatchers.append(call_workers)
