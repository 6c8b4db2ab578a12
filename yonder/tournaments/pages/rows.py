"""A tournament's tables, as text that is ready to show."""

from typing import Any

from yonder.pairing.crosstable import DRAW, WIN, Cell, figure
from yonder.pairing.standings import DIRECT, TIEBREAKS, Standing
from yonder.tournaments import appointments, rounds
from yonder.tournaments.boards import Board
from yonder.tournaments.deciding import told
from yonder.tournaments.progress import Progress

WIDEST_GRID = 24  # players; past this, a round robin is shown by rounds


def score(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 == DRAW else figure(points)


def _mark(cell: Cell) -> str:
    return {"forfeit": "+" if cell.points == WIN else "−", "pending": "…"}.get(cell.kind) or score(
        cell.points
    )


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
    is_grid = progress.format == "round_robin" and progress.table_size == 2 and len(ranked) <= WIDEST_GRID

    def by_round(cell: Cell) -> str:
        if not cell.against:
            return f"bye {score(cell.points)}" if cell.points else "–"
        side = initials[cell.seat] if cell.seat is not None and progress.table_size == 2 else ""
        return f"{','.join(places[one] for one in cell.against)}{side} {_mark(cell)}"

    width = len(ranked) if is_grid else max((len(player.cells) for player in ranked), default=0)
    rows = []
    for player in ranked:
        cells = [by_round(cell) for cell in player.cells]
        if is_grid:
            cells = [
                " ".join(_mark(c) for c in player.cells if o.number in c.against) if o is not player else "×"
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


def _state(progress: Progress, board: Board) -> str:
    """Of a pairing without a result."""
    is_over_the_board = rounds.is_over_the_board(board)
    if earlier := progress.replayed(board):
        how = "over the board" if is_over_the_board else "with the sides swapped"
        return f"{told(board, earlier).capitalize()}, so it is played again {how}"
    if board.open_legs:
        return "In play"
    return "Over the board, no result yet" if is_over_the_board else "No result yet"


def one_board(progress: Progress, board: Board) -> dict[str, Any]:
    marks = [_mark(cell) if board.result and board.result.kind != "void" else "" for cell in board.cells()]
    winners = board.result.winners if board.result and len(marks) > 1 else []
    state = _state(progress, board)
    if appointments.is_arrangeable(progress, board):
        state = "Agreed" if board.starts_at else "No time agreed yet"
        state = "Open, and not started" if appointments.unstarted(progress, board) else state
    if board.is_rest:
        marks = [""]
    if progress.tournament.has_teams and board.entries[1:] and (board.legs or board.result):
        marks = list(map(score, progress.board_scores(board)))
    notes = {"void": "Void", "bye": "Rests" if board.is_rest else "Bye", "forfeit": "Forfeit"}
    note = "Struck" if board.is_struck else notes.get(board.result.kind, "") if board.result else state
    return {
        "board": board,
        "game": progress.game_of(board.round).name,
        "seats": [
            (entry, mark, place in winners)
            for place, (entry, mark) in enumerate(zip(board.entries, marks, strict=True))
        ],
        "told": told(board, board.result) if board.result else state.lower(),
        "note": note,
    }


def boards(progress: Progress, number: int) -> list[dict[str, Any]]:
    found = progress.of_round(number)
    return [one_board(progress, board) for board in (found[::-1] if progress.format == "arena" else found)]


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
                "result": "…" if cell.kind == "pending" else score(cell.points),
                "buchholz": f"{figure(term.buchholz)}{'*' * term.is_dummy}" if term else "",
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
    }
    return [
        (
            TIEBREAKS[name][0],
            f"{workings[name]} {figure(row.figures[name])}".removeprefix(" ="),
            TIEBREAKS[name][2],
        )
        for name in progress.tournament.tiebreaks
    ]
