"""Claiming that a fixture's opponent has not come, and overturning that."""

from datetime import timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import fixtures
from yonder.tournaments.actions import legs, ratings, results
from yonder.tournaments.actions.appointments import forget_time, tell_of
from yonder.tournaments.fixtures import claimable_at, has_tried, is_kept_elsewhere, may_overturn, own_seat
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.phrases import TournamentNews, Trail
from yonder.tournaments.progress import Progress


def claim(user: User, pairing_id: int) -> None:
    """By a player who has sat down, against those who have not."""
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        if not (own := own_seat(progress, pairing, user.pk)):
            if user.pk not in pairing.users:
                raise Refusal("no_seat", "Only this fixture's players can claim a no-show.")
            raise Refusal("not_in_play", "No game of yours in this fixture is waiting for its players.")
        leg, seat = own
        absent, due = fixtures.absent(leg), claimable_at(progress, pairing, seat)
        if not due or set(absent).intersection(progress.game.team(seat.number)):
            raise Refusal("not_allowed", "Your own side must sit down first.")
        if is_kept_elsewhere(leg):
            raise Refusal("not_allowed", "Your opponent is in another game. The wait begins when it ends.")
        if (left := due - timezone.now()) > timedelta():
            raise Refusal(
                "not_allowed", "Give them {number} min more.", number=-(-left // timedelta(minutes=1))
            )
        if not absent:
            raise Refusal("not_in_play", "Everyone has sat down.")
        missing = forfeit_the_absent(progress, pairing, leg)
        claimed = Trail.NO_SHOW(who=missing)
        if progress.tournament.has_teams:
            claimed = Trail.NO_SHOW_ON_BOARD(who=missing, board=leg.number + 1)
        results.record_at(user, progress, pairing, "no_show", claimed)
        text = TournamentNews.NO_SHOW(pairing=pairing, claim=claimed)
        tell_of(progress, pairing, missing, f"claim:{leg.match_id}", text)


def forfeit_the_absent(progress: Progress, pairing: PairingState, leg: LegState) -> list[Entry]:
    """Between two, they lose the legs after this one too."""
    present = fixtures.seated(progress, pairing, leg)
    missing = [entry for entry in pairing.entries if entry not in present]
    legs.rule_absent(leg, fixtures.absent(leg))
    if len(pairing.entries) == 2 and not progress.tournament.has_teams:
        for later in (one for one in pairing.open_legs if one != leg):
            sides = (pairing.seating(later.number).index(entry) for entry in missing)
            legs.rule_absent(later, [progress.seats_of(side)[0] for side in sides])
    return missing


def overturn(user: User, pairing_id: int, reason: str, seen: str | None) -> None:
    """The games that were lost by a no-show are played after all."""
    with results.at_pairing(user, pairing_id, seen) as (progress, pairing):
        now, deadline = timezone.now(), progress.tournament.deadline
        if not may_overturn(progress, pairing):
            raise Refusal("not_in_play", "No game of this fixture stands as lost by a no-show.")
        if deadline and deadline <= now:
            raise Refusal("not_in_play", "The season is over. Correct the result instead.")
        if gone := next(filter(progress.has_left, pairing.entries), None):
            raise Refusal(
                "not_in_play",
                "{gone} is {status}. Bring them back first.",
                gone=gone.name,
                status=gone.status,
            )
        for leg in [leg for leg in pairing.legs if leg.is_no_show or leg.status == "aborted"]:
            if legs.unmake(pairing, leg).outcome:
                ratings.strike(leg.match_id)
        ratings.lift_ruling(pairing)
        tried = [entry for entry in pairing.entries if has_tried(pairing, entry)]
        pairing.offers = {}
        forget_time(pairing, tried)
        if not progress.is_by_appointment(pairing):
            legs.make(progress, pairing)
        results.record_at(user, progress, pairing, "overturn", Trail.OVERTURNED(), reason)
        text = TournamentNews.OVERTURNED(pairing=pairing)
        tell_of(progress, pairing, pairing.entries, f"overturn:{now}", text)
