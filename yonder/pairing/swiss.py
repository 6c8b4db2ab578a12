"""FIDE's Dutch and team systems, through gacrux. That reads only tidy files, so it is handed a fresh one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate
from typing import Any

from yonder.pairing import trf
from yonder.pairing.acceleration import VirtualPoints
from yonder.pairing.crosstable import USUAL_SCORING, Competitor, Seating, Unpairable


def most_rounds(players: int) -> int:
    return players - 1 + players % 2


def pair(
    players: Sequence[Competitor],
    present: Collection[int],
    rounds: int,
    forbidden: Collection[Seating] = (),
    first_seat: int = 0,
    report: Callable[[int], None] = lambda paired: None,
    has_teams: bool = False,
    virtual: VirtualPoints | None = None,
) -> list[Seating]:
    """The next round, by boards. `first_seat` is the top player's in round 1.

    After each score group, `report` is told how many are paired.
    """
    from gacrux.gacruxexeptions import GacruxNoLegalPairing  # slow to import, with its networkx
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.pairingfideteam import pairing_fideteam
    from gacrux.trf2json import trf2json

    if len(present) < 2:
        raise Unpairable("A round needs at least two players.")
    ordered = sorted(players, key=lambda player: player.number)
    ids = {player.number: place for place, player in enumerate(ordered, start=1)}  # gacrux allows no gaps
    number, reader = len(ordered[0].cells) + 1, trf2json()
    plain = [_renumbered(player, ids) for player in ordered]
    reader.parse_file(
        trf.write(trf.File("", plain, rounds)) + (_as_teams(len(plain)) if has_teams else ""), 0
    )
    tournament = reader.get_tournament(1)
    if offsets := list(_offsets(ordered, plain, virtual or {})):
        tournament["accelerated"] = {"values": offsets}
    tournament["topColor"] = "wb"[first_seat]
    tournament["prohibited"] = [
        {"firstRound": number, "lastRound": number, "competitors": [ids[one] for one in table]}
        for table in forbidden
    ]
    for competitor in tournament["competitors"]:
        competitor["present"] = ordered[competitor["cid"] - 1].number in present
    try:
        kind = pairing_fideteam if has_teams else pairing_dutch
        system = kind(tournament, number, {"experimental": [], "verbose": 0})
        _watch(system, lambda left: report(len(present) - left))
        brackets = system.compute_pairing(False)
    except GacruxNoLegalPairing:
        brackets = []
    pairs = sorted(
        (p for bracket in brackets if bracket for p in bracket.get("pairs", ())), key=lambda p: p["board"]
    )
    tables = [tuple(ordered[cid - 1].number for cid in (p["w"], p["b"]) if cid) for p in pairs]
    if sorted(one for table in tables for one in table) != sorted(present):
        raise Unpairable(_why_not(number, len(present), bool(forbidden)))
    return sorted(tables, key=len, reverse=True)


def _watch(system: Any, tell_left: Callable[[int], None]) -> None:
    """gacrux tells nobody how far it has come, but its step for a score group returns those who are left."""
    step = system.pair_bracket

    def watched(*arguments: Any) -> Any:
        _, left, *_ = found = step(*arguments)
        tell_left(len(left))
        return found

    system.pair_bracket = watched


def _renumbered(player: Competitor, ids: dict[int, int]) -> Competitor:
    cells = [
        cell._replace(
            against={ids[opponent]: score for opponent, score in cell.against.items()},
            # A forfeit's colour counts for nothing, but gacrux insists on one.
            seat=int(player.number > min(cell.against)) if cell.kind == "forfeit" else cell.seat,
            games=None,
        )
        for cell in player.cells
    ]
    return replace(player, number=ids[player.number], name="Player", cells=cells, scoring=USUAL_SCORING)


def _as_teams(count: int) -> str:
    """The records that make each player a team of one board, with a player's points."""
    lines = ["192 FIDE_TEAM_TYPEA_MP", "352 W", "362  W 1.0    D 0.5    L 0.0    P 1.0    A 0.0"]
    lines += [f"013 {'Team':32}{number:4}" for number in range(1, count + 1)]
    return "".join(f"{line}\r\n" for line in lines)


def _offsets(
    players: Sequence[Competitor], plain: Sequence[Competitor], virtual: VirtualPoints
) -> Iterator[dict[str, object]]:
    """A file scores 1, ½ and 0. An event's own points reach gacrux as acceleration, with the real one."""
    for player, twin in zip(players, plain, strict=True):
        cells = zip(player.cells, twin.cells, strict=True)
        gains = (player.scoring.of_cell(cell) - twin.scoring.of_cell(written) for cell, written in cells)
        added = dict(enumerate(virtual.get(player.number, ()), start=1))
        for number, ahead in enumerate(accumulate(gains, initial=0.0), start=1):
            if points := Decimal(f"{ahead + added.get(number, 0):.6f}"):
                span = {"firstRound": number, "lastRound": number}
                whom = {"firstCompetitor": twin.number, "lastCompetitor": twin.number}
                yield {**span, **whom, "gamePoints": points, "matchPoints": points}


def _why_not(number: int, players: int, has_forbidden: bool) -> str:
    if number > most_rounds(players):
        return f"That is too many rounds for the field: {players} players can play {most_rounds(players)}."
    causes = "a second meeting, a second bye, or the same side too often"
    if has_forbidden:
        causes += ", or a forbidden pair"
    return f"Round {number} cannot be paired: every way to pair it needs {causes}."


def faults(table: Seating, players: dict[int, Competitor]) -> list[str]:
    """The absolute rules that a table made by hand would break."""
    seated = [players[number] for number in table]
    if len(seated) == 1:
        return (
            [f"{seated[0].name} has already had a point without playing."] if seated[0].free_points() else []
        )
    found = [f"{seated[0].name} and {seated[1].name} have met before."] if table[1] in seated[0].met() else []
    for seat, player in enumerate(seated):
        seats = [*player.seats(), seat]
        if seats[-3:] == [seat] * 3:
            found.append(f"{player.name} gets the same side a third time in a row.")
        elif 2 * seats.count(seat) - len(seats) > 2:
            found.append(f"{player.name} gets one side three times more than the other.")
    return found
