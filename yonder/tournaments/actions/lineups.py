"""Who plays for a team in one fixture."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.queries import member_named
from yonder.tournaments import access, fixtures
from yonder.tournaments.actions import appointments, legs, results
from yonder.tournaments.actions.base import tell
from yonder.tournaments.fixtures import lineup_names, reserves
from yonder.tournaments.meetings import Meeting, meetings_of, on_board
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import PAIRING, TournamentNews, Trail
from yonder.tournaments.progress import Progress

LEAST_NOTICE = timedelta(hours=24)


def substitute(user: User, pairing_id: int, number: int, name: str, seen: Sequence[str] | None) -> None:
    """Boards count from 1. `seen` is the team's players as the caller last saw them."""
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        tournament, player = progress.tournament, member_named(name).player
        if not (team := next((entry for entry in pairing.entries if player in entry.players), None)):
            raise Refusal(
                "bad_request", "{player} is in no team of this fixture.", field="player", player=player.name
            )
        if user.pk != team.captain_user and not access.arbitrates(user, tournament):
            raise Refusal("forbidden", "Only the captain of {team} can change its players.", team=team.name)
        [meeting] = on_board(progress, pairing, number)
        if pairing.result:
            raise Refusal("not_in_play", "This fixture is decided.")
        if progress.lineup(pairing, team)[number - 1] == player:
            return
        if player not in reserves(progress, pairing, team):
            raise Refusal(
                "bad_request",
                "{player} has a board in this fixture already.",
                field="player",
                player=player.name,
            )
        if seen is not None and list(seen) != lineup_names(progress, pairing, team):
            raise Refusal(
                "stale", "The boards of {team} have changed meanwhile. Look at them again.", team=team.name
            )
        check_may_change(meeting, team, player)
        _give_board(user, progress, pairing, team, number - 1, player)
        legs.catch_up(progress, pairing)


def check_may_change(meeting: Meeting, team: Entry, player: Player) -> None:
    """If it may, no move can be made on the board until the transaction ends."""
    number = (meeting.board or 0) + 1
    if not meeting.is_open:
        raise Refusal("not_in_play", "The game on board {number} is over.", number=number)
    for leg in meeting.legs:
        if not legs.hold_if_unmoved(leg, seat := meeting.pairing.seating(leg.number).index(team)):
            raise Refusal("not_in_play", "The player on board {number} has moved already.", number=number)
        if fixtures.would_put_off_claim(meeting.progress, meeting.pairing, leg, seat, player):
            raise Refusal(
                "not_allowed",
                "{player} is in another game, or has just been, and board {number}'s opponent is waiting.",
                player=player.name,
                number=number,
            )


def stand_in(user: User, meeting: Meeting, team: Entry) -> None:
    """One of the team's reserves, or an alternate of its league, takes a board that they were offered."""
    check_may_change(meeting, team, user.player)
    if user.player not in team.players:
        meeting.pairing.guests.append(user.player)
    _give_board(user, meeting.progress, meeting.pairing, team, meeting.board or 0, user.player)
    legs.catch_up(meeting.progress, meeting.pairing)


def set_excused(meeting: Meeting, teams: Collection[Entry]) -> None:
    """Nobody is held to a time, or to making contact, with a player who is known to be away."""
    plan = meeting.plan
    away = [team for team in teams if team.pk not in plan.excused]
    if not teams:
        _give_time_for_contact(meeting)
        _give_time_for_play(meeting)
    for team in away:
        plan.offers.pop(str(team.pk), None)
    plan.excused = sorted(team.pk for team in teams)
    plan.save()
    if away and plan.starts_at and meeting.unmade:
        told = TournamentNews.TIME_FREED(pairing=meeting)
        appointments.tell_of(meeting, meeting.entries, f"freed:{timezone.now()}", told)
        appointments.forget_time(meeting, [team for team in meeting.entries if team not in teams])


def _give_time_for_contact(meeting: Meeting) -> None:
    if hours := meeting.tournament.contact_hours:
        meeting.plan.contact_by, meeting.plan.is_checked = timezone.now() + timedelta(hours=hours), False


def _give_time_for_play(meeting: Meeting) -> None:
    """Or a player who turns up at the last minute would leave the opponent no time to answer."""
    if due := meeting.progress.rounds[meeting.pairing.round - 1].play_by:
        least = min(timezone.now(), due) + LEAST_NOTICE
        meeting.plan.play_by = max(least, meeting.plan.play_by or due)


def _start_afresh(meeting: Meeting, team: Entry) -> None:
    """A new player is not bound by the offers of the last. A time that has been agreed stands."""
    plan = meeting.plan
    plan.offers.pop(str(team.pk), None)
    if plan.excused:
        _give_time_for_play(meeting)
    for name in "tried", "heard", "excused":
        setattr(plan, name, [pk for pk in getattr(plan, name) if pk != team.pk])
    _give_time_for_contact(meeting)
    plan.save()


def follow_squad(by: User | None, progress: Progress, team: Entry, is_reordered: bool) -> None:
    """Whoever has left gives up each board on which they have not moved. A new order undoes substitutions."""
    for pairing in (one for one in progress.pending if team in one.entries):
        if is_reordered and (chosen := pairing.lineups.get(team.pk)):
            # A board stays with a player who has begun to arrange it.
            kept = {one.board for one in meetings_of(progress, pairing) if one.has_made_contact(team)}
            kept |= pairing.begun_boards
            own = [one if n in kept or one in pairing.guests else None for n, one in enumerate(chosen)]
            legs.store_lineups(pairing, {team.pk: own})
        for board, was in enumerate(pairing.lineups.get(team.pk, ())):
            is_arranged = board in pairing.appointments and board not in pairing.begun_boards
            if is_arranged and was and was != (now := progress.lineup(pairing, team)[board]):
                _give_board(by, progress, pairing, team, board, now)
        for leg in pairing.open_legs:
            has_left = progress.lineup(pairing, team)[leg.number] not in (*team.players, *pairing.guests)
            if has_left and legs.hold_if_unmoved(leg, seat := pairing.seating(leg.number).index(team)):
                free = (
                    reserve
                    for reserve in reserves(progress, pairing, team)
                    if not fixtures.would_put_off_claim(progress, pairing, leg, seat, reserve)
                )
                _give_board(by, progress, pairing, team, leg.number, next(free, None))
        legs.catch_up(progress, pairing)


def _give_board(
    by: User | None, progress: Progress, pairing: PairingState, team: Entry, index: int, player: Player | None
) -> None:
    before = [progress.lineup(pairing, entry)[index] for entry in pairing.entries]
    concerned = {one.user_id for one in (*before, *(entry.captain for entry in pairing.entries)) if one}
    lineup, user_id = progress.lineup(pairing, team), player.user_id if player else None
    lineup[index] = player
    legs.store_lineups(pairing, {team.pk: lineup})
    _start_afresh(Meeting(progress, pairing, index), team)
    if leg := pairing.leg(index):
        legs.change_player(progress, pairing, leg, pairing.seating(index).index(team), user_id)
    where = {"team": team, "board": index + 1}
    change = Trail.SUBSTITUTE(who=player, **where) if player else Trail.NO_SUBSTITUTE(**where)
    results.record_at(by, Meeting(progress, pairing), "substitute", change)
    tournament, key = progress.tournament, f"pairing:{pairing.id}:board:{index + 1}:{timezone.now()}"
    told = TournamentNews.NEW_LINEUP(pairing=pairing, change=change)
    tell(
        tournament,
        concerned - {by and by.pk} | {user_id},
        PAIRING,
        key,
        told,
        fixtures.fixture_path(tournament, pairing),
    )
