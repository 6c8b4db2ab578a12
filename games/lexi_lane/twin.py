"""For the tests of secrecy: the same play with other hidden tiles."""

from collections.abc import Sequence
from math import inf
from random import Random

from games import lines
from games.core.claims import VALID
from games.core.game import CHANCE, PASS, REFEREE, Actor
from games.lexi_lane.rules import LexiLane
from games.lexi_lane.strategy import LexiLaneStrategy


def other_tiles(
    game: LexiLane, line: Sequence[tuple[Actor, str]], viewer: int | None, rng: Random
) -> list[str]:
    """Since its last word, a hidden seat drew and swapped other tiles, and had other words refused."""
    before = lines.states(game, line)
    last_word = {before[index].turn: index for index, step in enumerate(line) if step == (REFEREE, VALID)}
    state, moves = game.start(), []
    for index, (actor, move) in enumerate(line):
        seat = state.refills[0] if actor == CHANCE else state.turn
        if seat != viewer and index > last_word.get(seat, -1) and move != PASS:
            if actor == CHANCE:
                move = game.roll(state, rng)
            elif move.startswith("swap:"):
                move = rng.choice(game.legal_moves(state, seat)[1:])
            elif actor != REFEREE:
                move = LexiLaneStrategy(game).choose(state, seat, 1, inf, rng) or PASS
        state = game.play(state, actor, move)
        moves.append(move)
    return moves
