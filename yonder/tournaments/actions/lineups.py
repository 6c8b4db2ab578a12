"""Who plays for a team in one fixture."""

from collections.abc import Sequence

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.queries import member_named
from yonder.tournaments import access, fixtures
from yonder.tournaments.actions import legs, results
from yonder.tournaments.actions.base import tell
from yonder.tournaments.fixtures import lineup_names, reserves
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import PAIRING, TournamentNews, Trail
from yonder.tournaments.progress import Progress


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
        if number > tournament.legs:
            raise Refusal("bad_request", "There are {legs}.", field="board", legs=tournament.legs)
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
        if leg := pairing.leg(number - 1):
            if leg.outcome:
                raise Refusal("not_in_play", "The game on board {number} is over.", number=number)
            if not legs.hold_if_unmoved(leg, seat := pairing.seating(leg.number).index(team)):
                raise Refusal("not_in_play", "The player on board {number} has moved already.", number=number)
            if fixtures.would_put_off_claim(progress, pairing, leg, seat, player):
                raise Refusal(
                    "not_allowed",
                    "{player} is in another game, or has just been, "
                    "and board {number}'s opponent is waiting.",
                    player=player.name,
                    number=number,
                )
        _give_board(user, progress, pairing, team, number - 1, player)
        legs.catch_up(progress, pairing)


def follow_squad(by: User | None, progress: Progress, team: Entry, is_reordered: bool) -> None:
    """Whoever has left gives up each board on which they have not moved. A new order undoes substitutions."""
    for pairing in (one for one in progress.pending if team in one.entries):
        if is_reordered and (chosen := pairing.lineups.get(team.pk)):
            legs.store_lineups(
                pairing, {team.pk: [one if pairing.leg(n) else None for n, one in enumerate(chosen)]}
            )
        for leg in pairing.open_legs:
            has_left = progress.lineup(pairing, team)[leg.number] not in team.players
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
    if leg := pairing.leg(index):
        legs.change_player(progress, pairing, leg, pairing.seating(index).index(team), user_id)
    where = {"team": team, "board": index + 1}
    change = Trail.SUBSTITUTE(who=player, **where) if player else Trail.NO_SUBSTITUTE(**where)
    results.record_at(by, progress, pairing, "substitute", change)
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
