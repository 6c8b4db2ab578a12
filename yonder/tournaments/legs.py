"""The matches of a pairing."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction

import games
from records import absences, heartbeat, seating
from records.match.commands import Command
from records.match.events import MILLISECOND
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.models import Match, Seat
from records.table import Sitter
from yonder.play.live import runtime
from yonder.play.matchmaking import announce
from yonder.tournaments import models
from yonder.tournaments.boards import Board, Leg
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def make(progress: Progress, board: Board) -> None:
    """Makes the legs that it lacks. On a live clock they wait, for each other or for their players."""
    if len(board.entries) > 1 and all(entry.plays_online for entry in board.entries):
        for number in progress.unmade(board):
            waits = progress.is_by_appointment(board) or (number > 0 and progress.is_live(board.round))
            add(progress, board, number, starts=not waits)


def add(progress: Progress, board: Board, number: int, starts: bool = True) -> None:
    tournament, game = progress.tournament, progress.game_of(board.round)
    if len(board.entries) != progress.table_size:
        game = games.load(game.slug, {**game.options, "players": len(board.entries)})
    if tournament.has_teams:  # so that a later change of board order leaves this pairing alone
        board.lineups = {str(entry.pk): progress.lineup(board, entry) for entry in board.entries}
        models.Pairing.objects.filter(pk=board.id).update(lineups=board.lineups)
    sitters = {}
    for side, entry in enumerate(board.seating(number)):
        users = progress.lineup(board, entry)[number:] or [entry.user_id, entry.partner_id]
        for seat, user in zip(progress.seats_of(side), users, strict=False):
            sitters[seat] = Sitter(user, None, entry.bot, joined=starts or bool(entry.bot))
    match_id, steps = seating.create_match(
        game,
        [sitters[seat] for seat in range(game.seats)],
        None if game.is_race else tournament.clock or game.live_clock,
        tournament.rated,
        grace=grace(progress, board) // MILLISECOND,
        vacations=tournament.vacations,
        visibility="public",
        event=tournament.name,
        event_round=str(board.round),
        event_path=path(tournament, board) if tournament.is_division else tournament.get_absolute_url(),
    )
    models.Leg.objects.create(pairing_id=board.id, number=number, match_id=match_id)
    leg = Leg(number, match_id, steps[-1].status, steps[-1].seq, None)
    board.legs = sorted([*board.legs, leg], key=lambda one: one.number)
    announce(match_id, steps)
    dismiss(progress, board, leg)
    if tournament.has_teams:
        _forfeit_if_empty(leg)
    if starts:
        _fetch_players(progress, board, match_id)


def _forfeit_if_empty(leg: Leg) -> None:
    """A team loses a board for which it has nobody. If neither has anyone, it is called off."""
    empty = list(Seat.objects.filter(match=leg.match_id, user=None).values_list("number", flat=True))
    if len(empty) == 1:
        rule_absent(leg, empty)
    elif empty:
        Seat.objects.filter(match=leg.match_id).update(joined=True)
        with suppress(Refusal):  # a team has left, and has lost it
            rule(leg, "abort")


def hold_if_unmoved(leg: Leg, seat: int) -> bool:
    """Keeps moves out until the transaction ends. Returns whether the seat can still change hands."""
    Match.objects.select_for_update(no_key=True).get(pk=leg.match_id)
    match = seating.read_table(leg.match_id).log.match
    return not match.outcome and not match.last_move_of(seat)


def change_player(progress: Progress, board: Board, leg: Leg, seat: int, user_id: int | None) -> None:
    """The log names seats, not people, so the opponent keeps their seat, their moves and their wait."""
    match = seating.read_table(leg.match_id).log.match
    if match.over or (match.status == "waiting" and seat in match.joined):  # the log cannot unseat anyone
        unmake(board, leg)
        add(progress, board, leg.number, starts=not progress.is_by_appointment(board))
        return
    Seat.objects.filter(match=leg.match_id, number=seat).update(user=user_id)
    transaction.on_commit(partial(runtime.reseat, leg.match_id))
    if not user_id:
        _forfeit_if_empty(leg)
    elif match.terms.vacations:
        absences.LOCK.share(user_id)
        until = absences.current([user_id], heartbeat.now()).get(user_id)
        with suppress(Refusal):  # neither of them is on vacation
            announce(leg.match_id, seating.submit_now(leg.match_id, absences.command(seat, until)))


def grace(progress: Progress, board: Board) -> timedelta:
    """How long a first move may take."""
    tournament = progress.tournament
    if tournament.is_division and not progress.is_live(board.round):
        return timedelta(days=sum((tournament.clock or {}).values()))
    return timedelta(minutes=tournament.no_show_minutes)


def path(tournament: models.Tournament, board: Board) -> str:
    """Of a fixture's page."""
    return f"{tournament.get_absolute_url()}fixtures/{board.id}/"


def absent(leg: Leg) -> list[int]:
    """The seats whose players have not sat down."""
    return list(Seat.objects.filter(match=leg.match_id, joined=False).values_list("number", flat=True))


def seated(progress: Progress, board: Board, leg: Leg) -> list[Entry]:
    away, sides = set(absent(leg)), enumerate(board.seating(leg.number))
    return [entry for side, entry in sides if away.isdisjoint(progress.seats_of(side))]


def _seat(leg: Leg, seats: Sequence[int]) -> None:
    for seat in seats:
        with suppress(Refusal):  # the player was quicker
            announce(leg.match_id, seating.submit_now(leg.match_id, Command("join", seat)))
    Seat.objects.filter(match=leg.match_id, number__in=seats).update(joined=True)


def start(progress: Progress, board: Board, leg: Leg) -> None:
    _seat(leg, absent(leg))
    _dismiss_leavers(progress, board, leg)
    _fetch_players(progress, board, leg.match_id)


def rule_absent(leg: Leg, seats: Iterable[int]) -> None:
    """Starts the leg if it waits. At a larger table the others play on."""
    _seat(leg, absent(leg))
    for seat in seats:
        with suppress(Refusal):  # it is over already
            rule(leg, "no_show", seat=seat)


def dismiss(progress: Progress, board: Board, leg: Leg) -> None:
    """Takes leavers out of a leg. In a division, nobody waits for them to sit down."""
    gone = [side for side, entry in enumerate(board.seating(leg.number)) if progress.has_left(entry)]
    if gone and leg.status == "waiting" and progress.tournament.is_division:
        theirs = [seat for side in gone for seat in progress.seats_of(side)]
        _seat(leg, theirs if len(board.entries) - len(gone) > 1 else absent(leg))
    _dismiss_leavers(progress, board, leg)


def _dismiss_leavers(progress: Progress, board: Board, leg: Leg) -> None:
    """Whoever has moved resigns, so that leaving is no way out of a rated loss."""
    for side, entry in enumerate(board.seating(leg.number)):
        if progress.has_left(entry):
            seat = progress.seats_of(side)[0]
            has_moved = seating.read_table(leg.match_id).log.match.last_move_of(seat)
            with suppress(Refusal):  # it has not started, or they are out already
                if has_moved or not progress.tournament.is_division:
                    announce(leg.match_id, seating.submit_now(leg.match_id, Command("resign", seat)))
                else:
                    rule(leg, "no_show", seat=seat)


def _fetch_players(progress: Progress, board: Board, match_id: str) -> None:
    """Tells those who still look at their last match. The tournament's own pages find out by themselves."""
    if progress.tournament.is_division and not progress.is_live(board.round):
        return
    for entry in (entry for entry in board.entries if entry.users and not progress.tournament.has_teams):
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


def unmake(board: Board, leg: Leg) -> MatchState:
    """Calls a leg off, so that it can be made again. Returns how it ended, which no move can change now."""
    with suppress(Refusal):  # it is over
        rule(leg, "abort")
    models.Leg.objects.filter(match=leg.match_id).delete()
    board.legs.remove(leg)
    return seating.read_table(leg.match_id).log.match


def call_off(board: Board) -> None:
    for leg in board.open_legs:
        with suppress(Refusal):  # it has just ended
            rule(leg, "abort")
