"""What in an event stands in the way of putting one of its games back."""

from datetime import datetime

from records.match.refusal import Refusal
from records.match.state import MatchState
from records.table import Table
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.progress import Progress


def meeting_of(progress: Progress, pairing: PairingState, leg: LegState) -> Meeting:
    return Meeting(progress, pairing, leg.number if progress.tournament.has_teams else None)


def is_ruled(meeting: Meeting, leg: LegState) -> bool:
    """Whether a result that was entered stands in for the game."""
    pairing = meeting.pairing
    if meeting.board is not None:
        return bool(pairing.ruling) or meeting.board in pairing.board_rulings
    return bool(pairing.ruling and leg in pairing.legs[: pairing.ruling.legs])


def replays_after(meeting: Meeting, leg: LegState) -> list[LegState]:
    """The later games that were only made because the pairing was undecided."""
    return [one for one in meeting.legs if one.number > max(leg.number, meeting.tournament.legs - 1)]


def last_move(match: MatchState) -> tuple[str, int] | None:
    """The side that moved last, and how many moves it has made, as a scoresheet numbers them."""
    actors = (one.move.actor for one in match.position.backwards() if one.move)
    seats = [actor for actor in actors if isinstance(actor, int)]
    return (match.game.sides[seats[0]], seats.count(seats[0])) if seats else None


def check_event(meeting: Meeting, leg: LegState, table: Table, now: datetime) -> None:
    progress, pairing, tournament = meeting.progress, meeting.pairing, meeting.tournament
    if progress.format.has_bracket and pairing.round < progress.paired:
        raise Refusal(
            "not_in_play",
            "Round {number} was paired from this result. {advice}",
            number=pairing.round + 1,
            advice="It stands." if tournament.is_managed else "Unpair the later rounds first.",
        )
    if gone := next(filter(progress.has_left, pairing.entries), None):
        raise Refusal(
            "not_in_play", "{gone} is {status}. Bring them back first.", gone=gone.name, status=gone.status
        )
    if not all(seat.user_id or seat.bot for seat in table.seats):
        raise Refusal("not_in_play", "A seat of this game has no player, so it cannot go on.")
    # A live fixture that has begun is left to be played after its round's deadline.
    due = tournament.deadline if progress.is_by_appointment(pairing) else meeting.play_by
    if due and due <= now:
        raise Refusal("not_in_play", "The deadline has passed, and would end the game again at once.")
    is_alone = not tournament.has_teams and tournament.legs == 1
    if pairing.ruling and is_ruled(meeting, leg) and not (is_alone and pairing.ruling.legs == 1):
        raise Refusal("not_in_play", "A ruling stands in for several games here. Correct that instead.")
