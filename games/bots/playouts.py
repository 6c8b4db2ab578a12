"""Monte Carlo tree search. It needs only the rules, and copes with dice, secrets and any number of seats."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from typing import Any

from games.bots.levels import Level
from games.core.game import CHANCE, Actor
from games.core.strategy import Strategy

EXPLORATION = 0.9
LONGEST_PLAYOUT = 300


@dataclass(slots=True)
class Node:
    visits: int = 0
    reward: float = 0  # for the seat whose move led here
    children: dict[tuple[Actor, str], "Node"] = field(default_factory=dict)


def rank(
    strategy: Strategy[Any, Any], state: Any, seat: int, skill: Level, deadline: float, rng: random.Random
) -> list[str]:
    """The seat's moves, best first."""
    root = Node()
    while root.visits < skill.playouts and time.monotonic() < deadline:
        _sample(strategy, root, strategy.game.redraw(state, seat, rng), seat, deadline, rng)

    def merit(move: str) -> tuple[int, float]:
        node = root.children.get((seat, move), Node())
        return node.visits, node.reward

    moves = list(strategy.candidates(state, seat))
    rng.shuffle(moves)
    return sorted(moves, key=merit, reverse=True)


def _sample(
    strategy: Strategy[Any, Any], root: Node, state: Any, seat: int, deadline: float, rng: random.Random
) -> None:
    """Follows the tree to a new node, plays on at random, and credits the result along the way."""
    game = strategy.game
    node: Node | None = root
    visited: list[tuple[Actor, Node]] = []
    actor: Actor = seat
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

    outcome = game.outcome(state)
    root.visits += 1
    for actor, child in visited:
        child.visits += 1
        if isinstance(actor, int):
            child.reward += actor in outcome.winners if outcome and outcome.winners else 1 / game.seats


def _select(node: Node, seat: int, moves: Sequence[str], rng: random.Random) -> str:
    if untried := [move for move in moves if (seat, move) not in node.children]:
        return rng.choice(untried)

    def promise(move: str) -> float:
        child = node.children[seat, move]
        return child.reward / child.visits + EXPLORATION * sqrt(log(node.visits) / child.visits)

    return max(moves, key=promise)
