"""Who plays for a team in one fixture."""

from collections.abc import Sequence

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import access, deciding, legs, models, no_shows
from yonder.tournaments.boards import Board
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def names(progress: Progress, board: Board, team: Entry) -> list[str]:
    """By board, and empty where it has nobody."""
    return [progress.usernames[user] if user else "" for user in progress.lineup(board, team)]


def reserves(progress: Progress, board: Board, team: Entry) -> list[int]:
    """Those of its squad who have no board in this fixture, for either team, and are not suspended."""
    fielded = {user for entry in board.entries for user in progress.lineup(board, entry)}
    able = set(User.objects.filter(pk__in=team.squad, is_active=True).values_list("pk", flat=True))
    return [user for user in team.squad if user in able - fielded]


def substitute(user: User, pairing_id: int, number: int, name: str, seen: Sequence[str] | None) -> None:
    """Boards count from 1. `seen` is the team's players as the caller last saw them."""
    with deciding.at_board(None, pairing_id) as (progress, board):
        tournament, (player,) = progress.tournament, members_named([name])
        if not (team := next((entry for entry in board.entries if player.pk in entry.squad), None)):
            raise Refusal("bad_request", f"player: {player.username} is in no team of this fixture.")
        if user.pk != team.user_id and not access.arbitrates(user, tournament):
            raise Refusal("forbidden", f"Only the captain of {team.name} can change its players.")
        if number > tournament.legs:
            raise Refusal("bad_request", f"board: There are {tournament.legs}.")
        if board.result:
            raise Refusal("not_in_play", "This fixture is decided.")
        if progress.lineup(board, team)[number - 1] == player.pk:
            return
        if player.pk not in reserves(progress, board, team):
            raise Refusal("bad_request", f"player: {player.username} has a board in this fixture already.")
        if seen is not None and list(seen) != names(progress, board, team):
            raise Refusal("stale", f"The boards of {team.name} have changed meanwhile. Look at them again.")
        if leg := board.leg(number - 1):
            if leg.outcome:
                raise Refusal("not_in_play", f"The game on board {number} is over.")
            if not legs.hold_if_unmoved(leg, seat := board.seating(leg.number).index(team)):
                raise Refusal("not_in_play", f"The player on board {number} has moved already.")
            if no_shows.would_put_off_claim(progress, board, leg, seat, player.pk):
                busy = f"{player.username} is in another game, or has just been"
                raise Refusal("not_allowed", f"{busy}, and board {number}'s opponent is waiting.")
        _give_board(user, progress, board, team, number - 1, player.pk)


def follow_squad(by: User | None, progress: Progress, team: Entry, is_reordered: bool) -> None:
    """Whoever has left gives up each board on which they have not moved. A new order undoes substitutions."""
    for board in (one for one in progress.pending if team in one.entries):
        if is_reordered and (chosen := board.lineups.get(str(team.pk))):
            _store(board, team, [user if board.leg(n) else None for n, user in enumerate(chosen)])
        for leg in board.open_legs:
            has_left = progress.lineup(board, team)[leg.number] not in team.squad
            if has_left and legs.hold_if_unmoved(leg, seat := board.seating(leg.number).index(team)):
                free = (
                    reserve
                    for reserve in reserves(progress, board, team)
                    if not no_shows.would_put_off_claim(progress, board, leg, seat, reserve)
                )
                _give_board(by, progress, board, team, leg.number, next(free, None))


def _store(board: Board, team: Entry, lineup: list[int | None]) -> None:
    board.lineups[str(team.pk)] = lineup
    models.Pairing.objects.filter(pk=board.id).update(lineups=board.lineups)


def _give_board(
    by: User | None, progress: Progress, board: Board, team: Entry, index: int, player: int | None
) -> None:
    concerned = {progress.lineup(board, entry)[index] for entry in board.entries}
    concerned |= {player, *(entry.user_id for entry in board.entries)}
    lineup = progress.lineup(board, team)
    lineup[index] = player
    _store(board, team, lineup)
    if leg := board.leg(index):
        legs.change_player(progress, board, leg, board.seating(index).index(team), player)
    if player:
        change = f"{progress.usernames[player]} takes board {index + 1} for {team.name}"
    else:
        change = f"{team.name} has nobody for board {index + 1}, and forfeits it"
    deciding.record(by, progress, board, "substitute", change)
    tell(
        filter(None, concerned - {by and by.pk} | {player}),
        "pairing",
        f"pairing:{board.id}:board:{index + 1}:{timezone.now()}",
        f"{progress.tournament.name}: in {board.title}, {change}.",
        legs.path(progress.tournament, board),
    )
