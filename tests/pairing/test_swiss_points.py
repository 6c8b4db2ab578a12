"""A Swiss of teams, and with points of its own."""

from random import Random

import pytest
from gacrux.pairing import pairing

from yonder.pairing import swiss
from yonder.pairing.crosstable import Cell, Competitor, Scoring, played_cells


def cells_of(table, rng, games):
    if len(table) == 1:
        return [Cell("bye", 1)]
    if rng.random() < 0.15:
        won = rng.choice([(1, 0), (0, 1), (0, 0)])
        return [Cell("forfeit", won[n], {table[1 - n]: won[n]}, n) for n in (0, 1)]
    first = [rng.choice([0, 0.5, 1]) for _ in range(games)]
    both = first, [1 - share for share in first]
    cells = played_cells(table, [-sum(own) for own in both])
    return [cell._replace(games=own) for cell, own in zip(cells, both, strict=True)] if games > 1 else cells


@pytest.mark.parametrize("has_teams", [False, True])
@pytest.mark.parametrize("scoring", [Scoring(), Scoring(3, 1, 0, 2), Scoring(games=4)], ids=str)
def test_gacrux_pairs_by_the_events_own_points(scoring, has_teams, monkeypatch):
    engines, begin = [], pairing.__init__
    monkeypatch.setattr(pairing, "__init__", lambda self, *given: engines.append(self) or begin(self, *given))
    for seed in range(3):
        rng, players = Random(seed), {n: Competitor(n, str(n), scoring=scoring) for n in range(1, 14)}
        for _ in range(5):
            away = rng.sample(sorted(players), rng.randrange(3))
            present = [number for number in players if number not in away]
            tables = swiss.pair([*players.values()], present, 5, has_teams=has_teams)
            assert ("team" in type(engines[-1]).__name__) == has_teams
            seen = {one["cid"]: float(one["acc"]) for one in engines[-1].competitors if one["cid"] in present}
            assert seen == {number: players[number].points for number in present}
            for table in tables:
                assert table[-1] not in players[table[0]].met()
                for number, cell in zip(table, cells_of(table, rng, scoring.games), strict=True):
                    players[number].cells.append(cell)
            for number in away:
                players[number].cells.append(Cell("absent", rng.choice([0, 0.5, 1])))
