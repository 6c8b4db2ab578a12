"""Claiming that a fixture's opponent has not come, and overturning that."""

from datetime import datetime, timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import fixtures
from yonder.tournaments.actions import legs, ratings, results
from yonder.tournaments.actions.appointments import forget_time, tell_of
from yonder.tournaments.fixtures import claimable_at, is_kept_elsewhere, may_overturn, own_seat
from yonder.tournaments.meetings import Meeting, on_board
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.phrases import TournamentNews, Trail
from yonder.tournaments.progress import Progress

USUAL_HOURS = 48  # for an overturned game, if only its round was given a deadline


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
        claimed, meeting = Trail.NO_SHOW(who=missing), Meeting(progress, pairing)
        if progress.tournament.has_teams:
            claimed = Trail.NO_SHOW_ON_BOARD(who=missing, board=leg.number + 1)
        results.record_at(user, meeting, "no_show", claimed)
        if progress.tournament.has_teams:
            meeting = Meeting(progress, pairing, leg.number)
        text = TournamentNews.NO_SHOW(pairing=pairing, claim=claimed)
        tell_of(meeting, missing, f"claim:{leg.match_id}", text, with_captains=True)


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


def overturn(user: User, pairing_id: int, reason: str, seen: str | None, board: int | None = None) -> None:
    """The games that were lost by a forfeit are played after all: on one board, or on all."""
    with results.at_pairing(user, pairing_id, seen) as (progress, pairing):
        now, deadline = timezone.now(), progress.tournament.deadline
        if pairing.ruling and board:
            raise Refusal("not_in_play", "This fixture has a ruling as a whole. Overturn that instead.")
        if not (meetings := list(filter(may_overturn, on_board(progress, pairing, board)))):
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
        for meeting in meetings:
            _reopen(meeting, now)
            results.record_at(user, meeting, "overturn", Trail.OVERTURNED(), reason)
            told = TournamentNews.OVERTURNED(pairing=meeting)
            tell_of(meeting, meeting.entries, f"overturn:{now}", told, with_captains=True)


def _reopen(meeting: Meeting, now: datetime) -> None:
    pairing, plan = meeting.pairing, meeting.plan
    for leg in [leg for leg in meeting.legs if leg.is_no_show or leg.status == "aborted"]:
        if legs.unmake(pairing, leg).outcome:
            ratings.strike(leg.match_id)
    ratings.lift_ruling(pairing, meeting.board)
    pairing.overturn(meeting.board)
    tried = list(filter(meeting.has_tried, meeting.entries))
    plan.offers, plan.silent, plan.is_checked = {}, [], True
    plan.play_by = now + timedelta(hours=meeting.tournament.play_hours or USUAL_HOURS)
    forget_time(meeting, tried)
    if not meeting.progress.is_by_appointment(pairing):
        legs.make(meeting.progress, pairing, meeting.board)
