"""A division's table, kept as a projection so that a league's pages need not replay its divisions."""

from collections.abc import Sequence
from typing import Any

from yonder.leagues.models import Division, Place
from yonder.pairing.crosstable import DRAW
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress

FORM = 5


def refresh(division: Division, progress: Progress) -> list[Place]:
    """Those whom no tie-break parts keep the order of their seeds."""
    places = {place.entry_id: place for place in division.places.all()}
    ranked, changed = [], []
    for rank, row in enumerate(progress.standings(), start=1):
        entry = progress.by_number[row.player.number]
        place = places[entry.pk]
        goes_up = rank <= division.up and entry.status != "disqualified"
        move = UP if goes_up else DOWN if rank > len(places) - division.down else 0
        now = rank, move, {"points": row.player.points} | _figures(progress, entry)
        if now != (place.rank, place.move, place.figures):
            place.rank, place.move, place.figures = now
            changed.append(place)
        place.entry = entry
        ranked.append(place)
    Place.objects.bulk_update(changed, ["rank", "move", "figures"])
    return ranked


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
    found = []
    for place in (one for one in places if one.drawn_move is not None):
        name = place.entry.name
        if level == 1 and place.rank == 1 != place.drawn_rank:
            former = next(one.entry.name for one in places if one.drawn_rank == 1)
            found.append(f"{name} is champion, and not {former}.")
        if place.move != place.drawn_move:
            fate = {UP: "been promoted", DOWN: "been relegated"}.get(
                place.move, f"stayed in division {level}"
            )
            found.append(f"{name} would have {fate}.")
    return found


def rebuild() -> None:
    for division in Division.objects.select_related("tournament").iterator():
        refresh(division, Progress(division.tournament))
