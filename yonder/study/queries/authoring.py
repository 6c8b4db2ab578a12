"""What an exercise's author is told about it."""

from typing import Any

from django.template.defaultfilters import pluralize

from games.bots import LEVELS
from records import disclosure
from records.exercises.exercise import Exercise, Goal
from records.exercises.judging import solution
from yonder.study import withholding
from yonder.study.access import Reading
from yonder.study.queries.exercises import exercise_for_readers, exercise_in

MOST_NAMED = 6
NOTHING = "It asks for nothing: the solver has no move between its start and end. Add one, or set a goal."
SECRETS = "It asks for nothing until its match is over, as that still has secrets."
PRIVATE_NOTES = "Some of its notes are not shown to readers, so solvers do not get those."
OVER = "The game is over where it starts, so the goal cannot be played."


def summary(reading: Reading) -> dict[str, Any]:
    if not (exercise := exercise_in(reading)):
        warning = NOTHING if disclosure.is_open(reading.table.log) else SECRETS
        return {"asks": [], "warnings": [warning], "goal": None}
    warnings = []
    if exercise.goal and exercise.game.outcome(exercise.start):
        warnings.append(OVER)
    if exercise_for_readers(reading) != exercise:
        warnings.append(PRIVATE_NOTES)
    asks = [_goal(exercise, exercise.goal)] if exercise.goal else _answers(exercise)
    if exercise.task:
        asks.append("The solver reads the comment at its start first.")
    if reading.chapter and withholding.is_homework(reading.chapter):
        asks.append(
            "It is homework, so it is closed outside the class until that is due and all have done it."
        )
    return {"asks": asks, "warnings": warnings, "goal": exercise.goal and exercise.goal._asdict()}


def _goal(exercise: Exercise, goal: Goal) -> str:
    aim = "win" if goal.kind == "win" else "not lose"
    length = f" for {goal.moves} move{pluralize(goal.moves)}" if goal.moves else ""
    return (
        f"{exercise.game.sides[exercise.seat]} must {aim}{length} against the {LEVELS[goal.level].name} bot."
    )


def _answers(exercise: Exercise) -> list[str]:
    game, state, moves = exercise.game, exercise.start, []
    for step in solution(exercise).steps:
        if step.actor == exercise.seat:
            moves.append(game.describe(state, *step))
        state = game.play(state, *step)
    named = ", ".join(moves[:MOST_NAMED]) + (" and more" if len(moves) > MOST_NAMED else "")
    own = [branch for branch in exercise.branches if branch.actor == exercise.seat]
    right = [branch.parent for branch in own if branch.is_right]
    others = len(right) - len(set(right))
    explained = sum(bool(branch.comment) for branch in own if not branch.is_right)
    hints = bool(exercise.hint) + sum(bool(one.hint) for one in exercise.branches if one.is_right)
    extras = [
        f"{count} {name}"
        for count, name in (
            (others, f"other right move{pluralize(others)}"),
            (explained, f"explained wrong tr{pluralize(explained, 'y,ies')}"),
            (hints, f"hint{pluralize(hints)}"),
        )
        if count
    ]
    asked = f"{game.sides[exercise.seat]} must find {len(moves)} move{pluralize(len(moves))}: {named}."
    return [asked, f"It has {', '.join(extras)}."] if extras else [asked]
