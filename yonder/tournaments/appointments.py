"""A division's live fixtures: agreeing on a time, opening the games then, and no-shows."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from records.models import Seat
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import deciding, legs, models
from yonder.tournaments.boards import Board, Leg
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

STILL_NOW = timedelta(minutes=15)  # for how long an offer to play at once can be taken up
FURTHEST = timedelta(days=366)


def is_arrangeable(progress: Progress, board: Board) -> bool:
    return progress.is_by_appointment(board) and not board.result and bool(progress.unmade(board))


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
        present = [entry for entry in board.entries if not progress.has_left(entry)]
        if common := set(kept).intersection(*(offered(board, entry, now) for entry in present)):
            _appoint(progress, board, min(common), now)
            return
        models.Pairing.objects.filter(pk=board.id).update(offers=board.offers)
        if new := set(kept) - before:
            others = [entry for entry in present if entry != own]
            _tell(progress, board, others, f"offer:{own.pk}:{now}", f"{own.name} can play at", min(new))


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
        raise Refusal("not_in_play", "This fixture has been opened or decided already.")
    deadline = progress.tournament.deadline
    for time in times:
        if time <= now - STILL_NOW:
            raise Refusal("bad_request", "That time has passed.")
        if time >= (deadline or now + FURTHEST):
            limit = "after the season's deadline" if deadline else "more than a year away"
            raise Refusal("bad_request", f"That time is {limit}.")


def _appoint(progress: Progress, board: Board, at: datetime, now: datetime) -> None:
    board.offers, board.starts_at = {}, max(at, now)
    models.Pairing.objects.filter(pk=board.id).update(offers={}, starts_at=board.starts_at)
    if at <= now:
        _open(progress, board)
    else:
        _tell(progress, board, board.entries, f"agreed:{now}", f"{board.title} is agreed for", at)


def open_due(progress: Progress, now: datetime) -> datetime | None:
    """Returns when the next is due."""
    later = []
    for board in progress.pending:
        if board.starts_at and is_arrangeable(progress, board):
            if board.starts_at > now:
                later.append(board.starts_at)
                continue
            # After an outage, the time for sitting down runs from when that became possible.
            if now - board.starts_at > timedelta(minutes=1):
                models.Pairing.objects.filter(pk=board.id).update(starts_at=now)
            _open(progress, board)
    return min(later, default=None)


def _open(progress: Progress, board: Board) -> None:
    legs.make(progress, board)
    _tell(
        progress, board, board.entries, f"open:{board.starts_at}", f"{board.title} is open. Take your seat."
    )


def claimable_at(progress: Progress, board: Board) -> datetime | None:
    return board.starts_at and board.starts_at + legs.grace(progress, board)


def own_waiting_leg(board: Board, user_id: int | None) -> tuple[Leg, Seat] | None:
    waiting = {leg.match_id: leg for leg in board.legs if leg.status == "waiting"}
    seats = Seat.objects.filter(match__in=waiting, user=user_id or 0)
    return min(
        ((waiting[seat.match_id], seat) for seat in seats), key=lambda one: one[0].number, default=None
    )


def claim(user: User, pairing_id: int) -> None:
    """By a player who has sat down, against those who have not."""
    with deciding.at_board(None, pairing_id) as (progress, board):
        due, own = claimable_at(progress, board), own_waiting_leg(board, user.pk)
        if not own or not due or is_under_way(progress, board):
            raise Refusal("not_in_play", "No game of yours in this fixture is waiting for its players.")
        leg, seat = own
        absent = legs.absent(leg)
        if set(absent).intersection(progress.game.team(seat.number)):
            raise Refusal("not_allowed", "Your own side must sit down first.")
        if (left := due - timezone.now()) > timedelta():
            raise Refusal("not_allowed", f"Give them {-(-left // timedelta(minutes=1))} min more.")
        if not absent:
            raise Refusal("not_in_play", "Everyone has sat down.")
        missing = forfeit_the_absent(progress, board, leg)
        names = " and ".join(entry.name for entry in missing)
        where = f" on board {leg.number + 1}" * progress.tournament.has_teams
        deciding.record(user, progress, board, "no_show", f"a no-show of {names}{where} is claimed")
        text = f"{board.title}: a no-show of {names}{where} is claimed. The organiser can overturn that."
        _tell(progress, board, missing, f"claim:{leg.match_id}", text)


def forfeit_the_absent(progress: Progress, board: Board, leg: Leg) -> list[Entry]:
    """Between two, they lose the legs after this one too."""
    seats, seated = legs.absent(leg), board.seating(leg.number)
    missing = [entry for side, entry in enumerate(seated) if set(seats) & set(progress.seats_of(side))]
    legs.rule_absent(leg, seats)
    if len(seated) == 2 and not progress.tournament.has_teams:
        for later in (one for one in board.open_legs if one != leg):
            sides = (board.seating(later.number).index(entry) for entry in missing)
            legs.rule_absent(later, [progress.seats_of(side)[0] for side in sides])
    return missing


def may_overturn(progress: Progress, board: Board) -> bool:
    return progress.tournament.is_division and not board.ruling and any(leg.is_no_show for leg in board.legs)


def overturn(user: User, pairing_id: int, reason: str) -> None:
    """The games that were lost by a no-show are played after all."""
    with deciding.at_board(user, pairing_id) as (progress, board):
        now, deadline = timezone.now(), progress.tournament.deadline
        if not may_overturn(progress, board):
            raise Refusal("not_in_play", "No game of this fixture stands as lost by a no-show.")
        if deadline and deadline <= now:
            raise Refusal("not_in_play", "The season is over. Correct the result instead.")
        if gone := next(filter(progress.has_left, board.entries), None):
            raise Refusal("not_in_play", f"{gone.name} is {gone.status}. Bring them back first.")
        models.Leg.objects.filter(match__in=[leg.match_id for leg in board.legs if leg.is_no_show]).delete()
        models.Pairing.objects.filter(pk=board.id).update(starts_at=None, offers={})
        board.legs = [leg for leg in board.legs if not leg.is_no_show]
        if not progress.is_by_appointment(board):
            legs.make(progress, board)
        deciding.record(user, progress, board, "overturn", "the no-show is overturned", reason)
        text = f"{board.title}: the no-show is overturned, so it is still to be played."
        _tell(progress, board, board.entries, f"overturn:{now}", text)


def _tell(
    progress: Progress, board: Board, whom: Sequence[Entry], key: str, text: str, at: datetime | None = None
) -> None:
    users = {user for entry in whom for user in progress.lineup(board, entry) or entry.users}
    users.update(entry.user_id for entry in whom if entry.user_id)
    text, path = f"{progress.tournament.name}: {text}", legs.path(progress.tournament, board)
    tell(users, "fixture", f"pairing:{board.id}:{key}", text, path, at)
