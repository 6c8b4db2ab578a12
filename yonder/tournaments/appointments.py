"""A division's live fixtures: agreeing on a time, and opening the games then."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import deciding, legs, models
from yonder.tournaments.boards import Board, Leg
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

STILL_NOW = timedelta(minutes=15)  # for how long an offer to play at once can be taken up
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


def offered(board: Board, entry: Entry, now: datetime) -> list[datetime]:
    times = map(datetime.fromisoformat, board.offers.get(str(entry.pk), ()))
    return [time for time in times if time > now - STILL_NOW]


def speaker(board: Board, user_id: int | None) -> Entry | None:
    """The entry for which a user can agree on a time. For a team, only its captain can."""
    return next((e for e in board.entries if user_id and user_id in (e.user_id, e.partner_id)), None)


def offer(user: User, pairing_id: int, times: Sequence[datetime], withdraw: bool = False) -> None:
    """The first time that all have offered is agreed, in the place of any that was agreed before."""
    limits.TIMES.hit(user.pk)
    with deciding.at_board(None, pairing_id) as (progress, board):
        if not (own := speaker(board, user.pk)):
            raise Refusal("no_seat", "Only this fixture's players, or their captains, agree on its time.")
        now, given = timezone.now(), {time.astimezone(UTC) for time in times}
        _check_times(progress, board, () if withdraw else given, now)
        before = set(offered(board, own, now))
        kept = sorted(before - given if withdraw else before | given)
        if len(kept) > sizes.TIMES:
            raise Refusal("bad_request", f"times: Offer at most {sizes.TIMES} at once. Take one back first.")
        board.offers[str(own.pk)] = [time.isoformat() for time in kept]
        if _agree(progress, board, now):
            return
        models.Pairing.objects.filter(pk=board.id).update(offers=board.offers)
        if new := set(kept) - before:
            others = [entry for entry in board.entries if entry != own]
            tell_of(progress, board, others, f"offer:{own.pk}:{now}", f"{own.name} can play at", min(new))


def _agree(progress: Progress, board: Board, now: datetime) -> bool:
    """Returns whether a time suits all who have not left."""
    offers = [set(offered(board, entry, now)) for entry in board.entries if not progress.has_left(entry)]
    if common := offers and set.intersection(*offers):
        _appoint(progress, board, min(common), now)
    return bool(common)


def impose(user: User, pairing_id: int, at: datetime, reason: str) -> None:
    """For players who cannot agree."""
    with deciding.at_board(user, pairing_id) as (progress, board):
        _check_times(progress, board, [at], now := timezone.now())
        _appoint(progress, board, at, now)
        deciding.record(user, progress, board, "appoint", "the arbiter sets the time", reason)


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
    models.Pairing.objects.filter(pk=board.id).update(offers={}, starts_at=board.starts_at)
    if at <= now:
        _open(progress, board)
    else:
        tell_of(progress, board, board.entries, f"agreed:{now}", f"{board.title} is agreed for", at)


def keep(progress: Progress, now: datetime) -> Iterator[datetime | None]:
    """Opens what is due, and closes what nobody has played. Yields when to look at each fixture again."""
    for board in (one for one in progress.pending if is_arrangeable(progress, one)):
        with suppress(Refusal), transaction.atomic():  # it has just begun
            _agree(progress, board, now)  # someone may have left
            if board.starts_at and board.starts_at <= now and progress.unmade(board):
                # After an outage, the time for sitting down runs from when that became possible.
                if now - board.starts_at > timedelta(minutes=1):
                    board.starts_at = now
                    models.Pairing.objects.filter(pk=board.id).update(starts_at=now)
                _open(progress, board)
            elif (end := _lapses_at(progress, board)) and end <= now:
                _lapse(progress, board)
        yield _lapses_at(progress, board) if unstarted(progress, board) else board.starts_at


def _lapses_at(progress: Progress, board: Board) -> datetime | None:
    return board.starts_at and board.starts_at + legs.grace(progress, board) + STAYS_OPEN


def _lapse(progress: Progress, board: Board) -> None:
    """Whoever sat down has shown that they tried, which counts at the deadline."""
    for leg in unstarted(progress, board):
        for entry in legs.seated(progress, board, leg):
            board.offers.setdefault(str(entry.pk), [str(board.starts_at)])
    _close(progress, board)
    text = f"{board.title} was not played at its time. Agree on another."
    tell_of(progress, board, board.entries, f"lapsed:{board.starts_at}", text)
    board.starts_at = None
    models.Pairing.objects.filter(pk=board.id).update(starts_at=None, offers=board.offers)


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
    users = {user for entry in whom for user in progress.lineup(board, entry) or entry.users}
    users.update(entry.user_id for entry in whom if entry.user_id)
    text, path = f"{progress.tournament.name}: {text}", legs.path(progress.tournament, board)
    tell(users, "fixture", f"pairing:{board.id}:{key}", text, path, at)
