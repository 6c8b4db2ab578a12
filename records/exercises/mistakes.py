"""An exercise on a move that was played in a game. It names nobody, as others may be asked to solve it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games import Game, key_of
from games.lines import Step
from records.exercises.exercise import Branch, Exercise

TASK = "A mistake was made here in a game. Find a better move."


def exercise_on(
    game: Game[Any], line: Sequence[Step], seat: int, played: str, examined: Mapping[str, Any]
) -> Exercise:
    """`examined` has the answers, the chances after the best and after the played move, and any reply."""
    asked = Exercise(game.slug, game.options, game.rules_version, line, seat, task=TASK)
    (best, *others), reply = examined["answers"], examined["reply"]
    why = "This is the move that was played."
    if reply:
        why += f" It allows {_as_text(reply)}."
    why += f" It lowers the winning chances from {examined['chances']:.0%} to {examined['left']:.0%}."
    better = f"In the game, {_as_text(game.describe(asked.start, seat, played))} was played."
    right = [Branch(None, seat, move, comment=better) for move in (best, *others)]
    return replace(asked, branches=[*right, Branch(None, seat, played, is_right=False, comment=why)])


def position_of(exercise: Exercise) -> str:
    """Equal for exercises that begin with the same question."""
    return f"{key_of(exercise.game, exercise.start)}-{exercise.seat}"


def _as_text(move: str) -> str:
    """For Markdown."""
    return re.sub(r"[\\`*_\[\]<>&~]", r"\\\g<0>", move)
