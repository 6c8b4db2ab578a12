"""The positions of an exercise, by which the engine and the explorer know a copy of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import orjson

from games import Game, key_of
from records.exercises.exercise import Exercise


def public_key(game: Game[Any], state: Any) -> bytes:
    """Only what is public counts: a copy may have invented the rest, and a refusal must not give it away."""
    seen = game.view(state, None) if game.has_secrets else game.position_key(state)
    return orjson.dumps(seen, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS)


class ExercisePositions(NamedTuple):
    public_keys: frozenset[bytes]  # of its start, and wherever else it asks for a move
    search_keys: frozenset[str]  # the same positions, as the index of the archive knows them
    opening: int | None  # its length, if it begins where every match does

    @classmethod
    def of(cls, exercise: Exercise) -> Self:
        game = exercise.game
        states: dict[int | None, Any] = {None: exercise.start}
        depths: dict[int | None, int] = {None: 0}
        asked: set[int | None] = {None}
        for index, branch in enumerate(exercise.branches):
            if branch.is_right:
                states[index] = game.play(states[branch.parent], branch.actor, branch.move)
                depths[index] = depths[branch.parent] + 1
                if branch.actor == exercise.seat:
                    asked.add(branch.parent)
        is_opening = not (exercise.line or game.is_set_up or exercise.goal)
        return cls(
            frozenset(public_key(game, states[index]) for index in asked),
            frozenset(key_of(game, states[index]) for index in asked),
            max(depths.values()) if is_opening else None,
        )

    def lie_on(self, line: Sequence[bytes]) -> bool:
        """Whether a line of public keys leads through them.

        Whatever follows the start counts, or a refusal would tell which move is right. All matches pass
        through the usual start, so there it counts only as far as the exercise goes.
        """
        if self.opening is not None:
            return len(line) <= self.opening + 1 and line[0] in self.public_keys
        return not self.public_keys.isdisjoint(line)
