"""What the games share in which every turn starts with a roll."""

from typing import Protocol, TypeVar

from games.core import dice
from games.core.game import CHANCE, Actor, Dice, Game


class Turn(Protocol):
    @property
    def turn(self) -> int: ...
    @property
    def dice(self) -> tuple[int, ...]: ...  # empty until they are rolled


State = TypeVar("State", bound=Turn)


class RollingGame(Game[State]):
    has_chance = True

    def dice_to_roll(self, state: State) -> int:
        return 2

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if self.outcome(state) else (state.turn if state.dice else CHANCE,)

    def roll(self, state: State, rng: Dice) -> str:
        return dice.roll(rng, self.dice_to_roll(state))

    def describe(self, state: State, actor: Actor, move: str) -> str:
        return dice.describe(move) if actor == CHANCE else move

    def concerns(self, state: State, actor: Actor) -> int:
        return state.turn
