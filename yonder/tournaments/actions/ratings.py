"""What arbiters' decisions do to ratings and to the records on profiles."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from games import MissingGame
from records.models import Match
from yonder.ratings.actions import counting, scoring
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import Decision, PastResult, ResultKind, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def count_ruling(progress: Progress, pairing: PairingState, decision: Decision) -> None:
    """A result that an arbiter enters counts as one game, at that time. Not so a whole team's."""
    board, key = decision.board, _key(pairing.id, decision.board)
    if progress.tournament.has_teams and board is None:
        return
    scoring.drop_imported(past_keys(pairing.past))
    game, is_played = progress.game_of(pairing.round), decision.kind == "played"
    meeting = Meeting(progress, pairing, board)
    teams: list[list[int | None]] = [
        [one.pk for one in meeting.players(entry) if one.user_id] or [None] for entry in pairing.entries
    ]
    replaced = [leg.match_id for leg in (pairing.legs[: decision.legs] if board is None else meeting.legs)]
    if progress.tournament.rated:
        result = counting.result_of(
            f"{key}:{decision.pk}", game.listed_as, decision.at, teams, decision.ranks
        )
        result.is_void |= not is_played
        counting.overrule(replaced, result)
    scoring.overrule(key, replaced, game.slug, teams, decision.ranks if is_played else [])


def count_past(progress: Progress, pairings: Iterable[PairingState]) -> list[str]:
    """For the profiles of those who have accounts, and never for ratings. Returns the keys of the games."""
    games = {}
    for pairing in pairings:
        stands = progress.tournament.has_teams or (pairing.ruling and pairing.ruling.is_imported)
        for row in pairing.past if stands else ():
            if row.kind == "played" and all(teams := pairing.players_of(row)):
                for key, share in zip(past_keys([row]), row.shares(0), strict=True):
                    games[key] = teams, [1 + (share == 0), 1 + (share == 1)]
    return scoring.add_imported(progress.game.slug, games)


def past_keys(rows: Iterable[PastResult]) -> list[str]:
    return [f"past:{row.pk}:{number}" for row in rows for number in range(len(row.shares(0)))]


def forget(tournaments: QuerySet[Tournament]) -> None:
    """All that imported tournaments have added to profiles."""
    rows = PastResult.objects.filter(pairing__round__tournament__in=tournaments)
    ruled = Decision.objects.filter(tournament__in=tournaments, kind__in=ResultKind.values)
    scoring.drop_imported(
        [*past_keys(rows), *(_key(pk) for pk in ruled.values_list("pairing_number", flat=True))]
    )


def lift_ruling(pairing: PairingState, board: int | None = None) -> None:
    """For a forfeit that is overturned. It gave no rating."""
    scoring.lift(_key(pairing.id, board))


def take_back_ruling(meeting: Meeting) -> None:
    """For a result that was entered for a game which is now played on."""
    pairing = meeting.pairing
    counting.lift(_key(pairing.id, meeting.board), meeting.progress.game_of(pairing.round).slug)
    lift_ruling(pairing, meeting.board)


def strike(match_id: str) -> None:
    """Takes a game that was lost by a no-show, and is no part of its event any more, out of the records."""
    scoring.overrule(f"match:{match_id}", [match_id])


def count_rulings(progress: Progress, pairings: Iterable[PairingState]) -> None:
    """Again, with the players as they are now."""
    decisions, by_id = progress.tournament.decisions, {pairing.id: pairing for pairing in pairings}
    count_past(progress, by_id.values())
    overturned = {(one.pairing_number, one.board): one.pk for one in decisions.filter(kind="overturn")}
    for decision in decisions.filter(kind__in=ResultKind.values):
        # The games that were made after an overturn are not those that an earlier ruling replaced.
        is_lifted = decision.pk < overturned.get((decision.pairing_number, decision.board), 0)
        if not is_lifted and (pairing := by_id.get(decision.pairing_number or 0)):
            count_ruling(progress, pairing, decision)


def count_all_rulings() -> None:
    ruled = Q(decisions__kind__in=ResultKind.values) | Q(is_imported=True)
    for tournament in Tournament.objects.filter(ruled).distinct():
        try:
            progress = Progress(tournament)
        except MissingGame:
            continue
        count_rulings(progress, progress.pairings.values())
    undone = Match.objects.filter(status="finished", leg=None).exclude(event_path="")
    for match_id in undone.values_list("id", flat=True):
        strike(match_id)


def _key(pairing_id: int | None, board: int | None = None) -> str:
    return f"pairing:{pairing_id}" + ("" if board is None else f"/{board}")
