"""Claiming that a fixture's opponent has not come, and overturning that."""

from datetime import datetime, timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from records.models import Event, Seat
from yonder.accounts.models import User
from yonder.tournaments import clashes, deciding, legs, rating
from yonder.tournaments.appointments import forget_time, has_tried, tell_of, unstarted
from yonder.tournaments.boards import Board, Leg
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def own_seat(progress: Progress, board: Board, user_id: int | None) -> tuple[Leg, Seat] | None:
    """In the first of the user's games that wait for their players."""
    waiting = {leg.match_id: leg for leg in unstarted(progress, board) if progress.is_by_appointment(board)}
    seats = Seat.objects.filter(match__in=waiting, user=user_id or 0)
    return min(
        ((waiting[seat.match_id], seat) for seat in seats), key=lambda one: one[0].number, default=None
    )


def claimable_at(progress: Progress, board: Board, seat: Seat) -> datetime | None:
    """The wait begins when the claimant sits down, and again when an opponent's other game ends."""
    joining = Event.objects.filter(match=seat.match_id, kind="join", actor=seat.number).first()
    if not joining:
        return None
    return (busy_until(seat.match_id, joining.at) or joining.at) + legs.grace(progress, board)


def would_put_off_claim(progress: Progress, board: Board, leg: Leg, seat: int, user_id: int) -> bool:
    """Whether a substitute's other game would make the seat's waiting opponent wait longer."""
    opponent = Seat.objects.filter(match=leg.match_id).exclude(number=seat).get()
    if leg.status != "waiting" or not (due := claimable_at(progress, board, opponent)):
        return False
    since = max(due, timezone.now()) - legs.grace(progress, board)
    return bool(clashes.at_another_board([user_id], leg.match_id, since))


def busy_until(match_id: str, since: datetime) -> datetime | None:
    """The last moment at which someone who has not sat down here was at another board."""
    away = Seat.objects.filter(match=match_id, joined=False).values_list("number", flat=True)
    return clashes.busy_until(match_id, list(away), since)


def is_kept_elsewhere(leg: Leg) -> bool:
    return bool(busy_until(leg.match_id, timezone.now()))


def claim(user: User, pairing_id: int) -> None:
    """By a player who has sat down, against those who have not."""
    with deciding.at_board(None, pairing_id) as (progress, board):
        if not (own := own_seat(progress, board, user.pk)):
            if not any(user.pk in entry.users for entry in board.entries):
                raise Refusal("no_seat", "Only this fixture's players can claim a no-show.")
            raise Refusal("not_in_play", "No game of yours in this fixture is waiting for its players.")
        leg, seat = own
        absent, due = legs.absent(leg), claimable_at(progress, board, seat)
        if not due or set(absent).intersection(progress.game.team(seat.number)):
            raise Refusal("not_allowed", "Your own side must sit down first.")
        if is_kept_elsewhere(leg):
            raise Refusal("not_allowed", "Your opponent is in another game. The wait begins when it ends.")
        if (left := due - timezone.now()) > timedelta():
            raise Refusal("not_allowed", f"Give them {-(-left // timedelta(minutes=1))} min more.")
        if not absent:
            raise Refusal("not_in_play", "Everyone has sat down.")
        missing = forfeit_the_absent(progress, board, leg)
        names = " and ".join(entry.name for entry in missing)
        where = f" on board {leg.number + 1}" * progress.tournament.has_teams
        deciding.record(user, progress, board, "no_show", f"a no-show of {names}{where} is claimed")
        text = f"{board.title}: a no-show of {names}{where} is claimed. The organiser can overturn that."
        tell_of(progress, board, missing, f"claim:{leg.match_id}", text)


def forfeit_the_absent(progress: Progress, board: Board, leg: Leg) -> list[Entry]:
    """Between two, they lose the legs after this one too."""
    present = legs.seated(progress, board, leg)
    missing = [entry for entry in board.entries if entry not in present]
    legs.rule_absent(leg, legs.absent(leg))
    if len(board.entries) == 2 and not progress.tournament.has_teams:
        for later in (one for one in board.open_legs if one != leg):
            sides = (board.seating(later.number).index(entry) for entry in missing)
            legs.rule_absent(later, [progress.seats_of(side)[0] for side in sides])
    return missing


def may_overturn(progress: Progress, board: Board) -> bool:
    """A forfeit that was ruled can be, too, if no game of the fixture was played."""
    if not progress.tournament.is_division:
        return False
    if board.ruling:
        is_unplayed = not any(leg.outcome and not leg.is_no_show for leg in board.legs)
        return board.ruling.result.kind == "forfeit" and is_unplayed
    return any(leg.is_no_show for leg in board.legs)


def overturn(user: User, pairing_id: int, reason: str, seen: str | None) -> None:
    """The games that were lost by a no-show are played after all."""
    with deciding.at_board(user, pairing_id, seen) as (progress, board):
        now, deadline = timezone.now(), progress.tournament.deadline
        if not may_overturn(progress, board):
            raise Refusal("not_in_play", "No game of this fixture stands as lost by a no-show.")
        if deadline and deadline <= now:
            raise Refusal("not_in_play", "The season is over. Correct the result instead.")
        if gone := next(filter(progress.has_left, board.entries), None):
            raise Refusal("not_in_play", f"{gone.name} is {gone.status}. Bring them back first.")
        for leg in [leg for leg in board.legs if leg.is_no_show or leg.status == "aborted"]:
            if legs.unmake(board, leg).outcome:
                rating.strike(leg.match_id)
        rating.lift_ruling(board)
        tried = [entry for entry in board.entries if has_tried(board, entry)]
        board.offers = {}
        forget_time(board, tried)
        if not progress.is_by_appointment(board):
            legs.make(progress, board)
        deciding.record(user, progress, board, "overturn", "the no-show is overturned", reason)
        text = f"{board.title}: the no-show is overturned, so it is still to be played."
        tell_of(progress, board, board.entries, f"overturn:{now}", text)
