"""A bot's move, or its answer to an offer."""

from contextlib import suppress

from celery.signals import worker_process_init

from games import bots
from records import heartbeat
from records.match.commands import Command
from records.match.refusal import Refusal
from records.match.state import Match
from records.table import Table
from yonder.celery import app
from yonder.play import actions, deliberation
from yonder.play.live.runtime import run
from yonder.play.live.summons import BOT_TASK


@worker_process_init.connect
def prepare_kernels(**_: object) -> None:
    bots.prepare()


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
        command = deliberation.decide(match, seat, heartbeat.now())
        # A move would make an offer lapse that came in meanwhile.
        if not _answer_offer(run(actions.open_match(match_id)), seat) and command:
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
        reply = "accept" if deliberation.agrees(match, seat, offer, heartbeat.now()) else "decline"
        run(actions.perform(table, Command(reply, seat, offer=offer.seq)))
    return offer is not None
