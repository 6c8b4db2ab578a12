"""The matches of a pairing."""

from contextlib import suppress
from functools import partial

from django.db import transaction

import games
from records import seating
from records.match.clocks import SECOND
from records.match.commands import Command
from records.match.refusal import Refusal
from records.models import Seat
from records.table import Sitter
from yonder.play.live import runtime
from yonder.play.matchmaking import announce
from yonder.tournaments import models
from yonder.tournaments.progress import Board, Leg, Progress


def make(progress: Progress, board: Board) -> None:
    """On a live clock the legs are played one after another, and otherwise side by side."""
    if len(board.entries) > 1 and all(entry.plays_online for entry in board.entries):
        is_live = "initial" in (progress.tournament.clock or {}) or progress.game.is_race
        for number in range(progress.tournament.legs):
            add(progress, board, starts=not (number and is_live))


def add(progress: Progress, board: Board, starts: bool = True) -> None:
    tournament, number = progress.tournament, len(board.legs)
    fewer = {"players": len(board.entries)} if len(board.entries) != progress.table_size else {}
    game = games.load(tournament.game, tournament.options | fewer)
    sitters = {}
    for side, entry in enumerate(board.seating(number)):
        for seat, user in zip(progress.seats_of(side), (entry.user_id, entry.partner_id), strict=False):
            sitters[seat] = Sitter(user, None, entry.bot, joined=starts or bool(entry.bot))
    match_id, steps = seating.create_match(
        game,
        [sitters[seat] for seat in range(game.seats)],
        tournament.clock,
        tournament.rated,
        grace=tournament.no_show_minutes * 60 * SECOND,
        visibility="public",
        event=tournament.name,
        event_round=str(board.round),
        event_path=tournament.get_absolute_url(),
    )
    models.Leg.objects.create(pairing_id=board.id, number=number, match_id=match_id)
    board.legs.append(Leg(number, match_id, steps[-1].status, steps[-1].seq, None))
    announce(match_id, steps)
    if starts:
        _fetch_players(progress, board, match_id)


def start(progress: Progress, board: Board, leg: Leg) -> None:
    for seat in Seat.objects.filter(match=leg.match_id, joined=False):
        try:
            announce(leg.match_id, seating.submit_now(leg.match_id, Command("join", seat.number)))
        except Refusal:  # the player was quicker
            continue
    Seat.objects.filter(match=leg.match_id).update(joined=True)
    resign_the_disqualified(progress, board, leg)
    _fetch_players(progress, board, leg.match_id)


def resign_the_disqualified(progress: Progress, board: Board, leg: Leg) -> None:
    for side, entry in enumerate(board.seating(leg.number)):
        if entry.status == "disqualified":
            with suppress(Refusal):  # it has not started, or they have left already
                announce(
                    leg.match_id,
                    seating.submit_now(leg.match_id, Command("resign", progress.seats_of(side)[0])),
                )


def _fetch_players(progress: Progress, board: Board, match_id: str) -> None:
    """Tells those who still look at their last match. The tournament's own pages find out by themselves."""
    for entry in (entry for entry in board.entries if entry.users):
        ended = (
            (one, leg)
            for one in reversed(progress.boards.values())
            if entry in one.entries
            for leg in one.legs[::-1]
            if leg.outcome
        )
        if last := next(ended, None):
            for seat in progress.seats_of(last[0].seating(last[1].number).index(entry)):
                frame = {"type": "next", "seat": seat, "match": match_id}
                transaction.on_commit(partial(runtime.notify, last[1].match_id, frame))


def rule(leg: Leg, action: str, **ruling: object) -> None:
    announce(leg.match_id, seating.submit_now(leg.match_id, Command(action, None, ruling=ruling)))


def call_off(board: Board) -> None:
    for leg in board.open_legs:
        try:
            rule(leg, "abort")
        except Refusal:  # it has just ended
            continue
