"""Who plays for a team in one fixture."""

from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import access, deciding, legs, models


def substitute(user: User, pairing_id: int, number: int, name: str) -> None:
    """Boards count from 1. A game that has been made starts again, unless its player has moved."""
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
        lineup = list(progress.lineup(board, team))
        if lineup[number - 1] == player.pk:
            return
        if any(player.pk in progress.lineup(board, entry) for entry in board.entries):
            raise Refusal("bad_request", f"player: {player.username} has a board in this fixture already.")
        lineup[number - 1] = player.pk
        board.lineups[str(team.pk)] = lineup
        models.Pairing.objects.filter(pk=board.id).update(lineups=board.lineups)
        if leg := next((leg for leg in board.legs if leg.number == number - 1), None):
            if leg not in board.open_legs:
                raise Refusal("not_in_play", f"The game on board {number} is over.")
            if legs.unmake(board, leg).last_move_of(board.seating(leg.number).index(team)):
                raise Refusal("not_in_play", f"The player on board {number} has moved already.")
            legs.add(progress, board, leg.number, starts=not progress.is_by_appointment(board))
        change = f"{player.username} takes board {number} for {team.name}"
        deciding.record(user, progress, board, "substitute", change)
        text = f"{tournament.name}: you take board {number} in {board.title}."
        tell([player.pk], "pairing", f"pairing:{board.id}:board:{number}", text, legs.path(tournament, board))
