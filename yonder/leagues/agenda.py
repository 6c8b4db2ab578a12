"""What lies ahead of a member in all their leagues: each fixture, what it waits for, and by when."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from yonder.accounts.models import Player
from yonder.leagues.alternates import StandIns
from yonder.leagues.models import League, Vacancy
from yonder.tournaments import clashes
from yonder.tournaments.meetings import Meeting, meetings_of
from yonder.tournaments.models import Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


class Fixture(NamedTuple):
    event: str
    pairing: int
    title: str
    game: str
    state: str
    path: str
    at: datetime | None  # when it is played
    due_at: datetime | None  # by when it must have what it waits for
    is_urgent: bool  # whether it waits for this member


class Request(NamedTuple):
    """To stand in."""

    id: int
    league: str
    event: str
    team: str
    round: int
    board: int
    opponent: str
    at: datetime | None
    due_at: datetime | None


def events_of(user_id: int) -> QuerySet[Tournament]:
    return clashes.running_for([user_id]).order_by("created_at")


def fixtures(user_id: int, now: datetime, league: League | None = None) -> list[Fixture]:
    """Those that are open: first the ones that wait for this member, and then by their times."""
    divisions = events_of(user_id).filter(has_fixtures=True)
    if league:
        divisions = divisions.filter(division__season__league=league)
    found = [
        one
        for progress in map(Progress, divisions)
        for pairing in progress.pending
        if user_id in pairing.users
        for one in _of_pairing(progress, pairing, user_id, now)
    ]
    return sorted(
        found, key=lambda one: (not one.is_urgent, not (one.at or one.due_at), one.at or one.due_at)
    )


def _of_pairing(progress: Progress, pairing: PairingState, user_id: int, now: datetime) -> Iterator[Fixture]:
    """A captain who has no open board of their own follows the whole."""
    meetings = [meeting for meeting in meetings_of(progress, pairing) if meeting.is_open]
    event, game = progress.tournament.name, progress.game_of(pairing.round).name
    if own := next((meeting for meeting in meetings if meeting.side_of(user_id)), None):
        state, due, is_urgent = _state(own, user_id, now)
        playing = [leg.match_id for leg in own.open_legs if leg.status != "waiting"]
        path = f"/matches/{playing[0]}/" if len(playing) == 1 else own.path
        title = own.title if own.board is None else f"{own.title} ({own.label})"
        yield Fixture(event, pairing.id, title, game, state, path, own.plan.starts_at, due, is_urgent)
    elif meetings and meetings[0].speaker(user_id):
        whole, state = Meeting(progress, pairing), f"Open boards: {len(meetings)}"
        yield Fixture(
            event, pairing.id, pairing.title, game, state, whole.path, None, meetings[0].play_by, False
        )


def _state(meeting: Meeting, user_id: int, now: datetime) -> tuple[str, datetime | None, bool]:
    """What it waits for, by when, and whether from this player."""
    own, plan, is_live = (
        meeting.side_of(user_id),
        meeting.plan,
        meeting.progress.is_by_appointment(meeting.pairing),
    )
    if meeting.pairing.is_over_the_board or not own:
        return "Invitation not accepted yet", meeting.play_by, False
    if plan.excused:
        return "Waiting for a stand-in", meeting.play_by, False
    if is_live and meeting.unstarted:
        return "Open now", None, True
    if not meeting.is_arrangeable:
        return "In play", None if is_live else meeting.play_by, False
    offering = [entry for entry in meeting.entries if meeting.offered(entry, now)]
    if plan.starts_at:
        return "Agreed for", None, bool(offering) and own not in offering
    due = meeting.play_by if meeting.has_made_contact(own) else meeting.contact_by or meeting.play_by
    if offering == [own] or (own in offering and len(meeting.entries) > len(offering)):
        return "Waiting for an answer", due, False
    return "Answer an offer" if offering else "Offer a time", due, True


def requests(user_id: int) -> list[Request]:
    """Those that this member can still accept."""
    if not (player := Player.objects.filter(user=user_id).first()):
        return []
    asked = Vacancy.objects.filter(is_open=True, asked__contains=[player.pk]).exclude(
        declined__contains=[player.pk]
    )
    found = []
    for vacancy in asked.select_related("season__league", "team__tournament"):
        progress, league = Progress(vacancy.team.tournament), vacancy.season.league
        meeting, team = (
            Meeting(progress, progress.pairings[vacancy.pairing_id], vacancy.board),
            progress.entries[vacancy.team_id],
        )
        if meeting.is_open and StandIns(vacancy.season, progress).may_take(meeting, team, player):
            opponent = next(meeting.name_of(other) for other in meeting.entries if other != team)
            where = team.name, meeting.pairing.round, vacancy.board + 1, opponent
            found.append(
                Request(vacancy.pk, league.pk, league.name, *where, meeting.plan.starts_at, meeting.play_by)
            )
    return found
