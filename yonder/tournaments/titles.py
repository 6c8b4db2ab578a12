"""No title and no promotion without a point won in play."""

from collections.abc import Iterable

from django.db.models import QuerySet

from games import CHANCE, REFEREE
from records.models import Event
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def champions(progress: Progress) -> list[Entry]:
    """Of a finished event."""
    first = (progress.by_number[row.player.number] for row in progress.standings() if row.rank == 1)
    eligible = scorers(progress)
    return [entry for entry in first if entry.status != "disqualified" and entry in eligible]


def scorers(progress: Progress) -> set[Entry]:
    """Those who have won a point, or part of one, in play. An arbiter's word or a history's counts too."""
    if not any(cell.kind == "played" for one in progress.players.values() for cell in one.cells):
        return set()
    played = _played_matches(progress)
    by_arbiter = progress.tournament.decisions.filter(
        kind__in=("played", "adjudicate"), by__isnull=False, board=None
    )
    vouched = set(by_arbiter.values_list("pairing_number", flat=True))
    found = set()
    for pairing in progress.published:
        counted = [
            leg for leg in pairing.legs if leg.match_id in played and leg.number not in pairing.board_rulings
        ]
        scores = progress.scores(pairing, counted)
        for entry, cell, score in zip(pairing.entries, progress.cells(pairing), scores, strict=True):
            if (
                cell.kind == "played"
                and (cell.points or any(cell.games or ()))
                and (score or pairing.id in vouched or pairing.past or _won_by_ruling(pairing, entry))
            ):
                found.add(entry)
    return found


def _won_by_ruling(pairing: PairingState, team: Entry) -> bool:
    place = pairing.entries.index(team)
    return any(one.kind == "played" and one.scores[place] for one in pairing.board_rulings.values())


def _played_matches(progress: Progress) -> set[str]:
    """Not no-shows, nor games that a deadline settled before anyone had moved."""
    ended = [
        leg for pairing in progress.published for leg in pairing.legs if leg.outcome and not leg.is_no_show
    ]
    settled = {leg.match_id for leg in ended if leg.outcome and leg.outcome["reason"] == "adjudication"}
    begun = set(events_of_people(settled).filter(kind="move").values_list("match", flat=True).distinct())
    return {leg.match_id for leg in ended} - (settled - begun)


def events_of_people(match_ids: Iterable[str]) -> QuerySet[Event]:
    return Event.objects.filter(match__in=match_ids).exclude(actor=CHANCE).exclude(actor=REFEREE)
