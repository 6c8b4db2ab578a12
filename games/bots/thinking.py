"""Gives a position to the search that suits its game."""

import time
from contextlib import suppress
from random import Random
from typing import Any

from games.bots import alphabeta, playouts, solver
from games.bots.deepening import deepen
from games.bots.judgement import CERTAIN, WIN, Judgement, OutOfTime, chances_of
from games.bots.kernels import host
from games.bots.levels import Level
from games.core.game import Game
from games.core.strategy import Evaluation, Kernelled, Solvable, Strategy

PROVING_SHARE, LEAST_FOR_PROVING = 0.4, 0.2  # the most of the time, and seconds
SOLVING_SHARE = 0.85  # of the time; if that is not enough, playouts get the rest


def sides(game: Game[Any]) -> int:
    return len(game.teams) or game.seats


def judge(
    strategy: Strategy[Any, Any], state: Any, seat: int, skill: Level, deadline: float, rng: Random
) -> Judgement:
    """For a seat that is to move, and has a move. Alpha-beta's chances hold only for two sides."""
    if isinstance(strategy, Solvable) and skill.solves:
        return _solve(strategy, state, seat, skill, deadline, rng)
    if isinstance(strategy, Kernelled):
        search = host.Search(strategy, state, seat, skill.careful, deadline, skill.selective)
        whims = {move: rng.gauss(0, skill.blur) for move in search.moves}
        with search.timed():
            limit = deadline - (1 - PROVING_SHARE) * (seconds := deadline - time.monotonic())
            has_time = skill.solves and seconds > LEAST_FOR_PROVING
            if has_time and (win := search.forced_win(strategy.proves, limit)):
                return Judgement([win], 1, is_decided=True)
            result = deepen(search, whims, rng.choice(skill.depths))
    elif isinstance(strategy, Evaluation):
        whims = {move: rng.gauss(0, skill.blur) for move in strategy.candidates(state, seat)}
        plain = alphabeta.Search(strategy, state, seat, skill.careful, deadline)
        result = deepen(plain, whims, rng.choice(skill.depths), strategy.breadth)
    else:
        return playouts.judge(strategy, state, seat, skill.playouts, deadline, rng)
    chances = chances_of(result.value, strategy.good_lead)
    is_decided = result.is_final and (abs(result.value) > CERTAIN or not strategy.game.has_chance)
    is_hopeless = isinstance(strategy, Kernelled) and result.value <= 2 - WIN  # a kernel tries every move
    return Judgement(result.ranking, chances, is_decided, is_hopeless)


def _solve(
    strategy: Solvable[Any, Any], state: Any, seat: int, skill: Level, deadline: float, rng: Random
) -> Judgement:
    limit = deadline - (1 - SOLVING_SHARE) * (deadline - time.monotonic())
    with suppress(OutOfTime):
        if move := solver.winning_move(strategy, state, seat, limit, rng):
            return Judgement([move], 1, is_decided=True)
        return Judgement(solver.by_snares(strategy, state, seat, deadline, rng), 0, is_decided=True)
    return playouts.judge(strategy, state, seat, skill.playouts, deadline, rng)
