"""What lies ahead of a member, in all their leagues and tournaments."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from yonder.leagues.models import League
from yonder.tournaments import appointments, legs
from yonder.tournaments.boards import Board
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.progress import Progress


class Fixture(NamedTuple):
    event: str
    title: str
    game: str
    state: str
    path: str
    at: datetime | None
    is_urgent: bool


def events_of(user_id: int) -> QuerySet[Tournament]:
    own = Q(user=user_id) | Q(partner=user_id) | Q(squad__contains=[user_id])
    entries = Entry.objects.filter(own, status="active", tournament=OuterRef("pk"))
    return Tournament.objects.exclude(status="finished").filter(Exists(entries)).order_by("created_at")


def fixtures(user_id: int, now: datetime, league: League | None = None) -> list[Fixture]:
    """Those that are open: first the ones that wait for this member, and then by their times."""
    divisions = events_of(user_id).filter(is_division=True)
    if league:
        divisions = divisions.filter(division__season__league=league)
    found = []
    for progress in map(Progress, divisions):
        own = progress.entry_of(user_id)
        found += [_fixture(progress, b, user_id, now) for b in progress.pending if own in b.entries]
    return sorted(found, key=lambda one: (not one.is_urgent, not one.at, one.at))


def _fixture(progress: Progress, board: Board, user_id: int, now: datetime) -> Fixture:
    path = legs.path(progress.tournament, board)
    is_urgent = bool(progress.is_by_appointment(board) and appointments.unstarted(progress, board))
    if is_urgent or not appointments.is_arrangeable(progress, board):
        state, at = "Open now" if is_urgent else "In play", board.starts_at
        if len(board.legs) == 1 and not is_urgent:
            path = f"/matches/{board.legs[0].match_id}/"
    else:
        own = appointments.speaker(board, user_id)
        offering = [entry for entry in board.entries if board.offered(entry, now)]
        at, is_urgent = (
            board.starts_at,
            bool(own and (own not in offering if offering else not board.starts_at)),
        )
        state = "Agreed for" if at else "No time agreed yet"
        if own and not at:
            state = (
                "Waiting for an answer"
                if own in offering
                else "Answer an offer"
                if offering
                else "Offer a time"
            )
    game = progress.game_of(board.round).name
    return Fixture(progress.tournament.name, board.title, game, state, path, at, is_urgent)
