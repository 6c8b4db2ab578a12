"""One fixture of a division: its time, its boards, and what the reader can do about them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from yonder.pairing.crosstable import score
from yonder.play.queries.chat import read_by
from yonder.tournaments import access, fixtures, queries, talk
from yonder.tournaments.meetings import Meeting, meetings_of
from yonder.tournaments.models import Entry
from yonder.tournaments.pages import arranging, preparing, rows
from yonder.tournaments.pages.views.public import draw
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.progress import Progress
from yonder.web.pages import page_view

STATES = {
    "waiting": "Waiting for its players",
    "playing": "In play",
    "paused": "Put back, and waiting for its players",
    "aborted": "Called off",
}
RULED = {"played": "By a ruling", "forfeit": "Forfeit", "void": "Void"}


@page_view
def fixture(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    progress, user = Progress(tournament := queries.tournament_of(tournament_id)), request.user
    if not (
        pairing := next((one for one in progress.published if one.id == pairing_id and one.entries[1:]), None)
    ):
        raise Http404
    meetings, arbitrates = meetings_of(progress, pairing), access.arbitrates(user, tournament)
    waiting = fixtures.own_seat(progress, pairing, user.pk)
    claimable_at = waiting and fixtures.claimable_at(progress, pairing, waiting[1])
    teams = (
        one
        for one in pairing.entries
        if one.team and (arbitrates or (user.pk and user.pk == one.captain_user))
    )
    is_in_thread = talk.is_in(user, progress, pairing)
    return draw(
        request,
        progress,
        "fixture",
        row=rows.one_pairing(progress, pairing),
        games=_past_games(progress, pairing) if pairing.past else _games(progress, pairing, is_in_thread),
        preparations=preparing.links(progress, pairing, user.pk),
        arranging=arranging.shown(meetings, user.pk, request.GET.get("board", ""), timezone.now()),
        arrangeable=[meeting for meeting in meetings if meeting.is_arrangeable],
        score=_score(progress, pairing),
        own_seat=waiting and waiting[1],
        claimable_at=claimable_at,
        is_kept_elsewhere=waiting and fixtures.is_kept_elsewhere(waiting[0]),
        may_claim=claimable_at and claimable_at <= timezone.now(),
        version=progress.version_of(pairing),
        forfeited=list(filter(fixtures.may_overturn, meetings)) if arbitrates else [],
        benches=[]
        if pairing.result
        else [bench for team in teams if (bench := _bench(progress, pairing, team))],
        trail=queries.trail(tournament, user, pairing_number=pairing_id)[::-1],
        is_in_thread=is_in_thread,
        thread=read_by(user.pk, pairing.room)[::-1] if is_in_thread else [],
    )


def _score(progress: Progress, pairing: PairingState) -> str:
    """Of teams: the board points that count."""
    if not progress.tournament.has_teams or not pairing.result or pairing.result.kind == "void":
        return ""
    return "–".join(map(score, progress.board_scores(pairing)))


def _is_overruled(progress: Progress, pairing: PairingState) -> bool:
    """Whether a ruling gives something other than what its games add up to."""
    if not pairing.ruling:
        return False
    result, played = pairing.ruling.result, progress.scores_so_far(pairing)
    if progress.tournament.has_teams:
        return list(progress.board_scores(pairing)) != played
    return result.kind == "void" or result.winners != PairingResult.of_scores(played).winners


def _games(progress: Progress, pairing: PairingState, sees_offers: bool) -> list[dict[str, Any]]:
    has_teams, is_overruled = progress.tournament.has_teams, _is_overruled(progress, pairing)
    games = []
    for number in range(progress.tournament.legs) if has_teams else [leg.number for leg in pairing.legs]:
        leg = pairing.leg(number)
        names = [
            fixtures.lineup_names(progress, pairing, entry)[number] or "Nobody" if has_teams else entry.name
            for entry in pairing.entries
        ]
        marks = [""] * len(names)
        result, meeting = progress.board_result(pairing, number), Meeting(progress, pairing, number)
        if result and not is_overruled and result.kind != "void":
            marks = list(map(score, result.scores))
        state = "Replaced by the ruling" if is_overruled and result else _state(progress, pairing, leg)
        if result and not is_overruled and number in pairing.board_rulings:
            state = RULED[result.kind]
        is_ahead = has_teams and not leg and meeting.is_arrangeable
        if is_ahead and not meeting.plan.starts_at:
            state = "A player is away" if meeting.plan.excused else "No time yet"
            offering = [one for one in pairing.entries if meeting.offered(one, timezone.now())]
            if sees_offers and offering:
                state += f". Offered by {' and '.join(map(meeting.name_of, offering))}"
        if not leg and not pairing.result and fixtures.awaits_claim(progress, pairing, number):
            state = "Invitation not accepted yet"
        matches = [leg.match_id] if leg else []
        seats, starts_at = list(zip(names, marks, strict=True)), is_ahead and meeting.plan.starts_at
        games.append({"matches": matches, "seats": seats, "state": state, "starts_at": starts_at})
    return games


def _past_games(progress: Progress, pairing: PairingState) -> list[dict[str, Any]]:
    games, stands = [], pairing.ruling and pairing.ruling.is_imported
    for row in pairing.past:
        names = [entry.name for entry in pairing.seating(row.is_swapped)]
        if row.is_board:
            names = [player.name if player else "Nobody" for player in (row.first, row.second)]
        marks = list(map(score, row.scores)) if stands and row.kind != "void" else ["", ""]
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
