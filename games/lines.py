"""Lines of play outside a match: for variations, the explorer, and playing on from a position."""

import random
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from games import words
from games.core.claims import INVALID, VALID, VERDICTS
from games.core.game import CHANCE, REFEREE, Actor, Game, IllegalMove

DRAW = "?"  # in place of a move of chance or the referee: has one drawn, or looked up
MOST_OUTCOMES = 216  # three dice


class Step(NamedTuple):
    actor: Actor
    move: str


def follow(game: Game[Any], state: Any, steps: Iterable[Iterable[Any]]) -> Any:
    for actor, move in steps:
        state = game.play(state, actor, move)
    return state


def states(game: Game[Any], steps: Iterable[Iterable[Any]]) -> list[Any]:
    """The start, and the state after each step."""
    return list(accumulate(steps, lambda state, step: game.play(state, *step), initial=game.start()))


def take(game: Game[Any], state: Any, move: str, actor: Actor | None = None) -> tuple[Step, Any]:
    """A move as the log would spell it, and the state after it. Without an actor, whoever can makes it."""
    movers = game.to_move(game.reopened(state)) if actor is None else (actor,)
    if actor is None and (move == DRAW or move in VERDICTS):
        movers = tuple(mover for mover in movers if not isinstance(mover, int)) or movers
    refusals = []
    for mover in movers:
        try:
            game.check_turn(game.reopened(state), mover)
            spelt = _drawn(game, state, mover) if move == DRAW else game.spell(state, mover, move.strip())
            return Step(mover, spelt), game.play(state, mover, spelt)
        except IllegalMove as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else IllegalMove("The game is over.")


def described(game: Game[Any], before: Any, actor: Actor, move: str) -> dict[str, Any]:
    """A legal move, with what a move list needs to show it."""
    return {
        "actor": actor,
        "move": move,
        "text": game.describe(before, actor, move),
        "concerns": None if isinstance(actor, int) else game.concerns(before, actor),
        "is_claim": len(game.pending(game.play(before, actor, move))) > len(game.pending(before)),
    }


def _drawn(game: Game[Any], state: Any, actor: Actor) -> str:
    if actor == CHANCE:
        return game.roll(state, random.SystemRandom())
    if actor == REFEREE and (claims := game.pending(state)):
        return VALID if all(map(words.is_word, claims[0].words)) else INVALID
    if actor == REFEREE and (timer := game.timer(state)) and timer.move:
        return timer.move
    raise IllegalMove("There is nothing to draw here.")


class Odometer:
    """Dice that go through every series of draws in turn."""

    def __init__(self) -> None:
        self.wheels: list[list[int]] = []  # each a value and its bound
        self.used = 0

    def randrange(self, stop: int, /) -> int:
        if self.used == len(self.wheels):
            self.wheels.append([0, stop])
        self.used += 1
        return self.wheels[self.used - 1][0]

    def advance(self) -> bool:
        self.used = 0
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def picks(game: Game[Any], state: Any) -> list[Step]:
    """What chance and the referee could do now. Of a roll with very many outcomes, only DRAW."""
    movers, steps = game.to_move(state), []
    if CHANCE in movers:
        steps += [Step(CHANCE, move) for move in (DRAW, *_outcomes(game, state))]
    if REFEREE in movers and game.pending(state):
        steps += [Step(REFEREE, move) for move in (DRAW, *VERDICTS)]
    elif (timer := game.timer(state)) and timer.actor == REFEREE and timer.move:
        steps.append(Step(REFEREE, timer.move))
    return steps


def _outcomes(game: Game[Any], state: Any) -> list[str]:
    dice, found = Odometer(), set()
    for _ in range(MOST_OUTCOMES):
        found.add(game.roll(state, dice))
        if not dice.advance():
            return sorted(found)
    return []
