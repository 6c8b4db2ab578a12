"""What a try and a hint are, in homework, in training and in a quiz alike."""

from collections.abc import Sequence

from records.exercises.exercise import Exercise
from records.exercises.judging import Judgement, judge, judge_own
from records.match.refusal import Refusal
from yonder.web import limits


def count(user_id: int, moves: Sequence[str]) -> None:
    """Against the limit on tries. A long one counts as several."""
    limits.ATTEMPTS.hit(user_id, amount=1 + len(moves) // limits.MOVES_A_REPLAY)


def judged(exercise: Exercise, moves: Sequence[str], only_own: bool) -> Judgement:
    if exercise.goal:
        raise Refusal("not_allowed", "This exercise is played out in a match against a bot.")
    return judge_own(exercise, moves) if only_own else judge(exercise, moves)


def check_has_hint(judgement: Judgement) -> None:
    if judgement.status != "continue" or not judgement.hint:
        raise Refusal("not_allowed", "There is no hint for this move.")
