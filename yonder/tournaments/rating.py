"""What arbiters' decisions do to ratings and to the records on profiles."""

from records.models import Match
from yonder.ratings import counting, scoring
from yonder.ratings.models import Ruling
from yonder.tournaments.boards import Board
from yonder.tournaments.models import RESULTS, Decision, Tournament
from yonder.tournaments.progress import Progress


def count_ruling(progress: Progress, board: Board, decision: Decision) -> None:
    """A result that an arbiter enters counts as one game, at the time of the decision. Not so a team's."""
    if progress.tournament.has_teams:
        return
    slug, is_played = progress.game_of(board.round).slug, decision.kind == "played"
    teams: list[list[int | None]] = [[*entry.users] or [None] for entry in board.entries]
    replaced = [leg.match_id for leg in board.legs[: decision.legs]]
    if progress.tournament.rated:
        result = counting.result_of(f"{_key(board)}:{decision.pk}", slug, decision.at, teams, decision.ranks)
        result.is_void |= not is_played
        counting.overrule(replaced, result)
    scoring.overrule(_key(board), replaced, slug, teams, decision.ranks if is_played else [])


def lift_ruling(board: Board) -> None:
    """For a forfeit that is overturned. It gave no rating."""
    Ruling.objects.filter(key=_key(board)).delete()


def strike(match_id: str) -> None:
    """Takes a game that was lost by a no-show, and is no part of its event any more, out of the records."""
    scoring.overrule(f"match:{match_id}", [match_id])


def count_all_rulings() -> None:
    Ruling.objects.all().delete()
    for tournament in Tournament.objects.filter(decisions__kind__in=RESULTS).distinct():
        progress = Progress(tournament)
        overturned = dict(tournament.decisions.filter(kind="overturn").values_list("pairing_number", "pk"))
        for decision in tournament.decisions.filter(kind__in=RESULTS):
            # The games that were made after an overturn are not those that an earlier ruling replaced.
            is_lifted = decision.pk < overturned.get(decision.pairing_number, 0)
            if not is_lifted and (board := progress.boards.get(decision.pairing_number or 0)):
                count_ruling(progress, board, decision)
    undone = Match.objects.filter(status="finished", leg=None).exclude(event_path="")
    for match_id in undone.values_list("id", flat=True):
        strike(match_id)


def _key(board: Board) -> str:
    return f"pairing:{board.id}"
