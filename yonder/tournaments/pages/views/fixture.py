"""One fixture of a division: its time, its boards, and what the reader can do about them."""

from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from yonder.tournaments import access, clashes, fixtures, queries
from yonder.tournaments.models import Entry
from yonder.tournaments.pages import preparing, rows
from yonder.tournaments.pages.views.public import draw
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.progress import Progress
from yonder.web.pages import page_view

STATES = {"waiting": "Waiting for its players", "playing": "In play", "aborted": "Called off"}


@page_view
def fixture(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    progress, now = Progress(tournament := queries.tournament_of(tournament_id)), timezone.now()
    pairing = next((one for one in progress.published if one.id == pairing_id and one.entries[1:]), None)
    if not pairing or not tournament.has_fixtures:
        raise Http404
    speaker = fixtures.speaker(pairing, request.user.pk)
    arbitrates = access.arbitrates(request.user, tournament)
    waiting = fixtures.own_seat(progress, pairing, request.user.pk)
    claimable_at = waiting and fixtures.claimable_at(progress, pairing, waiting[1])
    is_ahead = fixtures.is_arrangeable(progress, pairing)
    teams = (entry for entry in pairing.entries if entry.team and (arbitrates or entry == speaker))
    return draw(
        request,
        progress,
        "fixture",
        row=rows.one_pairing(progress, pairing),
        games=_past_games(progress, pairing) if pairing.past else _games(progress, pairing),
        preparations=preparing.links(progress, pairing, request.user.pk),
        is_arrangeable=is_ahead,
        speaker=speaker,
        offers=_offers(progress, pairing, now),
        clashes=clashes.at_times(progress, pairing, [pairing.starts_at])
        if is_ahead and pairing.starts_at
        else [],
        is_open=fixtures.unstarted(progress, pairing),
        score=_score(progress, pairing),
        own_seat=waiting and waiting[1],
        claimable_at=claimable_at,
        is_kept_elsewhere=waiting and fixtures.is_kept_elsewhere(waiting[0]),
        may_claim=claimable_at and claimable_at <= now,
        version=progress.version_of(pairing),
        may_overturn=arbitrates and fixtures.may_overturn(progress, pairing),
        benches=[]
        if pairing.result
        else [bench for team in teams if (bench := _bench(progress, pairing, team))],
        trail=queries.trail(tournament, pairing_number=pairing_id)[::-1],
    )


def _offers(progress: Progress, pairing: PairingState, now: datetime) -> list[dict[str, Any]]:
    by_time: dict[datetime, list[Entry]] = {}
    for entry in pairing.entries:
        for time in pairing.offered(entry, now):
            by_time.setdefault(time, []).append(entry)
    found = [] if pairing.result else clashes.at_times(progress, pairing, by_time)
    return [
        {"at": time, "entries": by_time[time], "clashes": [one for one in found if one.at == time]}
        for time in sorted(by_time)
    ]


def _score(progress: Progress, pairing: PairingState) -> str:
    """Of teams: the board points that count."""
    if not progress.tournament.has_teams or not pairing.result or pairing.result.kind == "void":
        return ""
    return "–".join(map(rows.score, progress.board_scores(pairing)))


def _is_overruled(progress: Progress, pairing: PairingState) -> bool:
    """Whether a ruling gives something other than what its games add up to."""
    if not pairing.ruling:
        return False
    result, played = pairing.ruling.result, progress.scores(pairing, pairing.legs)
    if progress.tournament.has_teams:
        return list(progress.board_scores(pairing)) != played
    return result.kind == "void" or result.winners != PairingResult.of_scores(played).winners


def _games(progress: Progress, pairing: PairingState) -> list[dict[str, Any]]:
    has_teams, is_overruled = progress.tournament.has_teams, _is_overruled(progress, pairing)
    games = []
    for number in range(progress.tournament.legs) if has_teams else [leg.number for leg in pairing.legs]:
        leg = pairing.leg(number)
        names = [
            fixtures.lineup_names(progress, pairing, entry)[number] or "Nobody" if has_teams else entry.name
            for entry in pairing.entries
        ]
        marks = [""] * len(names)
        if leg and leg.outcome and not is_overruled:
            marks = [rows.score(points) for points in progress.scores(pairing, [leg])]
        state = (
            "Replaced by the ruling"
            if is_overruled and leg and leg.outcome
            else _state(progress, pairing, leg)
        )
        if not leg and not pairing.result and fixtures.awaits_claim(progress, pairing, number):
            state = "Invitation not accepted yet"
        matches = [leg.match_id] if leg else []
        games.append({"matches": matches, "seats": list(zip(names, marks, strict=True)), "state": state})
    return games


def _past_games(progress: Progress, pairing: PairingState) -> list[dict[str, Any]]:
    games, stands = [], pairing.ruling and pairing.ruling.is_imported
    for row in pairing.past:
        names = [entry.name for entry in pairing.seating(row.is_swapped)]
        if row.is_board:
            names = [player.name if player else "Nobody" for player in (row.first, row.second)]
        marks = list(map(rows.score, row.scores)) if stands and row.kind != "void" else ["", ""]
        state = [row.date, row.written if stands else "Replaced by the ruling"]
        games.append(
            {
                "matches": progress.attached(row),
                "seats": list(zip(names, marks, strict=True)),
                "state": " · ".join(filter(None, state)),
            }
        )
    return games


def _state(progress: Progress, pairing: PairingState, leg: LegState | None) -> str:
    if not leg:
        return ""
    if leg.status == "waiting" and (there := fixtures.seated(progress, pairing, leg)):
        return f"Seated: {', '.join(entry.name for entry in there)}"
    return "No-show" if leg.is_no_show else STATES.get(leg.status, "")


def _bench(progress: Progress, pairing: PairingState, team: Entry) -> dict[str, Any] | None:
    reserves = [player.name for player in fixtures.reserves(progress, pairing, team)]
    return (
        {"team": team, "reserves": reserves, "lineup": fixtures.lineup_names(progress, pairing, team)}
        if reserves
        else None
    )
