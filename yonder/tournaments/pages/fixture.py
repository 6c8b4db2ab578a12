"""One fixture of a division: its time, its boards, and what the reader can do about them."""

from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from yonder.tournaments import access, appointments, legs, no_shows
from yonder.tournaments.boards import Board
from yonder.tournaments.models import Entry
from yonder.tournaments.pages import rows
from yonder.tournaments.pages.public import draw
from yonder.tournaments.progress import Progress

STATES = {"waiting": "Waiting for its players", "playing": "In play", "aborted": "Called off"}


@require_safe
@never_cache
def fixture(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    progress, now = Progress(tournament := access.find(tournament_id)), timezone.now()
    board = next((one for one in progress.published if one.id == pairing_id and one.entries[1:]), None)
    if not board or not tournament.is_division:
        raise Http404
    speaker, arbitrates = (
        appointments.speaker(board, request.user.pk),
        access.arbitrates(request.user, tournament),
    )
    waiting = no_shows.own_seat(progress, board, request.user.pk)
    claimable_at = waiting and no_shows.claimable_at(progress, board, waiting[1])
    teams = (entry for entry in board.entries if entry.squad and (arbitrates or entry == speaker))
    return draw(
        request,
        progress,
        "fixture",
        row=rows.one_board(progress, board),
        games=_games(progress, board),
        is_arrangeable=appointments.is_arrangeable(progress, board),
        speaker=speaker,
        offers=_offers(board, now),
        now=now.replace(second=0, microsecond=0),
        own_seat=waiting and waiting[1],
        claimable_at=claimable_at,
        may_claim=claimable_at and claimable_at <= now,
        may_overturn=arbitrates and no_shows.may_overturn(progress, board),
        benches=[] if board.result else [bench for team in teams if (bench := _bench(progress, board, team))],
        trail=tournament.decisions.filter(pairing_number=pairing_id).select_related("by").reverse(),
    )


def _offers(board: Board, now: datetime) -> list[tuple[datetime, list[Entry]]]:
    by_time: dict[datetime, list[Entry]] = {}
    for entry in board.entries:
        for time in appointments.offered(board, entry, now):
            by_time.setdefault(time, []).append(entry)
    return sorted(by_time.items())


def _games(progress: Progress, board: Board) -> list[dict[str, Any]]:
    made, has_teams = {leg.number: leg for leg in board.legs}, progress.tournament.has_teams
    games = []
    for number in range(progress.tournament.legs) if has_teams else made:
        leg = made.get(number)
        names = [
            progress.usernames[progress.lineup(board, e)[number]] if has_teams else e.name
            for e in board.entries
        ]
        marks = map(rows.score, progress.scores(board, [leg])) if leg and leg.outcome else [""] * len(names)
        state = "" if not leg else "No-show" if leg.is_no_show else STATES.get(leg.status, "")
        if leg and leg.status == "waiting" and (there := legs.seated(progress, board, leg)):
            state = f"Seated: {', '.join(entry.name for entry in there)}"
        games.append({"leg": leg, "seats": list(zip(names, marks, strict=True)), "state": state})
    return games


def _bench(progress: Progress, board: Board, team: Entry) -> tuple[Entry, list[str]] | None:
    names = [progress.usernames[user] for user in team.squad if user not in progress.lineup(board, team)]
    return (team, names) if names else None
