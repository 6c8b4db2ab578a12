"""A tournament's tables, as text that is ready to show."""

from typing import Any

from yonder.pairing.crosstable import Cell, figure, score
from yonder.pairing.standings import BOARD_POINTS, DIRECT, TIEBREAKS, Standing
from yonder.tournaments import fixtures, scoresheets
from yonder.tournaments.marks import PRINTED
from yonder.tournaments.meetings import common_time, meetings_of
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress

WIDEST_GRID = 24  # players; past this, a round robin is shown by rounds


def _mark(progress: Progress, cell: Cell) -> str:
    if cell.kind == "forfeit":
        return "+" if cell.points else "−"
    return "…" if cell.kind == "pending" else score(progress.tournament.worth.of_cell(cell))


def standings(progress: Progress) -> list[dict[str, Any]]:
    order = progress.tournament.tiebreaks
    return [
        {
            "rank": str(row.rank),
            "entry": progress.by_number[row.player.number],
            "points": figure(row.player.points),
            "board_points": figure(progress.board_points[row.player.number]),
            "figures": [
                figure(row.figures[name]) if name != DIRECT or row.is_parted else "" for name in order
            ],
        }
        for row in progress.standings()
    ]


def crosstable(progress: Progress) -> tuple[list[str], list[dict[str, Any]]]:
    """Opponents go by their place in the table."""
    ranked = [row.player for row in progress.standings()]
    places = {player.number: str(place) for place, player in enumerate(ranked, start=1)}
    initials = [side[0].lower() for side in progress.game.sides[:2]]
    is_grid = progress.format.is_all_play_all and len(ranked) <= WIDEST_GRID

    def by_round(cell: Cell) -> str:
        if not cell.against:
            return f"bye {_mark(progress, cell)}" if cell.points else "–"
        side = initials[cell.seat] if cell.seat is not None and progress.table_size == 2 else ""
        return f"{','.join(places[one] for one in cell.against)}{side} {_mark(progress, cell)}"

    width = len(ranked) if is_grid else max((len(player.cells) for player in ranked), default=0)
    rows = []
    for player in ranked:
        cells = [by_round(cell) for cell in player.cells]
        if is_grid:
            cells = [
                " ".join(_mark(progress, c) for c in player.cells if o.number in c.against)
                if o is not player
                else "×"
                for o in ranked
            ]
        cells += [""] * (width - len(cells))
        rows.append(
            {
                "place": places[player.number],
                "entry": progress.by_number[player.number],
                "cells": cells,
                "points": figure(player.points),
            }
        )
    return [str(number) for number in range(1, width + 1)], rows


def _state(progress: Progress, pairing: PairingState) -> str:
    """Of a pairing without a result."""
    is_over_the_board = pairing.is_over_the_board
    if earlier := progress.format.replayed(pairing):
        how = "over the board" if is_over_the_board else "with the sides swapped"
        return f"{str(pairing.verdict(earlier)).capitalize()}, so it is played again {how}"
    if pairing.open_legs:
        return "In play"
    if pairing.provisional:
        return f"Provisionally {PRINTED[pairing.provisional]}"
    return "Over the board, no result yet" if is_over_the_board and pairing.is_online else "No result yet"


def one_pairing(progress: Progress, pairing: PairingState) -> dict[str, Any]:
    marks = [
        _mark(progress, cell) if pairing.result and pairing.result.kind != "void" else ""
        for cell in progress.cells(pairing)
    ]
    winners = pairing.result.winners if pairing.result and len(marks) > 1 else []
    state, starts_at = _state(progress, pairing), None
    if fixtures.is_arrangeable(progress, pairing):
        ahead = [meeting for meeting in meetings_of(progress, pairing) if meeting.is_arrangeable]
        starts_at, agreed = common_time(ahead), sum(bool(meeting.plan.starts_at) for meeting in ahead)
        some = f"{agreed} of {len(ahead)} open boards have a time"
        state = "Agreed" if starts_at else some if agreed else "No time agreed yet"
        state = "Open, and not started" if fixtures.unstarted(progress, pairing) else state
    if progress.tournament.has_fixtures and pairing.is_over_the_board:
        state = "Invitation not accepted yet"
    if pairing.is_rest:
        marks = [""]
    if progress.tournament.has_teams and pairing.entries[1:] and (pairing.begun_boards or pairing.result):
        marks = list(map(score, progress.board_scores(pairing)))
    notes = {"void": "Void", "bye": "Rests" if pairing.is_rest else "Bye", "forfeit": "Forfeit"}
    note = "Struck" if pairing.is_struck else notes.get(pairing.result.kind, "") if pairing.result else state
    return {
        "pairing": pairing,
        "game": progress.game_of(pairing.round).name,
        "seats": [
            (entry, mark, place in winners)
            for place, (entry, mark) in enumerate(zip(pairing.entries, marks, strict=True))
        ],
        "told": pairing.verdict(pairing.result) if pairing.result else state.lower(),
        "note": note,
        "takes_sheet": not scoresheets.why_none(progress, pairing),
        "sheet_conflict": scoresheets.conflict(progress, pairing),
        "starts_at": starts_at,
    }


def pairings(progress: Progress, number: int) -> list[dict[str, Any]]:
    found = progress.of_round(number)
    return [
        one_pairing(progress, pairing)
        for pairing in (found[::-1] if progress.format.is_continuous else found)
    ]


def card(progress: Progress, row: Standing) -> list[dict[str, Any]]:
    terms = {term.round: term for term in row.terms}
    lines = []
    for number, cell in enumerate(row.player.cells, start=1):
        term = terms.get(number)
        lines.append(
            {
                "number": number,
                "opponents": [progress.by_number[one] for one in cell.against],
                "note": {"bye": "Bye", "absent": "Did not play", "forfeit": "by forfeit"}.get(cell.kind, ""),
                "result": "…" if cell.kind == "pending" else score(row.player.scoring.of_cell(cell)),
                "buchholz": f"{figure(term.buchholz)}{'*' if term.is_dummy else ''}" if term else "",
                "sonneborn_berger": figure(term.sonneborn_berger) if term else "",
            }
        )
    return lines


def explained(progress: Progress, row: Standing) -> list[tuple[str, str, str]]:
    """For each tie-break in use: its name, how the figure comes about, and the rule."""
    level = ", ".join(progress.by_number[one].name for one in row.level_with)
    whole = figure(row.figures["buchholz"])
    workings = {
        DIRECT: f"against {level}{'' if row.is_parted else ', which decides nothing'},"
        if level
        else "nobody is level, so",
        "buchholz": " + ".join(figure(term.buchholz) for term in row.terms) + " =",
        "buchholz_cut1": f"{whole} − {figure(row.cut.buchholz)} from round {row.cut.round} ="
        if row.cut
        else "",
        "sonneborn_berger": " + ".join(figure(term.sonneborn_berger) for term in row.terms) + " =",
        "wins": "",
        BOARD_POINTS: "",
    }
    return progress.format.workings(progress.by_number[row.player.number]) + [
        (
            TIEBREAKS[name][0],
            f"{workings[name]} {figure(row.figures[name])}".removeprefix(" ="),
            TIEBREAKS[name][2],
        )
        for name in progress.tournament.tiebreaks
    ]
