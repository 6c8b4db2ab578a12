"""No help from the engine or the archive on a position that is one's homework."""

from collections.abc import Callable, Sequence
from typing import Any

from games import Game
from records.match.refusal import Refusal
from yonder.study import withholding
from yonder.study.exercise_positions import public_key

IN_HOMEWORK = "Your homework has this position. Ask again when you have solved it or given up."


def is_on_line(user_id: int | None, game: Game[Any], states: Callable[[], Sequence[Any]]) -> bool:
    """`states` gives the line, and is called only for someone who has homework in that game."""
    if user_id is None or not (exercises := list(withholding.homework.positions(user_id, game.slug))):
        return False
    line = [public_key(game, state) for state in states()]
    return any(positions.lie_on(line) for positions in exercises)


def check_line(user_id: int | None, game: Game[Any], states: Callable[[], Sequence[Any]]) -> None:
    if is_on_line(user_id, game, states):
        raise Refusal("not_allowed", IN_HOMEWORK)


def check_key(user_id: int | None, game: Game[Any], key: str) -> None:
    if user_id and any(key in one.search_keys for one in withholding.homework.positions(user_id, game.slug)):
        raise Refusal("not_allowed", IN_HOMEWORK)
