"""What happens by itself: next legs, replays, new pairings, appointments, and the end."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from records.seating import read_table
from yonder.celery import app
from yonder.pairing import tables
from yonder.play.live.jobs import Job, patiently
from yonder.tournaments import access, appointments, deadline, legs, models, rounds
from yonder.tournaments.boards import OVER
from yonder.tournaments.progress import Progress

ARENA_PATIENCE = timedelta(seconds=20)  # before the same two are paired again, while others are playing

ADVANCE = Job(
    "advance_tournament",
    """SELECT id, due_at FROM tournaments_tournament WHERE due_at <= now()
    UNION ALL
    SELECT r.tournament_id, max(m.updated_at) FROM tournaments_leg AS l
    JOIN records_match AS m ON m.id = l.match_id AND m.status IN ('finished', 'aborted')
    JOIN tournaments_pairing AS p ON p.id = l.pairing_id JOIN tournaments_round AS r ON r.id = p.round_id
    WHERE NOT l.is_noted GROUP BY r.tournament_id""",
    patience=4,
)


@app.task(name=ADVANCE.name)
def advance_tournament(tournament_id: str) -> None:
    with patiently(), unless_deleted():
        advance(tournament_id)


@contextmanager
def unless_deleted() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise


def advance(tournament_id: str) -> None:
    """Safe to run at any time, and any number of times."""
    deadline.settle(tournament_id, timezone.now())
    with access.changing(tournament_id) as progress:
        # Read under the lock, so that a run that had to wait does not reopen what the last one closed.
        tournament, now = progress.tournament, timezone.now()
        ended = [leg.match_id for board in progress.published for leg in board.legs if leg.status in OVER]
        unnoted = models.Leg.objects.filter(match__in=ended, is_noted=False)
        fresh = set(unnoted.values_list("match", flat=True))
        unnoted.update(is_noted=True)
        _start_legs(progress)
        if progress.ends_at:
            tournament.due_at = _run_arena(progress, fresh, now)
        elif tournament.deadline and tournament.deadline <= now and not progress.is_over(now):
            pass  # it has only just come, and stays due
        elif tournament.is_division:
            times = [*appointments.keep(progress, now), tournament.deadline]
            tournament.due_at = min((time for time in times if time and time > now), default=None)
        else:
            tournament.due_at = _keep_schedule(progress, now)
        if progress.paired:
            tournament.status = "finished" if progress.is_over(now) else "running"


def _start_legs(progress: Progress) -> None:
    for board in progress.pending:
        if progress.is_by_appointment(board) and not appointments.is_under_way(progress, board):
            continue
        if board.open_legs and all(leg.status == "waiting" for leg in board.open_legs):
            legs.start(progress, board, board.open_legs[0])
        elif progress.format == "knockout" and not board.open_legs and not rounds.is_over_the_board(board):
            legs.add(progress, board, len(board.legs))


def next_start(progress: Progress) -> datetime | None:
    """When the next round is due, once the results before it are in."""
    tournament = progress.tournament
    if not progress.paired:
        return tournament.starts_at
    began = tournament.starts_at or progress.rounds[0].published_at
    if tournament.round_minutes is None or not began or progress.paired >= progress.planned:
        return None
    return began + timedelta(minutes=tournament.round_minutes * progress.paired)


def _keep_schedule(progress: Progress, now: datetime) -> datetime | None:
    due = next_start(progress)
    if due is None or due > now:
        return due
    if progress.pending or progress.is_over(now):
        return None
    try:
        with transaction.atomic():
            rounds.pair_next(None, progress, progress.paired + 1)
    except Refusal as refusal:
        progress.tournament.trouble = f"Round {progress.paired + 1} did not start. {refusal.detail}"
        return None
    return now


def _run_arena(progress: Progress, fresh: set[str], now: datetime) -> datetime | None:
    if not progress.ends_at or now >= progress.ends_at:
        return None
    for board in progress.published:
        for leg in (leg for leg in board.legs if leg.match_id in fresh):
            absent = set(read_table(leg.match_id).log.no_shows())
            for side, entry in enumerate(board.seating(leg.number)):
                if absent.intersection(progress.seats_of(side)) and entry.status == "active":
                    entry.status = "withdrawn"
                    entry.save()
    busy = {entry for board in progress.pending for entry in board.entries}
    idle = [progress.players[entry.number] for entry in progress.active if entry not in busy]
    lately = models.Leg.objects.filter(
        pairing__round=progress.rounds[0], match__status__in=OVER, match__updated_at__gt=now - ARENA_PATIENCE
    )
    may_repeat = not busy or not lately.exists()
    paired = tables.arena(idle, progress.table_size, rounds.forbidden(progress), may_repeat)
    for board in rounds.store(progress, progress.rounds[0], paired, first_board=len(progress.boards) + 1):
        legs.make(progress, board)
    is_anyone_kept = len(idle) - sum(map(len, paired)) >= progress.table_size
    return min(progress.ends_at, now + ARENA_PATIENCE) if is_anyone_kept else progress.ends_at
