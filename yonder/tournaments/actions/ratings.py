"""What arbiters' decisions do to ratings and to the records on profiles."""

from collections.abc import Iterable

from games import MissingGame
from records.models import Match
from yonder.ratings.actions import counting, scoring
from yonder.tournaments.models import Decision, ResultKind, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def count_ruling(progress: Progress, pairing: PairingState, decision: Decision) -> None:
    """A result that an arbiter enters counts as one game, at the time of the decision. Not so a team's."""
    if progress.tournament.has_teams:
        return
    game, is_played = progress.game_of(pairing.round), decision.kind == "played"
    teams: list[list[int | None]] = [
        [one.pk for one in entry.players if one.user_id] or [None] for entry in pairing.entries
    ]
    replaced = [leg.match_id for leg in pairing.legs[: decision.legs]]
    if progress.tournament.rated:
        result = counting.result_of(
            f"{_key(pairing)}:{decision.pk}", game.listed_as, decision.at, teams, decision.ranks
        )
        result.is_void |= not is_played
        counting.overrule(replaced, result)
    scoring.overrule(_key(pairing), replaced, game.slug, teams, decision.ranks if is_played else [])


def lift_ruling(pairing: PairingState) -> None:
    """For a forfeit that is overturned. It gave no rating."""
    scoring.lift(_key(pairing))


def strike(match_id: str) -> None:
    """Takes a game that was lost by a no-show, and is no part of its event any more, out of the records."""
    scoring.overrule(f"match:{match_id}", [match_id])


def count_rulings(progress: Progress, pairings: Iterable[PairingState]) -> None:
    """Again, with the players as they are now."""
    decisions, by_id = progress.tournament.decisions, {pairing.id: pairing for pairing in pairings}
    overturned = dict(decisions.filter(kind="overturn").values_list("pairing_number", "pk"))
    for decision in decisions.filter(kind__in=ResultKind.values):
        # The games that were made after an overturn are not those that an earlier ruling replaced.
        is_lifted = decision.pk < overturned.get(decision.pairing_number, 0)
        if not is_lifted and (pairing := by_id.get(decision.pairing_number or 0)):
            count_ruling(progress, pairing, decision)


def count_all_rulings() -> None:
    for tournament in Tournament.objects.filter(decisions__kind__in=ResultKind.values).distinct():
        try:
            progress = Progress(tournament)
        except MissingGame:
            continue
        count_rulings(progress, progress.pairings.values())
    undone = Match.objects.filter(status="finished", leg=None).exclude(event_path="")
    for match_id in undone.values_list("id", flat=True):
        strike(match_id)


def _key(pairing: PairingState) -> str:
    return f"pairing:{pairing.id}"
