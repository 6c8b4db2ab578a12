"""What needs an organiser or an arbiter now, across all their events. Each item has its action."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from games import catalog
from yonder.accounts.models import User
from yonder.accounts.phrases import in_words
from yonder.leagues import availability
from yonder.leagues.models import League, Sanction, SanctionKind, Vacancy
from yonder.tournaments import access, queries
from yonder.tournaments.meetings import NEAR, Meeting, open_meetings
from yonder.tournaments.models import Appointment, Competition, Pairing, Tournament
from yonder.tournaments.progress import Progress

STILL_AWAITED = timedelta(days=60)  # after a season, for the next to be started by hand


class InboxItem(NamedTuple):
    kind: str
    event: str
    text: str
    action: str
    path: str  # of the page on which it is dealt with
    call: str = ""  # the request that deals with it at once, if one does
    body: dict[str, Any] = {}
    quote: str = ""


def _run_by(user: User, events: QuerySet[Any]) -> QuerySet[Any]:
    """Those in which they are named. An admin can act in all, but is not asked to."""
    named = Q(arbiters=user) | (Q(organiser=user) | Q(co_organisers=user) if user.runs_events else Q(pk=None))
    own = events.filter(pk__in=events.model.objects.filter(named).values("pk"), game__in=catalog.slugs())
    return own.order_by("created_at")


def items(user: User, now: datetime) -> list[InboxItem]:
    called = Pairing.objects.filter(called_at__isnull=False).values("round__tournament")
    running = ~Q(status="finished") & (Q(is_managed=False) | _may_be_stuck(now))
    tournaments = Tournament.objects.filter(running | Q(pk__in=called))
    found: list[InboxItem] = []
    for league in _run_by(user, League.objects.all()):
        found += _of_conduct(user, league) if access.arbitrates(user, league) else ()
        found += _of_league(user, league, now) if access.organises(user, league) else ()
    for tournament in _run_by(user, tournaments):
        if access.arbitrates(user, tournament):
            progress = Progress(tournament)
            found += _of_fixtures(progress, now)
            found += () if tournament.is_managed else _of_rounds(user, progress, now)
    return found


def _may_be_stuck(now: datetime) -> Q:
    """The divisions in which `_of_fixtures` can find more than calls. A league has too many to read all."""
    unfilled = Vacancy.objects.filter(is_open=True, next_at=None).values("team__tournament")
    near = Q(pairing__round__play_by__lte=now + NEAR) | Q(
        pairing__round__tournament__deadline__lte=now + NEAR
    )
    unagreed = Appointment.objects.filter(near, starts_at=None).exclude(offers={}, tried=[])
    return Q(pk__in=unfilled) | Q(pk__in=unagreed.values("pairing__round__tournament"))


def _item(event: Competition, kind: str, text: str, action: str, page: str, **more: Any) -> InboxItem:
    return InboxItem(
        kind,
        event.name,
        text,
        action,
        page if page.startswith("/") else event.get_absolute_url() + page,
        **more,
    )


def _of_conduct(user: User, league: League) -> Iterator[InboxItem]:
    standing = Sanction.objects.filter(season__league=league, status="stands").select_related(
        "player__user", "season"
    )
    for one in in_words(standing.filter(answer="").exclude(appeal="").exclude(player__user=user)):
        text = f"{one.player} appeals against {one.get_kind_display()} for {one.text}."
        call = f"POST leagues/{league.pk}/conduct/{one.pk}/decision/"
        yield _item(league, "appeal", text, "Decide", "conduct/", call=call, quote=one.appeal)
    for card in standing.filter(kind=SanctionKind.RED, season__closed_at=None):
        division = availability.division_of(card.season, card.player)
        plays_on = division and division.places.filter(
            entry__memberships__player=card.player, entry__status="active", figures__left__gt=0
        )
        if division and plays_on and not availability.takes_absences(division.tournament):
            text, desk = (
                f"{card.player} has a red card, and still has fixtures.",
                f"/tournaments/{division.tournament_id}/desk/",
            )
            yield _item(league, "red_card", text, "Withdraw or disqualify them", desk)


def _of_league(user: User, league: League, now: datetime) -> Iterator[InboxItem]:
    if league.trouble:
        yield _item(league, "trouble", league.trouble, "Open the desk", "desk/")
    if league.webhook_trouble and user.is_staff:
        yield _item(
            league,
            "webhook",
            f"The webhook fails. {league.webhook_trouble}",
            "Open the settings",
            "settings/",
        )
    if count := league.applicants.filter(status="pending").count():
        yield _item(league, "sign_ups", f"Sign-ups that wait for approval: {count}.", "Look at them", "pool/")
    latest = league.latest_season()
    idle_since = latest.closed_at if latest else league.created_at
    is_idle = idle_since and now - idle_since < STILL_AWAITED and not league.next_at and not league.trouble
    if is_idle and league.sides.filter(status="in")[1:].exists():
        text = f"Season {league.number_after(latest)} waits to be started."
        yield _item(league, "season", text, "Check its draft", "desk/")


def _of_fixtures(progress: Progress, now: datetime) -> Iterator[InboxItem]:
    event = progress.tournament
    for pairing in (one for one in progress.published if one.called_at):
        text = f"Round {pairing.round}, {pairing.title}: an arbiter is called."
        yield _item(event, "call", text, "Read and answer", f"{Meeting(progress, pairing).path}#talk")
    if not event.has_fixtures:
        return
    unfilled = Vacancy.objects.filter(is_open=True, next_at=None, team__tournament=event)
    short = {(one.pairing_id, one.board): progress.entries[one.team_id] for one in unfilled}
    for meeting in open_meetings(progress):
        about = f"Round {meeting.pairing.round}, {meeting.label}"
        if team := short.get((meeting.pairing.id, meeting.board or 0)):
            text = f"{about}: {team.name} needs a player, and nobody is left to ask."
            yield _item(event, "vacancy", text, "Put in a substitute", meeting.path)
        elif _cannot_agree(meeting, now):
            text = f"{about}: both have offered times, but none is agreed, and the deadline is near."
            yield _item(event, "no_time", text, "Set the time", meeting.path)


def _cannot_agree(meeting: Meeting, now: datetime) -> bool:
    is_near = meeting.play_by and meeting.warns_from(meeting.play_by) <= now
    is_stuck = meeting.is_arrangeable and not meeting.plan.starts_at and not meeting.plan.excused
    return bool(is_near and is_stuck and all(map(meeting.has_tried, meeting.entries)))


def _of_rounds(user: User, progress: Progress, now: datetime) -> Iterator[InboxItem]:
    event, number = progress.tournament, progress.paired + 1
    if count := sum(pairing.is_over_the_board for pairing in progress.pending):
        yield _item(event, "results", f"Results to enter from the boards: {count}.", "Enter them", "desk/")
    if not access.organises(user, event):
        return
    is_between_rounds = not progress.pending and 1 < number <= progress.planned
    if event.trouble:
        yield _item(event, "trouble", event.trouble, "Open the desk", "desk/")
    elif (
        is_between_rounds
        and not event.pairing_since
        and not progress.is_over(now)
        and not queries.next_start(progress)
    ):
        call, body = f"POST tournaments/{event.pk}/rounds/", {"number": number, "seen": progress.version}
        body |= {"background": True} if progress.format.is_slow_to_pair else {}
        text = f"Round {progress.paired} is over."
        yield _item(event, "round", text, f"Pair round {number}", "desk/", call=call, body=body)
