"""One fixture of a division: its time, its boards, and what the reader can do about them."""

from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from yonder.tournaments import access, appointments, clashes, legs, lineups, no_shows
from yonder.tournaments.boards import Board, Leg, Result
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
    is_ahead = appointments.is_arrangeable(progress, board)
    teams = (entry for entry in board.entries if entry.squad and (arbitrates or entry == speaker))
    return draw(
        request,
        progress,
        "fixture",
        row=rows.one_board(progress, board),
        games=_games(progress, board),
        is_arrangeable=is_ahead,
        speaker=speaker,
        offers=_offers(progress, board, now),
        clashes=clashes.at_times(progress, board, [board.starts_at]) if is_ahead and board.starts_at else [],
        is_open=appointments.unstarted(progress, board),
        score=_score(progress, board),
        own_seat=waiting and waiting[1],
        claimable_at=claimable_at,
        is_kept_elsewhere=waiting and no_shows.is_kept_elsewhere(waiting[0]),
        may_claim=claimable_at and claimable_at <= now,
        version=progress.version_of(board),
        may_overturn=arbitrates and no_shows.may_overturn(progress, board),
        benches=[] if board.result else [bench for team in teams if (bench := _bench(progress, board, team))],
        trail=tournament.decisions.filter(pairing_number=pairing_id).select_related("by").reverse(),
    )


def _offers(progress: Progress, board: Board, now: datetime) -> list[dict[str, Any]]:
    by_time: dict[datetime, list[Entry]] = {}
    for entry in board.entries:
        for time in board.offered(entry, now):
            by_time.setdefault(time, []).append(entry)
    found = [] if board.result else clashes.at_times(progress, board, by_time)
    return [
        {"at": time, "entries": by_time[time], "clashes": [one for one in found if one.at == time]}
        for time in sorted(by_time)
    ]


def _score(progress: Progress, board: Board) -> str:
    """Of teams: the board points that count."""
    if not progress.tournament.has_teams or not board.result or board.result.kind == "void":
        return ""
    return "–".join(map(rows.score, progress.board_scores(board)))


def _is_overruled(progress: Progress, board: Board) -> bool:
    """Whether a ruling gives something other than what its games add up to."""
    if not board.ruling:
        return False
    result, played = board.ruling.result, progress.scores(board, board.legs)
    if progress.tournament.has_teams:
        return list(progress.board_scores(board)) != played
    return result.kind == "void" or result.winners != Result.of_scores(played).winners


def _games(progress: Progress, board: Board) -> list[dict[str, Any]]:
    has_teams, is_overruled = progress.tournament.has_teams, _is_overruled(progress, board)
    games = []
    for number in range(progress.tournament.legs) if has_teams else [leg.number for leg in board.legs]:
        leg = board.leg(number)
        names = [
            lineups.names(progress, board, entry)[number] or "Nobody" if has_teams else entry.name
            for entry in board.entries
        ]
        marks = [""] * len(names)
        if leg and leg.outcome and not is_overruled:
            marks = [rows.score(points) for points in progress.scores(board, [leg])]
        state = (
            "Replaced by the ruling" if is_overruled and leg and leg.outcome else _state(progress, board, leg)
        )
        games.append({"leg": leg, "seats": list(zip(names, marks, strict=True)), "state": state})
    return games


def _state(progress: Progress, board: Board, leg: Leg | None) -> str:
    if not leg:
        return ""
    if leg.status == "waiting" and (there := legs.seated(progress, board, leg)):
        return f"Seated: {', '.join(entry.name for entry in there)}"
    return "No-show" if leg.is_no_show else STATES.get(leg.status, "")


def _bench(progress: Progress, board: Board, team: Entry) -> dict[str, Any] | None:
    reserves = [progress.usernames[user] for user in lineups.reserves(progress, board, team)]
    return (
        {"team": team, "reserves": reserves, "lineup": lineups.names(progress, board, team)}
        if reserves
        else None
    )
