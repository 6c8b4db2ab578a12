"""A division's table, kept as a projection so that a league's pages need not replay its divisions."""

from collections.abc import Sequence
from typing import Any

from yonder.leagues import outcomes
from yonder.leagues.models import Division, Place, Season
from yonder.pairing.crosstable import DRAW
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments import titles
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress

FORM = 5


def refresh(division: Division, progress: Progress) -> None:
    """Those whom no tie-break parts keep the order of their seeds."""
    places = {place.entry_id: place for place in division.places.all()}
    scorers, changed = titles.scorers(progress), []
    for rank, row in enumerate(progress.standings(), start=1):
        entry = progress.by_number[row.player.number]
        place = places[entry.pk]
        now = rank, entry in scorers, {"points": row.player.points} | _figures(progress, entry)
        if now != (place.rank, place.has_scored, place.figures):
            place.rank, place.has_scored, place.figures = now
            changed.append(place)
    Place.objects.bulk_update(changed, ["rank", "has_scored", "figures"])


def _figures(progress: Progress, entry: Entry) -> dict[str, Any]:
    own = [board for board in progress.published if entry in board.entries]
    fixtures, form = [board for board in own if board.entries[1:]], ""
    for board in fixtures:
        if board.result and board.result.kind != "void" and not board.is_struck:
            points = board.cells()[board.entries.index(entry)].points
            form += "W" if points > DRAW else "D" if points == DRAW else "L"
    to_come = progress.planned - progress.paired
    if to_come and progress.table_size == 2:
        to_come = min(to_come, (len(progress.field) - 1) * progress.tournament.cycles - len(fixtures))
    figures = {
        "won": form.count("W"),
        "drawn": form.count("D"),
        "lost": form.count("L"),
        "form": form[-FORM:],
    }
    figures["left"] = 0 if progress.has_left(entry) else to_come + sum(not board.result for board in fixtures)
    teams = {"board_points": progress.board_points[entry.number]} if progress.tournament.has_teams else {}
    return figures | {"byes": len(own) - len(fixtures)} | teams


def corrections(level: int, places: Sequence[Place]) -> list[str]:
    """What results that were corrected after the next season's draw would have changed."""
    if not outcomes.is_corrected(places):
        return []
    found = []
    remaining = [place for place in places if not place.has_left_season]
    former = min(remaining, key=lambda place: place.drawn_rank or 0, default=None)
    for place in places:
        name = place.entry.name
        if place.is_champion and former and place != former:
            found.append(f"{name} is champion, and not {former.entry.name}.")
        if place.move != place.drawn_move:
            fate = {UP: "been promoted", DOWN: "been relegated"}.get(
                place.move, f"stayed in division {level}"
            )
            found.append(f"{name} would have {fate}.")
    return found


def rebuild() -> None:
    for season in Season.objects.select_related("league").iterator():
        for division in season.divisions.select_related("tournament"):
            refresh(division, Progress(division.tournament))
        outcomes.mark(season)
