"""A kernel agrees with its game's rules, and its machine code with its Python."""

from math import inf
from random import Random
from typing import Any

import pytest

from games.bots.kernels import cache, host, search
from games.core.strategy import Kernelled
from yonder.conformance.kernels import check_random_play, strategy_of
from yonder.conformance.playing import random_line

WIDE = 60  # moves; with more, Python takes too long to search as deep

pytestmark = pytest.mark.only_if(check=lambda kit: issubclass(kit.strategy, Kernelled))


def test_a_kernel_agrees_with_the_rules(slug: str, options: dict[str, object]) -> None:
    check_random_play(strategy_of(slug, options))


def searched(strategy: Kernelled[Any, Any], state: Any, seat: int) -> object:
    found = host.Search(strategy, state, seat, True, inf, selective=True)
    values = [
        found.value_after(move, depth, -inf)
        for depth in (1, 3 if len(found.moves) < WIDE else 2)
        for move in found.moves[:2]
    ]
    return values, found.horizons, found.rows[search.TABLE]


def test_machine_code_searches_just_as_python_does(slug: str, monkeypatch: pytest.MonkeyPatch) -> None:
    strategy = strategy_of(slug, {})
    *_, (state, actor, _) = random_line(strategy.game, Random(2), longest=10)
    cache.compile_missing()
    assert cache.load(strategy.kernel)
    compiled = searched(strategy, state, int(actor))
    monkeypatch.setattr(cache, "load", lambda kernel: None)
    assert searched(strategy, state, int(actor)) == compiled
