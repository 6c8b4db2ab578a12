"""Holds a search kernel to its game's rules, as Python, which checks every index."""

from array import array
from collections.abc import Mapping
from random import Random
from typing import Any

import games
from games import catalog
from games.bots.kernels import host
from games.core.kernel import LOST, Kernel, Row
from games.core.strategy import Kernelled
from yonder.conformance.playing import random_line


def strategy_of(slug: str, options: Mapping[str, object]) -> Kernelled[Any, Any]:
    strategy = catalog.kit(slug).strategy(games.load(slug, options))
    assert isinstance(strategy, Kernelled)
    return strategy


def successors(kernel: Kernel, board: Row) -> dict[str, Row]:
    boards: dict[str, Row] = {}
    for name, move in host.listed(kernel, board).items():
        if kernel.play(after := array("q", board), move):
            boards[name] = after
    return boards


def check_position(strategy: Kernelled[Any, Any], state: Any, seat: int, move: str) -> None:
    game, kernel, board = strategy.game, strategy.kernel, strategy.pack(state)
    boards, after = successors(kernel, board), game.play(state, seat, move)
    assert sorted(boards) == sorted(game.legal_moves(state, seat))
    played, outcome = boards[move], game.outcome(after)
    if not outcome:
        assert list(played) == list(strategy.pack(after))
    elif outcome.winners in ((), (seat,)):
        is_mated = not played[LOST] and not successors(kernel, played) and kernel.loses_if_stuck(played)
        assert bool(played[LOST] or is_mated) == bool(outcome.winners)


def check_random_play(strategy: Kernelled[Any, Any]) -> None:
    rng, checked = Random(1), 0
    while checked < 100:
        line = list(random_line(strategy.game, rng, longest=100))
        assert line
        for state, actor, move in line[:8] + line[8::8] + line[-1:]:
            if isinstance(actor, int):
                check_position(strategy, state, actor, move)
            checked += 1
