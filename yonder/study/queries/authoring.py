"""What an exercise's author is told about it."""

from dataclasses import replace
from typing import Any

from django.template.defaultfilters import pluralize

from games.bots import LEVELS
from records import disclosure
from records.exercises.exercise import Exercise, Goal
from records.exercises.judging import solution
from yonder.study import withholding
from yonder.study.access import Reading, Visit
from yonder.study.queries.exercises import exercise_in

MOST_NAMED = 6
NOTHING = "It asks for nothing: the solver has no move between its start and end. Add one, or set a goal."
SECRETS = "It asks for nothing until its match is over, as that still has secrets."
PRIVATE_NOTES = (
    "Some of its notes are not shown to readers, so their exercise is another. Show them your notes."
)
OVER = "The game is over where it starts, so the goal cannot be played."


def summary(reading: Reading, visit: Visit) -> dict[str, Any]:
    if not (exercise := exercise_in(reading)):
        warning = NOTHING if disclosure.is_open(reading.table.log) else SECRETS
        return {"asks": [], "warnings": [warning], "goal": None}
    warnings = []
    if exercise.goal and exercise.game.outcome(exercise.start):
        warnings.append(OVER)
    if exercise_in(replace(reading, user_id=None, visit=visit._replace(user_id=None))) != exercise:
        warnings.append(PRIVATE_NOTES)
    asks = [_goal(exercise, exercise.goal)] if exercise.goal else _answers(exercise)
    if exercise.task:
        asks.append("The solver reads the comment at its start first.")
    if reading.chapter and withholding.is_homework(reading.chapter):
        asks.append("It is set as homework, so it is closed to readers outside the class until that is due.")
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
    hints = sum(
        bool(one.hint) for one in (exercise, *(branch for branch in exercise.branches if branch.is_right))
    )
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
