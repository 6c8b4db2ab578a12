"""A division's table, kept as a projection so that a league's pages need not replay its divisions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import F
from django.utils import timezone

from games import MissingGame
from yonder.leagues import outcomes
from yonder.leagues.models import Division, Place, Season
from yonder.leagues.outcomes import Tables, is_corrected, tables_of
from yonder.leagues.sides import Sides
from yonder.pairing.crosstable import DRAW
from yonder.tournaments import titles
from yonder.tournaments.actions import managed
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress

FORM = 5


def create(division: Division, sides: Mapping[int, int], progress: Progress) -> None:
    """`sides` has the id of each entry's."""
    Place.objects.bulk_create(
        Place(
            division=division,
            side_id=sides[entry.pk],
            entry=entry,
            rank=rank,
            has_scored=has_scored,
            figures=figures,
        )
        for entry, rank, has_scored, figures in rows_of(progress)
    )


def refresh(standing: Mapping[Division, Progress]) -> None:
    places = {place.entry_id: place for place in Place.objects.filter(division__in=list(standing))}
    changed = []
    for entry, *now in chain.from_iterable(map(rows_of, standing.values())):
        place = places[entry.pk]
        if now != [place.rank, place.has_scored, place.figures]:
            place.rank, place.has_scored, place.figures = now
            changed.append(place)
    _store(changed, "rank", "has_scored", "figures")


def _store(places: Sequence[Place], *fields: str) -> None:
    """For many rows, this is several times quicker than `bulk_update`."""
    Place.objects.bulk_create(places, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def rows_of(progress: Progress) -> Iterator[tuple[Entry, Any, Any, Any]]:
    """Each with its rank, whether it has scored, and its figures. The seeds part what no tie-break does."""
    scorers, own = titles.scorers(progress), defaultdict(list)
    for pairing in progress.published:
        for number in pairing.table:
            own[number].append(pairing)
    for rank, row in enumerate(progress.standings(), start=1):
        entry = progress.by_number[row.player.number]
        figures = {"points": row.player.points} | _figures(progress, entry, own[entry.number])
        yield entry, rank, entry in scorers, figures


def _figures(progress: Progress, entry: Entry, own: Sequence[PairingState]) -> dict[str, Any]:
    fixtures, form = [pairing for pairing in own if pairing.entries[1:]], ""
    for pairing in fixtures:
        if pairing.result and pairing.result.kind != "void" and not pairing.is_struck:
            points = pairing.cells()[pairing.entries.index(entry)].points
            form += "W" if points > DRAW else "D" if points == DRAW else "L"
    to_come = progress.planned - progress.paired
    if to_come and not progress.format.has_games_ahead(entry, timezone.now()):
        to_come = 0
    if to_come and progress.table_size == 2:
        to_come = min(to_come, (len(progress.field) - 1) * progress.tournament.cycles - len(fixtures))
    figures = {
        "won": form.count("W"),
        "drawn": form.count("D"),
        "lost": form.count("L"),
        "form": form[-FORM:],
    }
    figures["left"] = (
        0 if progress.has_left(entry) else to_come + sum(not pairing.result for pairing in fixtures)
    )
    teams = {"board_points": progress.board_points[entry.number]} if progress.tournament.has_teams else {}
    return figures | {"byes": len(own) - len(fixtures)} | teams


def rebuild() -> None:
    for season in Season.objects.select_related("league").iterator():
        with suppress(MissingGame):  # its tables stay as they are
            for division in season.divisions.select_related("tournament"):
                refresh({division: Progress(division.tournament)})
            mark(season)


def mark(season: Season, field: Collection[int] | None = None) -> list[Place]:
    """Stores the title and the zones, and returns the places for which they have changed."""
    tables = tables_of(season)
    earned = outcomes.moves(season, tables, _next_field(season, tables) if field is None else field)
    champion = outcomes.champion(season, tables)
    changed = []
    for table in tables:
        stands_as_drawn = not is_corrected(table)
        for place in table:
            move = earned[place.pk]
            if stands_as_drawn and place.drawn_move is not None:
                move = place.drawn_move
            if (place.move, place.is_champion) != (move, place == champion):
                place.move, place.is_champion = move, place == champion
                changed.append(place)
    _store(changed, "move", "is_champion")
    return changed


def seal(season: Season, now: datetime) -> None:
    """From here on, a corrected result no longer changes what is drawn from its divisions so far."""
    unsealed = Place.objects.filter(division__season=season, drawn_rank=None)
    unsealed.update(drawn_rank=F("rank"), drawn_move=F("move"))
    managed.end_by(Tournament.objects.filter(division__season=season), now)


def _next_field(season: Season, tables: Tables) -> set[int]:
    """Where everyone must join again, those who have yet to are expected."""
    if tables[0][0].drawn_rank is not None:
        later = Season.objects.filter(league=season.league_id, number__gt=season.number)
        drawn = Place.objects.filter(division__season__in=later.values("pk")[:1])
        return set(drawn.values_list("side", flat=True))
    sides = Sides(season.league)
    field = set(sides.field)
    if season.league.opt_in:
        undecided = {side.pk for side in sides.all if side.status == "out" and not side.is_removed}
        field |= undecided & {p.side_id for table in tables for p in table if not p.has_left_season}
    return field
