"""`yonder standings` and `yonder pair`."""

import json

from records.formats.text import lines_of
from yonder.cli.files import opened
from yonder.local.errors import CommandError
from yonder.pairing import round_robin, swiss, trf
from yonder.pairing.crosstable import Unpairable, figure
from yonder.pairing.standings import TIEBREAKS, standings
from yonder.web import sizes

SHOWN = ("buchholz", "buchholz_cut1", "sonneborn_berger")


def _read(name: str) -> trf.File:
    with opened(name, sizes.TOURNAMENT_FILE) as file:
        try:
            return trf.read(lines_of(file))
        except trf.BadFile as fault:
            raise CommandError(f"{name}: {fault}") from None


def print_standings(name: str, edition: int, as_json: bool) -> None:
    file = _read(name)
    totals = {player.number: player.points for player in file.players}  # with byes that are entered ahead
    order = SHOWN if file.is_swiss else ("direct_encounter", "sonneborn_berger", "wins")
    rows = standings(file.after(file.paired), order, edition, file.is_swiss, lambda p: totals[p.number])
    results = [
        {
            "number": row.player.number,
            "name": row.player.name,
            "rank": row.rank,
            "points": totals[row.player.number],
        }
        | {"tiebreaks": {name: row.figures[name] for name in SHOWN}}
        for row in rows
    ]
    if as_json:
        print(json.dumps({"standings": results}))
        return
    print(f"Rank  No.  {'Name':33} Points" + "".join(f"{TIEBREAKS[name][1]:>8}" for name in SHOWN))
    for row in rows:
        figures = "".join(f"{figure(row.figures[name]):>8}" for name in SHOWN)
        number, name = row.player.number, row.player.name
        print(f"{row.rank:4} {number:4}  {name:33} {totals[number]:6g}{figures}")


def print_pairing(name: str, number: int | None, as_json: bool) -> None:
    file = _read(name)
    number = number or file.paired + 1
    try:
        tables = _pair(file, number)
    except Unpairable as reason:
        raise CommandError(f"{name}: {reason}") from None
    pairs, bye = [t for t in tables if len(t) == 2], next((t[0] for t in tables if len(t) == 1), None)
    if as_json:
        print(json.dumps({"round": number, "pairs": pairs, "bye": bye}))
        return
    names = {player.number: f"{player.name} ({player.number})" for player in file.players}
    print(f"Round {number}")
    for board, table in enumerate(tables, start=1):
        print(f"{board:4}  {names[table[0]]} – {names[table[1]] if table[1:] else 'bye'}")


def _pair(file: trf.File, number: int) -> list[tuple[int, ...]]:
    if number > file.paired + 1:
        raise Unpairable(f"Round {number} cannot be paired, as the file has only {file.paired} rounds.")
    if number > max(file.planned or number, file.paired):
        raise Unpairable(f"There is no round {number}: the tournament has {file.planned} rounds.")
    if file.unsupported:
        raise Unpairable(file.unsupported)
    if not file.is_swiss:
        seeds = [player.number for player in file.players]
        gone = [seed for seed in seeds if (seed, 0) in file.absent]
        history = round_robin.history_of(file.after(number - 1))
        return round_robin.next_round(seeds, history, file.cycles == 2, gone)
    if len(file.players) > sizes.ENTRIES:
        raise Unpairable(f"Yonder pairs at most {sizes.ENTRIES:,} players.")
    players = file.after(number - 1)
    for player in players:
        for round_number, cell in enumerate(player.cells, start=1):
            if cell.kind == "pending":
                raise Unpairable(
                    f"Round {round_number}: the result of {player.number} against {min(cell.against)} "
                    "is missing."
                )
    # The last round has rules of its own. Without a stated length, a new round is not taken for the last.
    rounds = max(file.planned or (number + 1) * (number > file.paired), file.paired)
    forbidden = [table for table, during in file.forbidden if number in during]
    present = file.present_in(number)
    given = [(p.number,) for p in file.after(number) if p.cells[-1].kind == "bye" and p.number not in present]
    return swiss.pair(players, present, rounds, forbidden, file.first_seat, virtual=file.acceleration) + given
