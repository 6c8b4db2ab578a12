"""A turn of several moves is right by any way that leads to the same position."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from games import Game, IllegalMove, lines
from games.lines import Step
from records.exercises.exercise import Exercise

MOST_TRIED = 2000  # moves in one search, as a request waits for it


def turn_to(exercise: Exercise, index: int | None) -> list[int]:
    """The solver's branches in a row that end with this one."""
    turn: list[int] = []
    while index is not None and exercise.branches[index].actor == exercise.seat:
        turn.insert(0, index)
        index = exercise.branches[index].parent
    return turn


def moves_in_turn(exercise: Exercise, steps: Sequence[Step]) -> int:
    return next(
        (count for count, step in enumerate(reversed(steps)) if step.actor != exercise.seat), len(steps)
    )


def way_back(exercise: Exercise, branch: int | None, steps: Sequence[Step]) -> tuple[int, int] | None:
    """For steps that have left the solution after `branch`, within the solver's turn.

    Gives the branch that ends a right turn whose position they can still reach, and in how many moves.
    """
    game, made = exercise.game, moves_in_turn(exercise, steps)
    if on_line := turn_to(exercise, branch):
        branch = exercise.branches[on_line[0]].parent
    turns = [turn_to(exercise, end) for end in _ends(exercise, branch)]
    if (longest := max(map(len, turns), default=0)) < 2:
        return None
    start = lines.follow(game, exercise.start, steps[: len(steps) - made])
    ways = {turn[-1]: [Step(exercise.seat, exercise.branches[one].move) for one in turn] for turn in turns}
    targets = {game.position_key(lines.follow(game, start, way)): end for end, way in ways.items()}
    written = sorted({step.move for way in ways.values() for step in way})
    state = lines.follow(game, start, steps[len(steps) - made :])
    # The author's own moves come first, so that another order is found however many others there are.
    return _search(game, exercise.seat, state, targets, longest - made, lambda _: written) or _search(
        game, exercise.seat, state, targets, longest - made, lambda one: game.moves(one, exercise.seat)
    )


def _ends(exercise: Exercise, index: int | None) -> list[int]:
    ends, waiting = [], [index]
    while waiting:
        last = waiting.pop()
        own = [number for number, one in exercise.after(last) if one.is_right and one.actor == exercise.seat]
        waiting += own
        if not own and last is not None and last != index:
            ends.append(last)
    return ends


def _search(
    game: Game[Any],
    seat: int,
    state: Any,
    targets: dict[Any, int],
    most_moves: int,
    moves_at: Callable[[Any], Iterable[str]],
) -> tuple[int, int] | None:
    if (key := game.position_key(state)) in targets:
        return targets[key], 0
    waiting, seen, tried = [(state, 0)], {key}, 0
    for before, count in waiting:
        if count >= most_moves or seat not in game.to_move(before):
            continue
        for move in moves_at(before):
            if (tried := tried + 1) > MOST_TRIED:
                return None
            with suppress(IllegalMove):
                _, after = lines.take(game, before, move, seat)
                if (key := game.position_key(after)) in targets:
                    return targets[key], count + 1
                if key not in seen:
                    seen.add(key)
                    waiting.append((after, count + 1))
    return None
