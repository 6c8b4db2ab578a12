"""Whether a match that was played from an exercise's position has reached its goal."""

from collections.abc import Sequence
from typing import NamedTuple

from games.lines import Step
from records.exercises.exercise import Exercise
from records.match.events import Time
from records.match.state import MatchState


class GoalResult(NamedTuple):
    is_reached: bool
    steps: Sequence[Step]  # up to where it was decided
    at: Time


def result_of(exercise: Exercise, match: MatchState) -> GoalResult | None:
    """None while it is open, and for a match that was aborted.

    To win, the solver's side must win alone. To hold, it must not rank below another, or else have made the
    goal's moves and be on turn again.
    """
    goal, seat = exercise.goal, exercise.seat
    if not goal:
        return None
    steps: list[Step] = []
    made = 0
    for position in reversed([*match.position.backwards()]):
        if (event := position.move) and event.actor is not None:
            steps.append(Step(event.actor, event.data["move"]))
            made += event.actor == seat
            is_answered = event.actor != seat and seat in position.movers
            if goal.moves and made >= goal.moves and is_answered:
                return GoalResult(True, steps, event.at)
    if seat in match.retired:  # with more seats, a bot plays on for one that has resigned
        return GoalResult(False, steps, match.event.at)
    if match.status != "finished" or not (outcome := match.outcome):
        return None
    has_won = set(outcome.winners) == set(match.game.team(seat))
    has_held = outcome.ranks[seat] == 1
    return GoalResult(has_won if goal.kind == "win" else has_held, steps, match.event.at)
