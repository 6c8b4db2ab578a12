"""Ranks and tie-breaks, by FIDE's C.07. Each figure keeps its terms, so that it can be explained.

At a table of more than two, the opponents count as one with their average score.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from yonder.pairing.crosstable import WIN, Cell, Competitor

EDITIONS = (2023, 2024, 2026)
DIRECT = "direct_encounter"
BOARD_POINTS = "board_points"
TIEBREAKS = {
    DIRECT: (
        "Direct encounter",
        "DE",
        "Points among those who are level so far. It counts if they have all met, "
        "or if no missing game could change who leads.",
    ),
    "buchholz": ("Buchholz", "BH", "The sum of the opponents' scores."),
    "buchholz_cut1": (
        "Buchholz Cut 1",
        "BH-C1",
        "Buchholz without its least term. A round that the player chose not to play goes first.",
    ),
    "sonneborn_berger": (
        "Sonneborn–Berger",
        "SB",
        "The scores of the opponents beaten, and half the scores of those drawn with.",
    ),
    "wins": ("Wins", "W", "Rounds that were won, with or without play."),
    BOARD_POINTS: (
        "Board points",
        "BP",
        "A point for each game or board that was won, and half for each drawn.",
    ),
}


class Term(NamedTuple):
    """What one round adds."""

    round: int
    cell: Cell
    buchholz: float
    sonneborn_berger: float
    is_dummy: bool  # no game was played, so an imagined opponent stands in


@dataclass
class Standing:
    player: Competitor
    terms: list[Term]
    cut: Term | None
    figures: dict[str, float]
    rank: int = 0
    level_with: list[int] = field(default_factory=list)  # those among whom direct encounter was tried
    is_parted: bool = False  # whether that decided anything


def adjusted_score(player: Competitor) -> float:
    """As others' tie-breaks count it: absences that run to the end count as draws."""
    last = max((n for n, cell in enumerate(player.cells, start=1) if not cell.is_voluntary_gap), default=0)
    scoring, cells = player.scoring, enumerate(player.cells)
    return sum(
        scoring.games * scoring.draw if n >= last and not cell.against else scoring.of_cell(cell)
        for n, cell in cells
    )


def _terms(player: Competitor, scores: Mapping[int, float], edition: int, is_swiss: bool) -> Iterator[Term]:
    own, rounds, scoring = player.points, len(player.cells), player.scoring
    for number, cell in enumerate(player.cells, start=1):
        count = len(cell.against)
        theirs = (
            sum(scores[opponent] for opponent in cell.against) / count
            if count
            else scoring.games * scoring.draw * rounds
        )
        if cell.kind in ("played", "pending") or (count and not is_swiss):
            beaten = sum(scores[one] * scoring.against(cell, one) for one in cell.against) / count
            yield Term(number, cell, theirs, beaten, is_dummy=False)
        elif is_swiss:
            dummy = min(own, theirs) if edition >= 2026 else own
            yield Term(number, cell, dummy, dummy * scoring.of_cell(cell), is_dummy=True)


def _standing(player: Competitor, terms: list[Term]) -> Standing:
    gaps = [term for term in terms if term.is_dummy and term.cell.is_voluntary_gap]
    cut = min(gaps or terms, key=lambda term: term.buchholz, default=None)
    buchholz = sum(term.buchholz for term in terms)
    figures = {
        DIRECT: 0,
        "buchholz": buchholz,
        "buchholz_cut1": buchholz - (cut.buchholz if cut else 0),
        "sonneborn_berger": sum(term.sonneborn_berger for term in terms),
        "wins": sum(cell.points == WIN for cell in player.cells),
    }
    return Standing(player, terms, cut, {name: round(value, 6) for name, value in figures.items()})


def standings(
    players: Sequence[Competitor],
    order: Sequence[str],
    edition: int = EDITIONS[-1],
    is_swiss: bool = True,
    merit: Callable[[Competitor], Any] = lambda player: player.points,
    board_points: Mapping[int, float] | None = None,
) -> list[Standing]:
    """Best first. Those whom no tie-break parts share a rank."""
    scores = {player.number: adjusted_score(player) if is_swiss else player.points for player in players}
    rows = [_standing(player, list(_terms(player, scores, edition, is_swiss))) for player in players]
    for row in rows if BOARD_POINTS in order else ():
        row.figures[BOARD_POINTS] = (board_points or {}).get(row.player.number, 0)
    groups = _split(sorted(rows, key=lambda row: row.player.number), lambda row: merit(row.player))
    for name in order:
        if name == DIRECT:
            groups = [part for group in groups for part in _direct_encounter(group, is_swiss)]
        else:
            groups = [part for group in groups for part in _split(group, _figure(name))]
    ranked: list[Standing] = []
    for group in groups:
        for row in group:
            row.rank = len(ranked) + 1
        ranked += group
    return ranked


def _figure(name: str) -> Callable[[Standing], float]:
    return lambda row: row.figures[name]


def _split(rows: Sequence[Standing], key: Callable[[Standing], Any]) -> list[list[Standing]]:
    return [list(group) for _, group in groupby(sorted(rows, key=key, reverse=True), key)]


def _direct_encounter(group: list[Standing], is_swiss: bool) -> list[list[Standing]]:
    if len(group) < 2:
        return [group]
    level = {row.player.number for row in group}
    scored, missing = {}, {}
    for row in group:
        games: dict[int, list[float]] = {}
        for cell in row.player.cells:
            if cell.kind == "played" or (cell.kind == "forfeit" and not is_swiss):
                for opponent in level.intersection(cell.against):
                    games.setdefault(opponent, []).append(row.player.scoring.against(cell, opponent))
        number = row.player.number
        scored[number] = round(sum(sum(scores) / len(scores) for scores in games.values()), 6)
        missing[number] = len(level) - 1 - len(games)
        if not row.level_with:
            row.figures[DIRECT], row.level_with = scored[number], sorted(level - {number})
    parts = _split(group, lambda row: scored[row.player.number])
    if any(missing.values()):
        rest, parts = [row for part in parts for row in part], []
        while rest[1:] and all(
            scored[rest[0].player.number]
            > scored[row.player.number]
            + missing[row.player.number] * row.player.scoring.games * row.player.scoring.win
            for row in rest[1:]
        ):
            parts.append([rest.pop(0)])
        parts.append(sorted(rest, key=lambda row: row.player.number))
    for row in group:
        row.is_parted |= len(parts) > 1
    return parts if len(parts) == 1 else [bit for part in parts for bit in _direct_encounter(part, is_swiss)]
