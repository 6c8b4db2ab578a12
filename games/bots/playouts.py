"""Monte Carlo tree search. It needs only the rules, and copes with any number of seats.

Each playout rolls its own dice and redraws what the seat cannot see, so one tree stands for all that may be.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any

from games.bots.judgement import Judgement
from games.core.game import CHANCE, Actor
from games.core.outcome import Outcome
from games.core.strategy import Strategy

EXPLORATION = 0.9
LONGEST_PLAYOUT = 300


@dataclass(slots=True)
class Node:
    visits: int = 0
    offers: int = 1  # how often its move was legal at a visit to its parent: secrets make that vary
    reward: float = 0  # for the seat whose move led here
    children: dict[tuple[Actor, str], "Node"] = field(default_factory=dict)


def judge(
    strategy: Strategy[Any, Any], state: Any, seat: int, playouts: int, deadline: float, rng: Random
) -> Judgement:
    """The ranking is empty if the seat is not to move."""
    game, root = strategy.game, Node()
    share = 1 / (len(game.teams) or game.seats)
    while root.visits < playouts and time.monotonic() < deadline:
        visited, outcome = _sample(strategy, root, game.redraw(state, seat, rng), seat, deadline, rng)
        for actor, node in (seat, root), *visited:
            node.visits += 1
            node.reward += actor in outcome.winners if outcome and outcome.winners else share

    def node_of(move: str) -> Node:
        return root.children.get((seat, move), Node())

    moves = list(strategy.candidates(state, seat)) if seat in game.to_move(state) else []
    rng.shuffle(moves)
    moves.sort(key=lambda move: (node_of(move).visits, node_of(move).reward), reverse=True)
    best = node_of(moves[0]) if moves else root
    return Judgement(moves, (best.reward + share) / (best.visits + 1))


def _sample(
    strategy: Strategy[Any, Any], root: Node, state: Any, seat: int, deadline: float, rng: Random
) -> tuple[list[tuple[Actor, Node]], Outcome | None]:
    """Follows the tree to a new node, and plays on at random."""
    game = strategy.game
    node: Node | None = root
    visited: list[tuple[Actor, Node]] = []
    actor = seat if seat in (movers := game.to_move(state)) else movers[0]
    for _ in range(LONGEST_PLAYOUT):
        if actor == CHANCE:
            move = game.roll(state, rng)
        elif not isinstance(actor, int) or not (moves := strategy.candidates(state, actor)):
            break
        else:
            move = _select(node, actor, moves, rng) if node else rng.choice(moves)
        state = game.advance(state, actor, move)
        if node:
            child = node.children.setdefault((actor, move), Node())
            visited.append((actor, child))
            node = child if child.visits else None
        if not (movers := game.to_move(state)) or time.monotonic() > deadline:
            break
        actor = rng.choice(movers)
    return visited, game.outcome(state)


def _select(node: Node, seat: int, moves: Sequence[str], rng: Random) -> str:
    tried = {move: child for move in moves if (child := node.children.get((seat, move)))}
    for child in tried.values():
        child.offers += 1
    if len(tried) < len(moves):
        return rng.choice([move for move in moves if move not in tried])

    def promise(move: str) -> float:
        child = tried[move]
        return child.reward / child.visits + EXPLORATION * sqrt(log(child.offers) / child.visits)

    return max(tried, key=promise)
