"""A bot's move, and the bots' answers to an offer."""

from contextlib import suppress
from typing import Any

from celery.exceptions import TimeLimitExceeded, WorkerLostError
from celery.signals import task_failure, worker_process_init
from django.core.cache import cache
from redis import RedisError

from games import bots
from records import heartbeat
from records.match.commands import Command
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.table import Table
from yonder.celery import BOTS, app
from yonder.jobs.dispatch import send_task
from yonder.live import matches
from yonder.live.runtime import run
from yonder.play import bot_moves
from yonder.play.dispatch import BOT_TASK

HUNG = 60  # seconds, after which Celery kills the process
MOST_DEATHS = 2  # over one move; the first may have had another cause than the search
DEATHS_KEPT_FOR = 10 * HUNG


@worker_process_init.connect
def prepare_kernels(**_: object) -> None:
    bots.prepare()


@app.task(name=BOT_TASK, time_limit=HUNG)
def play_bot(match_id: str, seat: int, seq: int) -> None:
    # A refusal means that the match has moved on, or that the database is away and the sweep will ask again.
    with suppress(Refusal):
        table = matches.stored(match_id)
        match = table.log.at(seq)
        if _is_outdated(match, table.log.match, seat):
            return
        # It moves even after an offer, or a stream of offers would run its clock out. A race has no clock.
        if _answer_offers(table):
            if match.game.is_race:
                return
            match = table.log.match
        if seat not in match.to_move:
            return
        if sum(asked >= match.last_move_of(seat) for asked in _deaths(match_id, seat).values()) < MOST_DEATHS:
            command = bot_moves.decide(match, seat, heartbeat.now())
        else:
            command = bot_moves.at_random(match, seat)
        _answer_offers(matches.stored(match_id))  # the move would make one lapse that came meanwhile
        if command:
            run(matches.perform(table, command))


@task_failure.connect
def ask_again(sender: Any, task_id: str, exception: Exception, args: Any, **_: object) -> None:
    """A kernel that crashes or hangs takes its process along. Celery's parent logs it, and calls this."""
    if sender.name != BOT_TASK or not isinstance(exception, WorkerLostError | TimeLimitExceeded):
        return
    match_id, seat, seq = args
    if task_id not in (deaths := _deaths(match_id, seat)):  # Celery reports a time limit twice
        with suppress(RedisError):  # the sweep will ask again
            cache.set(_deaths_key(match_id, seat), deaths | {task_id: seq}, DEATHS_KEPT_FOR)
            send_task(BOT_TASK, (match_id, seat, seq), queue=BOTS)


def _deaths(match_id: str, seat: int) -> dict[str, int]:
    """The tasks that died over a seat's moves, each with its seq. The sweep's tasks must know of them too."""
    try:
        return dict(cache.get(_deaths_key(match_id, seat), {}))
    except RedisError:
        return {}


def _deaths_key(match_id: str, seat: int) -> str:
    return f"deaths:{match_id}:{seat}"


def _is_outdated(asked: MatchState, now: MatchState, seat: int) -> bool:
    """In a race a bot reacts to what it saw a while ago, as people do, unless it has moved since."""
    if asked.game.is_race:
        return seat not in now.to_move or now.last_move_of(seat) > asked.seq
    return asked.seq != now.seq


def _answer_offers(table: Table) -> bool:
    """For every bot at the table, so that none moves before another has answered. Says whether any did."""
    has_answered = False
    for seat in table.log.match.awaited_bots:
        for offer in table.log.match.offers_to(seat):
            agrees = bot_moves.agrees(table.log.match, seat, offer, heartbeat.now())
            with suppress(Refusal):  # another bot's task was quicker
                run(matches.perform(table, Command("accept" if agrees else "decline", seat, offer=offer.seq)))
            has_answered = True
    return has_answered
