"""Live fixtures: agreeing on a time, and opening the games then."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.tournaments import clashes, fixtures
from yonder.tournaments.actions import legs, results
from yonder.tournaments.actions.base import tell
from yonder.tournaments.meetings import STILL_NOW, Meeting, on_board, open_meetings
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import FIXTURE, TournamentNews, Trail
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

AT_ONCE = timedelta(minutes=1)  # a time that is no further ahead means "now", by someone's clock
FURTHEST = timedelta(days=366)


def _set_offers(meeting: Meeting, entry: Entry, times: Iterable[datetime], now: datetime) -> None:
    plan = meeting.plan
    if len(meeting.offered(entry, now)) < len(plan.offers.get(str(entry.pk), ())):
        plan.tried = sorted({*plan.tried, entry.pk})  # an offer that ran out still counts at the deadline
    plan.offers[str(entry.pk)] = [time.isoformat() for time in sorted(times)]
    plan.save()


def spoken_for(progress: Progress, pairing: PairingState, user_id: int, board: int | None) -> list[Meeting]:
    """Without a board's number, a player means their own, and a captain all."""
    if not (own := [one for one in on_board(progress, pairing, board) if one.speaker(user_id)]):
        raise Refusal("no_seat", "Only the players, or their captains, agree on a time.")
    return _arrangeable(own)


def _arrangeable(meetings: Sequence[Meeting]) -> list[Meeting]:
    if not meetings[0].progress.is_by_appointment(meetings[0].pairing):
        raise Refusal("not_allowed", "Only a league's live fixtures are played by appointment.")
    if not (ahead := [one for one in meetings if one.is_arrangeable]):
        raise Refusal("not_in_play", "This fixture has begun, or is decided.")
    return ahead


def offer(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """The first time that all have offered is agreed, in the place of any that was agreed before."""
    limits.TIMES.hit(user.pk)
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        now, meetings = timezone.now(), spoken_for(progress, pairing, user.pk, given.get("board"))
        times = {time.astimezone(UTC) for time in given.get("times") or [now.replace(microsecond=0)]}
        if (
            progress.tournament.has_teams and len(meetings) == 1
        ):  # so that a new board order leaves them to it
            legs.fix_lineups(progress, pairing)
        for meeting in meetings:
            if (own := meeting.speaker(user.pk)) and given.get("withdraw"):
                _take_back(meeting, own, times, now)
            elif own:
                _check_times(times, meeting.play_by, now)
                _offer(meeting, own, times, given, now, is_for_all=len(meetings) > 1)


def _offer(
    meeting: Meeting,
    own: Entry,
    times: set[datetime],
    given: Mapping[str, Any],
    now: datetime,
    is_for_all: bool,
) -> None:
    is_open_already = max(times) <= now and meeting.unstarted
    if times == {meeting.plan.starts_at} or (is_open_already and (given.get("now") or given.get("accept"))):
        return
    others = [entry for entry in meeting.entries if entry != own]
    theirs = {time for entry in others for time in meeting.offered(entry, now)}
    if given.get("accept") and not times <= theirs:
        raise Refusal("no_offer", "That time is not on offer any more.")
    new = _add_offers(meeting, own, times, theirs, now)
    if common := _common(meeting, now):
        at = common[0] if given.get("despite_clash") else _first_free(meeting, common, now)
        _appoint(meeting, at, now, is_for_all)
    elif new:
        who = own if is_for_all or meeting.board is None else next(iter(meeting.players(own)), own)
        tell_of(meeting, others, f"offer:{own.pk}:{now}", TournamentNews.OFFER(who=who), new, is_for_all)


def _take_back(meeting: Meeting, own: Entry, times: set[datetime], now: datetime) -> None:
    before = set(meeting.offered(own, now))
    if meeting.plan.starts_at in times or (meeting.unstarted and not times & before):
        raise Refusal("stale", "That time has been agreed meanwhile. To move the fixture, offer another.")
    _set_offers(meeting, own, before - times, now)


def _add_offers(
    meeting: Meeting, own: Entry, times: set[datetime], theirs: set[datetime], now: datetime
) -> datetime | None:
    """Returns the first that is news. All offers to play at once are one, however far apart they are made."""
    before = kept = set(meeting.offered(own, now))
    if (present := {time for time in times if time <= now + AT_ONCE}) and not present & theirs:
        waiting = {time for time in theirs if time <= now}
        times = times - present | {max(waiting or present)}
        kept = {time for time in before if time > now}
    if len(kept | times) > sizes.TIMES:
        raise Refusal(
            "bad_request",
            "Offer at most {most} at once. Take one back first.",
            field="times",
            most=sizes.TIMES,
        )
    _set_offers(meeting, own, kept | times, now)
    is_repeat = times <= before or (max(times) <= now and any(now - AT_ONCE < t <= now for t in before))
    return None if is_repeat else min(times - before)


def _common(meeting: Meeting, now: datetime) -> list[datetime]:
    """The times that suit all who have not left."""
    offers = [
        set(meeting.offered(entry, now)) for entry in meeting.entries if not meeting.progress.has_left(entry)
    ]
    return sorted(set.intersection(*offers)) if offers else []


def _first_free(meeting: Meeting, times: Sequence[datetime], now: datetime) -> datetime:
    """Whoever asks to play at once knows what else they are doing."""
    found = clashes.at_times([meeting], [time for time in times if time > now + AT_ONCE])
    if free := [time for time in times if all(clash.at != time for clash in found)]:
        return free[0]
    raise Refusal(
        "not_allowed", "{clash} Choose another time, or take this one despite the clash.", clash=found[0]
    )


def impose(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """For players who cannot agree. It can be after their round's deadline."""
    with results.at_pairing(user, pairing_id) as (progress, pairing):
        at, now, board = given["at"], timezone.now(), given.get("board")
        meetings = _arrangeable(on_board(progress, pairing, board))
        _check_times([at], progress.tournament.deadline, now)
        if pairing.is_over_the_board:
            raise Refusal("not_allowed", "This fixture waits for someone to accept their invitation.")
        if not (moved := [meeting for meeting in meetings if meeting.plan.starts_at != at]):
            return
        for meeting in moved:
            free = at if given.get("despite_clash") else _first_free(meeting, [at], now)
            _appoint(meeting, free, now, len(meetings) > 1)
        about = moved[0] if board else Meeting(progress, pairing)
        results.record_at(user, about, "appoint", Trail.TIME_SET(), given["reason"])


def drop_times_after(
    user: User, progress: Progress, deadline: datetime, number: int | None = None
) -> list[Meeting]:
    """For a deadline that is brought forward, of one round or all. Returns those that lose their time."""
    now, dropped = timezone.now(), []
    for meeting in open_meetings(progress):
        if not meeting.is_arrangeable or number not in (None, meeting.pairing.round):
            continue
        for entry in meeting.entries:
            times = meeting.offered(entry, now)
            if times and max(times) >= deadline:
                meeting.plan.tried = sorted({*meeting.plan.tried, entry.pk})
                _set_offers(meeting, entry, [time for time in times if time < deadline], now)
        if meeting.plan.starts_at and meeting.plan.starts_at >= deadline:
            forget_time(meeting, meeting.entries)
            results.record_at(user, meeting, "deadline", Trail.TIME_OFF())
            tell_of(
                meeting, meeting.entries, f"off:{now}", TournamentNews.TIME_OFF(pairing=meeting), deadline
            )
            dropped.append(meeting)
    return dropped


def forget_time(meeting: Meeting, credited: Collection[Entry]) -> None:
    """The agreed time is gone. At the deadline, it still counts for those who are `credited` with it."""
    plan = meeting.plan
    plan.is_checked |= bool(plan.starts_at)  # all have been in touch
    plan.starts_at, plan.tried = None, [entry.pk for entry in credited]
    plan.save()


def _check_times(times: Iterable[datetime], deadline: datetime | None, now: datetime) -> None:
    for time in times:
        if time <= now - STILL_NOW:
            raise Refusal("bad_request", "That time has passed.")
        if deadline and time >= deadline:
            raise Refusal("bad_request", "That time is after the deadline.")
        if not deadline and time >= now + FURTHEST:
            raise Refusal("bad_request", "That time is more than a year away.")


def _appoint(meeting: Meeting, at: datetime, now: datetime, is_for_all: bool = False) -> None:
    _close(meeting)
    meeting.plan.offers, meeting.plan.starts_at = {}, max(at, now)
    meeting.plan.save()
    if at <= now:
        _open(meeting)
    else:
        told = TournamentNews.AGREED(pairing=meeting.pairing if is_for_all else meeting)
        tell_of(meeting, meeting.entries, f"agreed:{now}", told, at, is_for_all)


def keep(meeting: Meeting, now: datetime) -> datetime | None:
    """Opens it when it is due, and closes it if nobody has played. Returns when to look at it again."""
    plan = meeting.plan
    with suppress(Refusal), transaction.atomic():  # it has just begun
        if common := _common(meeting, now):  # someone may have left
            _appoint(meeting, common[0], now)
        if plan.starts_at and plan.starts_at <= now and meeting.unmade:
            # After an outage, the time for sitting down runs from when that became possible.
            if now - plan.starts_at > timedelta(minutes=1):
                plan.starts_at = now
                plan.save()
            _open(meeting)
        elif (end := meeting.lapses_at) and end <= now:
            _lapse(meeting)
    return meeting.lapses_at if meeting.unstarted else plan.starts_at


def _lapse(meeting: Meeting) -> None:
    """Whoever left an opponent sitting there no longer counts as having tried, unless they were playing."""
    progress, pairing, opened_at = meeting.progress, meeting.pairing, meeting.plan.starts_at or timezone.now()
    came = {entry for leg in meeting.unstarted for entry in fixtures.seated(progress, pairing, leg)}
    busy = {
        entry
        for leg in meeting.unstarted
        for side, entry in enumerate(pairing.seating(leg.number))
        if clashes.busy_until(leg.match_id, progress.seats_of(side), opened_at)
    }
    _close(meeting)
    tell_of(meeting, meeting.entries, f"lapsed:{opened_at}", TournamentNews.LAPSED(pairing=meeting))
    forget_time(meeting, came | busy if came else meeting.entries)


def _close(meeting: Meeting) -> None:
    for leg in meeting.unstarted:
        if legs.unmake(meeting.pairing, leg).started:
            raise Refusal("not_in_play", "The game has just begun.")


def _open(meeting: Meeting) -> None:
    legs.make(meeting.progress, meeting.pairing, meeting.board)
    tell_of(meeting, meeting.entries, f"open:{meeting.plan.starts_at}", TournamentNews.OPEN(pairing=meeting))


def tell_of(
    meeting: Meeting,
    whom: Sequence[Entry],
    key: str,
    what: Phrase,
    at: datetime | None = None,
    with_captains: bool = False,
) -> None:
    """The key leaves out the board, so a captain hears only once of what is done to all."""
    users = {*meeting.users(*whom), *(entry.captain_user for entry in whom if with_captains)}
    path = Meeting(meeting.progress, meeting.pairing).path
    tell(meeting.tournament, users, FIXTURE, f"pairing:{meeting.pairing.id}:{key}", what, path, at)
