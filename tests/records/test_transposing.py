"""Tries that are right although they are not spelt as the solution is."""

import pytest

import games
from games import lines
from records.exercises.exercise import Branch, Exercise
from records.exercises.judging import judge

ONE, TWO, THREE = "1:4+4+4", "2:-", "3:2+3+3"


def exercise_of(slug, before, solution):
    game = games.load(slug)
    state, steps = game.start(), []
    for move in [*before, *solution]:
        step, state = lines.take(game, state, move)
        steps.append(step)
    line, asked = steps[: len(before)], steps[len(before) :]
    branches = [Branch(number - 1 if number else None, *step) for number, step in enumerate(asked)]
    return Exercise(slug, game.options, game.rules_version, line, asked[0].actor, branches)


@pytest.mark.parametrize(
    ("moves", "status"),
    [("d d e", "solved"), ("d d d c e", "solved"), ("d d", "continue"), ("d d a", "wrong")],
)
def test_own_moves_that_look_like_the_whole_line_are_not_called_wrong(moves, status):
    assert judge(exercise_of("drop-four", [], ["d", "d", "d", "c", "e"]), moves.split()).status == status


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        ([THREE], "continue"),
        ([THREE, ONE, TWO], "solved"),
        ([ONE, THREE, TWO], "solved"),
        ([THREE, "1:-"], "wrong"),
        (["1:-"], "wrong"),
    ],
)
def test_a_turn_is_right_in_any_order_that_reaches_its_position(moves, status):
    exercise = exercise_of("black-hole", ["roll:4,3,4,3,4,2"], [ONE, TWO, THREE])
    assert judge(exercise, moves).status == status
