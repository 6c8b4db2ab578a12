"""Live fixtures: agreeing on a time, and opening the games then."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.tournaments import clashes, fixtures, models
from yonder.tournaments.actions import legs, results
from yonder.tournaments.actions.base import tell
from yonder.tournaments.fixtures import is_arrangeable, speaker, unstarted
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import STILL_NOW, PairingState
from yonder.tournaments.phrases import FIXTURE, TournamentNews, Trail
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

AT_ONCE = timedelta(minutes=1)  # a time that is no further ahead means "now", by someone's clock
STAYS_OPEN = timedelta(hours=1)  # after the time for sitting down
FURTHEST = timedelta(days=366)


def _save(pairing: PairingState) -> None:
    plans = {"offers": pairing.offers, "starts_at": pairing.starts_at, "tried": sorted(set(pairing.tried))}
    models.Pairing.objects.filter(pk=pairing.id).update(**plans)


def _set_offers(pairing: PairingState, entry: Entry, times: Iterable[datetime], now: datetime) -> None:
    if len(pairing.offered(entry, now)) < len(pairing.offers.get(str(entry.pk), ())):
        pairing.tried.append(entry.pk)  # an offer that ran out still counts at the deadline
    pairing.offers[str(entry.pk)] = [time.isoformat() for time in sorted(times)]
    _save(pairing)


def offer(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """The first time that all have offered is agreed, in the place of any that was agreed before."""
    limits.TIMES.hit(user.pk)
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        if not (own := speaker(pairing, user.pk)):
            raise Refusal("no_seat", "Only this fixture's players, or their captains, agree on its time.")
        now = timezone.now()
        times = {time.astimezone(UTC) for time in given.get("times") or [now.replace(microsecond=0)]}
        _check_times(progress, pairing, () if given.get("withdraw") else times, now)
        if given.get("withdraw"):
            _take_back(progress, pairing, own, times, now)
            return
        is_open_already = max(times) <= now and unstarted(progress, pairing)
        if times == {pairing.starts_at} or (is_open_already and (given.get("now") or given.get("accept"))):
            return
        theirs = {time for entry in pairing.entries if entry != own for time in pairing.offered(entry, now)}
        if given.get("accept") and not times <= theirs:
            raise Refusal("no_offer", "That time is not on offer any more.")
        _add_offers(progress, pairing, own, times, theirs, now)
        if common := _common(progress, pairing, now):
            at = common[0] if given.get("despite_clash") else _first_free(progress, pairing, common, now)
            _appoint(progress, pairing, at, now)


def _take_back(
    progress: Progress, pairing: PairingState, own: Entry, times: set[datetime], now: datetime
) -> None:
    before = set(pairing.offered(own, now))
    if pairing.starts_at in times or (unstarted(progress, pairing) and not times & before):
        raise Refusal("stale", "That time has been agreed meanwhile. To move the fixture, offer another.")
    _set_offers(pairing, own, before - times, now)


def _add_offers(
    progress: Progress,
    pairing: PairingState,
    own: Entry,
    times: set[datetime],
    theirs: set[datetime],
    now: datetime,
) -> None:
    """All offers to play at once are one offer, however many minutes lie between them."""
    before = kept = set(pairing.offered(own, now))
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
    _set_offers(pairing, own, kept | times, now)
    is_repeat = times <= before or (max(times) <= now and any(now - AT_ONCE < t <= now for t in before))
    if not is_repeat and not _common(progress, pairing, now):
        others = [entry for entry in pairing.entries if entry != own]
        key, first = f"offer:{own.pk}:{now}", min(times - before)
        tell_of(progress, pairing, others, key, TournamentNews.OFFER(who=own), first)


def _common(progress: Progress, pairing: PairingState, now: datetime) -> list[datetime]:
    """The times that suit all who have not left."""
    offers = [set(pairing.offered(entry, now)) for entry in pairing.entries if not progress.has_left(entry)]
    return sorted(set.intersection(*offers)) if offers else []


def _first_free(
    progress: Progress, pairing: PairingState, times: Sequence[datetime], now: datetime
) -> datetime:
    """Whoever asks to play at once knows what else they are doing."""
    found = clashes.at_times(progress, pairing, [time for time in times if time > now + AT_ONCE])
    if free := [time for time in times if all(clash.at != time for clash in found)]:
        return free[0]
    raise Refusal(
        "not_allowed", "{clash} Choose another time, or take this one despite the clash.", clash=found[0]
    )


def impose(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """For players who cannot agree."""
    with results.at_pairing(user, pairing_id) as (progress, pairing):
        at, now = given["at"], timezone.now()
        _check_times(progress, pairing, [at], now)
        if pairing.is_over_the_board:
            raise Refusal("not_allowed", "This fixture waits for someone to accept their invitation.")
        if at == pairing.starts_at:
            return
        _appoint(
            progress,
            pairing,
            at if given.get("despite_clash") else _first_free(progress, pairing, [at], now),
            now,
        )
        results.record_at(user, progress, pairing, "appoint", Trail.TIME_SET(), given["reason"])


def drop_times_after(user: User, progress: Progress, deadline: datetime) -> list[PairingState]:
    """For a deadline that is brought forward. Returns the fixtures that lose their agreed time."""
    now, dropped = timezone.now(), []
    for pairing in (one for one in progress.pending if is_arrangeable(progress, one)):
        for entry in pairing.entries:
            times = pairing.offered(entry, now)
            if times and max(times) >= deadline:
                pairing.tried.append(entry.pk)
                _set_offers(pairing, entry, [time for time in times if time < deadline], now)
        if pairing.starts_at and pairing.starts_at >= deadline:
            forget_time(pairing, pairing.entries)
            results.record_at(user, progress, pairing, "deadline", Trail.TIME_OFF())
            text = TournamentNews.TIME_OFF(pairing=pairing)
            tell_of(progress, pairing, pairing.entries, f"off:{now}", text, deadline)
            dropped.append(pairing)
    return dropped


def forget_time(pairing: PairingState, credited: Collection[Entry]) -> None:
    """The agreed time is gone. At the deadline, it still counts for those who are `credited` with it."""
    pairing.starts_at, pairing.tried = None, [entry.pk for entry in credited]
    _save(pairing)


def _check_times(progress: Progress, pairing: PairingState, times: Iterable[datetime], now: datetime) -> None:
    if not progress.is_by_appointment(pairing):
        raise Refusal("not_allowed", "Only a league's live fixtures are played by appointment.")
    if not is_arrangeable(progress, pairing):
        raise Refusal("not_in_play", "This fixture has begun, or is decided.")
    deadline = progress.tournament.deadline
    for time in times:
        if time <= now - STILL_NOW:
            raise Refusal("bad_request", "That time has passed.")
        if deadline and time >= deadline:
            raise Refusal("bad_request", "That time is after the season's deadline.")
        if not deadline and time >= now + FURTHEST:
            raise Refusal("bad_request", "That time is more than a year away.")


def _appoint(progress: Progress, pairing: PairingState, at: datetime, now: datetime) -> None:
    _close(progress, pairing)
    pairing.offers, pairing.starts_at = {}, max(at, now)
    _save(pairing)
    if at <= now:
        _open(progress, pairing)
    else:
        tell_of(
            progress, pairing, pairing.entries, f"agreed:{now}", TournamentNews.AGREED(pairing=pairing), at
        )


def keep(progress: Progress, now: datetime) -> Iterator[datetime | None]:
    """Opens what is due, and closes what nobody has played. Yields when to look at each fixture again."""
    for pairing in (one for one in progress.pending if is_arrangeable(progress, one)):
        with suppress(Refusal), transaction.atomic():  # it has just begun
            if common := _common(progress, pairing, now):  # someone may have left
                _appoint(progress, pairing, common[0], now)
            if pairing.starts_at and pairing.starts_at <= now and progress.unmade(pairing):
                # After an outage, the time for sitting down runs from when that became possible.
                if now - pairing.starts_at > timedelta(minutes=1):
                    pairing.starts_at = now
                    _save(pairing)
                _open(progress, pairing)
            elif (end := _lapses_at(progress, pairing)) and end <= now:
                _lapse(progress, pairing)
        yield _lapses_at(progress, pairing) if unstarted(progress, pairing) else pairing.starts_at


def _lapses_at(progress: Progress, pairing: PairingState) -> datetime | None:
    return pairing.starts_at and pairing.starts_at + fixtures.grace(progress, pairing) + STAYS_OPEN


def _lapse(progress: Progress, pairing: PairingState) -> None:
    """Whoever left an opponent sitting there no longer counts as having tried, unless they were playing."""
    waiting, opened_at = unstarted(progress, pairing), pairing.starts_at or timezone.now()
    came = {entry for leg in waiting for entry in fixtures.seated(progress, pairing, leg)}
    busy = {
        entry
        for leg in waiting
        for side, entry in enumerate(pairing.seating(leg.number))
        if clashes.busy_until(leg.match_id, progress.seats_of(side), opened_at)
    }
    _close(progress, pairing)
    text = TournamentNews.LAPSED(pairing=pairing)
    tell_of(progress, pairing, pairing.entries, f"lapsed:{pairing.starts_at}", text)
    forget_time(pairing, came | busy if came else pairing.entries)


def _close(progress: Progress, pairing: PairingState) -> None:
    for leg in unstarted(progress, pairing):
        if legs.unmake(pairing, leg).started:
            raise Refusal("not_in_play", "The game has just begun.")


def _open(progress: Progress, pairing: PairingState) -> None:
    legs.make(progress, pairing)
    tell_of(
        progress, pairing, pairing.entries, f"open:{pairing.starts_at}", TournamentNews.OPEN(pairing=pairing)
    )


def tell_of(
    progress: Progress,
    pairing: PairingState,
    whom: Sequence[Entry],
    key: str,
    what: Phrase,
    at: datetime | None = None,
) -> None:
    users = {user for entry in whom for user in (*progress.fielded(pairing, entry), entry.captain_user)}
    path = fixtures.fixture_path(progress.tournament, pairing)
    tell(progress.tournament, users, FIXTURE, f"pairing:{pairing.id}:{key}", what, path, at)
