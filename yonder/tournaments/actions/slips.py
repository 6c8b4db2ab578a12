"""Results over the board that do not count yet: those that players report, and provisional ones."""

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import marks, slips
from yonder.tournaments.actions import entries, results
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import Pairing
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.web import limits


def _check_is_open(progress: Progress, pairing: PairingState) -> None:
    if not marks.takes_mark(progress, pairing):
        raise Refusal("not_allowed", "That is only for one game between two.")
    if pairing.result:
        raise Refusal("not_in_play", "It is {verdict} already.", verdict=str(pairing.verdict(pairing.result)))


def report(code: str, mark: str) -> None:
    """It can be changed until an arbiter enters the result."""
    limits.SLIPS.hit(pairing_id := slips.pairing_id_of(code))
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        if not progress.tournament.players_report or not pairing.is_over_the_board:
            raise Refusal("not_allowed", "In this event, give your result to an arbiter.")
        _check_is_open(progress, pairing)
        Pairing.objects.filter(pk=pairing_id).update(reported=mark)


def assume(user: User, pairing_id: int, mark: str) -> None:
    """So that the next round can be paired while a game goes on. An empty mark takes it back."""
    with results.at_pairing(user, pairing_id) as (progress, pairing):
        if not progress.format.has_free_boards or progress.tournament.is_managed:
            raise Refusal("not_allowed", "This event cannot be paired on with a provisional result.")
        _check_is_open(progress, pairing)
        if mark != pairing.provisional:
            Pairing.objects.filter(pk=pairing_id).update(provisional=mark)
            entries.drop_preview(progress)
            what = (
                Trail.PROVISIONAL(verdict=pairing.verdict(marks.MARKS[mark]))
                if mark
                else Trail.NOT_PROVISIONAL()
            )
            results.record_at(user, Meeting(progress, pairing), "provisional", what)
