"""A division's live fixtures: agreeing on a time, and opening the games then."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import clashes, deciding, legs, models
from yonder.tournaments.boards import STILL_NOW, Board, Leg
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

AT_ONCE = timedelta(minutes=1)  # a time that is no further ahead means "now", by someone's clock
STAYS_OPEN = timedelta(hours=1)  # after the time for sitting down
FURTHEST = timedelta(days=366)


def is_arrangeable(progress: Progress, board: Board) -> bool:
    if board.result or not progress.is_by_appointment(board):
        return False
    return bool(progress.unmade(board) or unstarted(progress, board))


def unstarted(progress: Progress, board: Board) -> list[Leg]:
    """The legs that are open, and wait for their players to sit down."""
    waiting = [leg for leg in board.legs if leg.status == "waiting"]
    return waiting if progress.tournament.has_teams or waiting == board.legs else []


def is_under_way(progress: Progress, board: Board) -> bool:
    """Whether its next leg follows on by itself. A team's boards do not: each has its own players."""
    return not progress.tournament.has_teams and any(leg.outcome for leg in board.legs)


def speaker(board: Board, user_id: int | None) -> Entry | None:
    """The entry for which a user can agree on a time. For a team, only its captain can."""
    return next((e for e in board.entries if user_id and user_id in (e.user_id, e.partner_id)), None)


def has_tried(board: Board, entry: Entry) -> bool:
    """Whether it has shown that it means to play. Agreeing to a time counts as having offered it."""
    return bool(board.starts_at or board.offers.get(str(entry.pk)) or entry.pk in board.tried)


def _save(board: Board) -> None:
    plans = {"offers": board.offers, "starts_at": board.starts_at, "tried": sorted(set(board.tried))}
    models.Pairing.objects.filter(pk=board.id).update(**plans)


def _set_offers(board: Board, entry: Entry, times: Iterable[datetime], now: datetime) -> None:
    if len(board.offered(entry, now)) < len(board.offers.get(str(entry.pk), ())):
        board.tried.append(entry.pk)  # an offer that ran out still counts at the deadline
    board.offers[str(entry.pk)] = [time.isoformat() for time in sorted(times)]
    _save(board)


def offer(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """The first time that all have offered is agreed, in the place of any that was agreed before."""
    limits.TIMES.hit(user.pk)
    with deciding.at_board(None, pairing_id) as (progress, board):
        if not (own := speaker(board, user.pk)):
            raise Refusal("no_seat", "Only this fixture's players, or their captains, agree on its time.")
        now = timezone.now()
        times = {time.astimezone(UTC) for time in given.get("times") or [now.replace(microsecond=0)]}
        _check_times(progress, board, () if given.get("withdraw") else times, now)
        if given.get("withdraw"):
            _take_back(progress, board, own, times, now)
            return
        is_open_already = max(times) <= now and unstarted(progress, board)
        if times == {board.starts_at} or (is_open_already and (given.get("now") or given.get("accept"))):
            return
        theirs = {time for entry in board.entries if entry != own for time in board.offered(entry, now)}
        if given.get("accept") and not times <= theirs:
            raise Refusal("no_offer", "That time is not on offer any more.")
        _add_offers(progress, board, own, times, theirs, now)
        if common := _common(progress, board, now):
            at = common[0] if given.get("despite_clash") else _first_free(progress, board, common, now)
            _appoint(progress, board, at, now)


def _take_back(progress: Progress, board: Board, own: Entry, times: set[datetime], now: datetime) -> None:
    before = set(board.offered(own, now))
    if board.starts_at in times or (unstarted(progress, board) and not times & before):
        raise Refusal("stale", "That time has been agreed meanwhile. To move the fixture, offer another.")
    _set_offers(board, own, before - times, now)


def _add_offers(
    progress: Progress, board: Board, own: Entry, times: set[datetime], theirs: set[datetime], now: datetime
) -> None:
    """All offers to play at once are one offer, however many minutes lie between them."""
    before = kept = set(board.offered(own, now))
    if (present := {time for time in times if time <= now + AT_ONCE}) and not present & theirs:
        waiting = {time for time in theirs if time <= now}
        times = times - present | {max(waiting or present)}
        kept = {time for time in before if time > now}
    if len(kept | times) > sizes.TIMES:
        raise Refusal("bad_request", f"times: Offer at most {sizes.TIMES} at once. Take one back first.")
    _set_offers(board, own, kept | times, now)
    is_repeat = times <= before or (max(times) <= now and any(now - AT_ONCE < t <= now for t in before))
    if not is_repeat and not _common(progress, board, now):
        others = [entry for entry in board.entries if entry != own]
        key, first = f"offer:{own.pk}:{now}", min(times - before)
        tell_of(progress, board, others, key, f"{own.name} can play at", first)


def _common(progress: Progress, board: Board, now: datetime) -> list[datetime]:
    """The times that suit all who have not left."""
    offers = [set(board.offered(entry, now)) for entry in board.entries if not progress.has_left(entry)]
    return sorted(set.intersection(*offers)) if offers else []


def _first_free(progress: Progress, board: Board, times: Sequence[datetime], now: datetime) -> datetime:
    """Whoever asks to play at once knows what else they are doing."""
    found = clashes.at_times(progress, board, [time for time in times if time > now + AT_ONCE])
    if free := [time for time in times if all(clash.at != time for clash in found)]:
        return free[0]
    raise Refusal("not_allowed", f"{found[0]} Choose another time, or take this one despite the clash.")


def impose(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """For players who cannot agree."""
    with deciding.at_board(user, pairing_id) as (progress, board):
        at, now = given["at"], timezone.now()
        _check_times(progress, board, [at], now)
        if at == board.starts_at:
            return
        _appoint(
            progress,
            board,
            at if given.get("despite_clash") else _first_free(progress, board, [at], now),
            now,
        )
        deciding.record(user, progress, board, "appoint", "the arbiter sets the time", given["reason"])


def drop_times_after(user: User, progress: Progress, deadline: datetime) -> list[Board]:
    """For a deadline that is brought forward. Returns the fixtures that lose their agreed time."""
    now, dropped = timezone.now(), []
    for board in (one for one in progress.pending if is_arrangeable(progress, one)):
        for entry in board.entries:
            times = board.offered(entry, now)
            if times and max(times) >= deadline:
                board.tried.append(entry.pk)
                _set_offers(board, entry, [time for time in times if time < deadline], now)
        if board.starts_at and board.starts_at >= deadline:
            forget_time(board, board.entries)
            deciding.record(
                user, progress, board, "deadline", "its time is past the new deadline, and is off"
            )
            text = f"The time agreed for {board.title} is off, as the deadline has moved. Agree on one before"
            tell_of(progress, board, board.entries, f"off:{now}", text, deadline)
            dropped.append(board)
    return dropped


def forget_time(board: Board, credited: Collection[Entry]) -> None:
    """The agreed time is gone. At the deadline, it still counts for those who are `credited` with it."""
    board.starts_at, board.tried = None, [entry.pk for entry in credited]
    _save(board)


def _check_times(progress: Progress, board: Board, times: Iterable[datetime], now: datetime) -> None:
    if not progress.is_by_appointment(board):
        raise Refusal("not_allowed", "Only a league's live fixtures are played by appointment.")
    if not is_arrangeable(progress, board):
        raise Refusal("not_in_play", "This fixture has begun, or is decided.")
    deadline = progress.tournament.deadline
    for time in times:
        if time <= now - STILL_NOW:
            raise Refusal("bad_request", "That time has passed.")
        if time >= (deadline or now + FURTHEST):
            limit = "after the season's deadline" if deadline else "more than a year away"
            raise Refusal("bad_request", f"That time is {limit}.")


def _appoint(progress: Progress, board: Board, at: datetime, now: datetime) -> None:
    _close(progress, board)
    board.offers, board.starts_at = {}, max(at, now)
    _save(board)
    if at <= now:
        _open(progress, board)
    else:
        tell_of(progress, board, board.entries, f"agreed:{now}", f"{board.title} is agreed for", at)


def keep(progress: Progress, now: datetime) -> Iterator[datetime | None]:
    """Opens what is due, and closes what nobody has played. Yields when to look at each fixture again."""
    for board in (one for one in progress.pending if is_arrangeable(progress, one)):
        with suppress(Refusal), transaction.atomic():  # it has just begun
            if common := _common(progress, board, now):  # someone may have left
                _appoint(progress, board, common[0], now)
            if board.starts_at and board.starts_at <= now and progress.unmade(board):
                # After an outage, the time for sitting down runs from when that became possible.
                if now - board.starts_at > timedelta(minutes=1):
                    board.starts_at = now
                    _save(board)
                _open(progress, board)
            elif (end := _lapses_at(progress, board)) and end <= now:
                _lapse(progress, board)
        yield _lapses_at(progress, board) if unstarted(progress, board) else board.starts_at


def _lapses_at(progress: Progress, board: Board) -> datetime | None:
    return board.starts_at and board.starts_at + legs.grace(progress, board) + STAYS_OPEN


def _lapse(progress: Progress, board: Board) -> None:
    """Whoever left an opponent sitting there no longer counts as having tried, unless they were playing."""
    waiting, opened_at = unstarted(progress, board), board.starts_at or timezone.now()
    came = {entry for leg in waiting for entry in legs.seated(progress, board, leg)}
    busy = {
        entry
        for leg in waiting
        for side, entry in enumerate(board.seating(leg.number))
        if clashes.busy_until(leg.match_id, progress.seats_of(side), opened_at)
    }
    _close(progress, board)
    text = f"{board.title} was not played at its time. Agree on another."
    tell_of(progress, board, board.entries, f"lapsed:{board.starts_at}", text)
    forget_time(board, came | busy if came else board.entries)


def _close(progress: Progress, board: Board) -> None:
    for leg in unstarted(progress, board):
        if legs.unmake(board, leg).started:
            raise Refusal("not_in_play", "The game has just begun.")


def _open(progress: Progress, board: Board) -> None:
    legs.make(progress, board)
    tell_of(
        progress, board, board.entries, f"open:{board.starts_at}", f"{board.title} is open. Take your seat."
    )


def tell_of(
    progress: Progress, board: Board, whom: Sequence[Entry], key: str, text: str, at: datetime | None = None
) -> None:
    users = {user for entry in whom for user in progress.lineup(board, entry) or entry.users if user}
    users.update(entry.user_id for entry in whom if entry.user_id)
    text, path = f"{progress.tournament.name}: {text}", legs.path(progress.tournament, board)
    tell(users, "fixture", f"pairing:{board.id}:{key}", text, path, at)
