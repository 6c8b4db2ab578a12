"""A round's deadlines: reminding its players, dealing with the silent, and moving them."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments.actions import appointments, results
from yonder.tournaments.actions.base import changing, check_arbiter, record, tell
from yonder.tournaments.meetings import Meeting, open_meetings
from yonder.tournaments.models import SilenceRule
from yonder.tournaments.phrases import FIXTURE, REMINDER, TournamentNews, Trail

BEFORE_CONTACT, BEFORE_GAME = timedelta(hours=12), timedelta(hours=1)
NO_CONTACT = "No contact was made by the deadline."


class Reminder(NamedTuple):
    kind: TournamentNews
    about: datetime
    since: datetime
    users: set[int]


def _reminders(meeting: Meeting) -> Iterator[Reminder]:
    starts_at, entries = meeting.plan.starts_at, meeting.entries
    if (due := meeting.contact_by) and (
        silent := [one for one in entries if not meeting.has_made_contact(one)]
    ):
        yield Reminder(
            TournamentNews.CONTACT_SOON, due, meeting.warns_from(due, BEFORE_CONTACT), meeting.users(*silent)
        )
    if starts_at and meeting.unmade:
        yield Reminder(TournamentNews.GAME_SOON, starts_at, starts_at - BEFORE_GAME, meeting.users())
    elif (due := meeting.play_by) and not starts_at and not meeting.plan.excused:
        kind = TournamentNews.PLAY_SOON if meeting.is_arrangeable else TournamentNews.FINISH_SOON
        yield Reminder(kind, due, meeting.warns_from(due), meeting.users())


def remind(meeting: Meeting, now: datetime) -> Iterator[datetime]:
    """Each comes once, and not after its moment. Yields when the others are due."""
    for one in _reminders(meeting):
        yield one.since
        key = f"{one.kind.name}:{one.about.timestamp():.0f}"
        users = [user for user in sorted(one.users) if f"{key}:{user}" not in meeting.plan.reminded]
        if users and one.since <= now < one.about:
            meeting.plan.reminded += [f"{key}:{user}" for user in users]
            meeting.plan.save()
            path, told = Meeting(meeting.progress, meeting.pairing).path, one.kind(pairing=meeting)
            tell(meeting.tournament, users, REMINDER, f"{meeting.key}:{key}", told, path, one.about)


def check_contact(meeting: Meeting, now: datetime) -> bool:
    """Notes who is silent at the deadline, for their league to act on. Returns whether they forfeit."""
    if not (due := meeting.contact_by) or now < due:
        return False
    plan, progress = meeting.plan, meeting.progress
    silent = [
        one for one in meeting.entries if not meeting.has_made_contact(one) and not progress.has_left(one)
    ]
    players = [player for entry in silent for player in meeting.players(entry)]
    plan.is_checked, plan.silent = True, sorted({*plan.silent, *(player.pk for player in players)})
    plan.save()
    if not silent:
        return False
    if meeting.tournament.silence_rule == SilenceRule.FORFEIT and len(meeting.entries) == 2:
        results.forfeit(meeting, [entry for entry in meeting.entries if entry not in silent], NO_CONTACT)
        return True
    told = TournamentNews.SILENT(who=players or silent, pairing=meeting)
    appointments.tell_of(meeting, meeting.entries, f"silent:{meeting.board}:{due}", told, with_captains=True)
    return False


def move(user: User, tournament_id: str, number: int, given: Mapping[str, datetime]) -> None:
    """Sets a round's `contact_by`, its `play_by`, or both."""
    with changing(tournament_id) as progress:
        check_arbiter(user, tournament := progress.tournament)
        if not tournament.has_fixtures:
            raise Refusal("not_allowed", "Only a league's rounds have deadlines.")
        if not 1 <= number <= progress.paired:
            raise Refusal("not_found", "Round {number} has not been paired.", number=number)
        stored, now = progress.rounds[number - 1], timezone.now()
        if not (changed := {name: at for name, at in given.items() if at != getattr(stored, name)}):
            return
        was_due = stored.play_by
        for name, at in changed.items():
            if at <= now:
                raise Refusal("bad_request", "That time has passed.", field=name)
            if tournament.deadline and at > tournament.deadline:
                raise Refusal("bad_request", "That is after the season's deadline.", field=name)
            setattr(stored, name, at)
        if stored.contact_by and stored.play_by and stored.play_by <= stored.contact_by:
            raise Refusal("bad_request", "Contact must be made before the game is due.", field=min(changed))
        stored.save(update_fields=changed)
        record(tournament, user, "deadline", Trail.ROUND_DEADLINES(round=number))
        if "play_by" in changed:
            at = changed["play_by"]
            if not was_due or at < was_due:
                appointments.drop_times_after(user, progress, at, number)
            users = {
                one
                for meeting in open_meetings(progress)
                if meeting.pairing.round == number
                for one in meeting.users()
            }
            told, path = (
                TournamentNews.ROUND_DEADLINE(round=number),
                f"{tournament.get_absolute_url()}rounds/{number}/",
            )
            tell(tournament, users, FIXTURE, f"round:{stored.pk}:{now}", told, path, at)
