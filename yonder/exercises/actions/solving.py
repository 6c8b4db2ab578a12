"""Trying a stored exercise. The caller has checked that the user may open it.

With `since`, what was recorded before then does not count, so an exercise can be set again.
"""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from games.lines import Step
from records.exercises.judging import Judgement, judge, judge_own, opening
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises.actions import storing, training
from yonder.exercises.models import Attempt, StoredExercise
from yonder.exercises.queries.standing import attempts_at, standing_in
from yonder.web import limits


def attempt(
    user: User,
    stored: StoredExercise,
    moves: Sequence[str],
    key: str = "",
    only_own: bool = False,
    since: datetime | None = None,
) -> Judgement:
    """Records a try that has ended, once for each `key`, until the user has solved it or given up."""
    limits.ATTEMPTS.hit(user.pk, amount=1 + len(moves) // limits.MOVES_A_REPLAY)
    if stored.exercise.goal:
        raise Refusal("not_allowed", "This exercise is played out in a match against a bot.")
    judged = (judge_own if only_own else judge)(stored.exercise, moves)
    if judged.status != "continue":
        _record(user, stored, judged.status, judged.steps, key, since)
    return judged


def take_hint(
    user: User, stored: StoredExercise, own_moves: Sequence[str] = (), since: datetime | None = None
) -> Judgement:
    """The moves count as a try, or asking for hints would test them for nothing."""
    if own_moves:
        judged = attempt(user, stored, own_moves, only_own=True, since=since)
    else:
        judged = opening(stored.exercise)
    if judged.status != "continue" or not judged.hint:
        raise Refusal("not_allowed", "There is no hint for this move.")
    _record(user, stored, Attempt.Kind.HINT, judged.steps, "hint", since)
    return judged


def give_up(user: User, stored: StoredExercise, since: datetime | None = None) -> None:
    _record(user, stored, Attempt.Kind.GAVE_UP, (), "", since)


def hold_solver(user_id: int, stored: StoredExercise) -> None:
    """Until the transaction ends, so that tries are recorded in turn, and the exercise stays."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user_id)
    if not storing.hold([stored.pk]):
        raise Refusal("not_found", "This exercise has been taken away.")


@transaction.atomic
def _record(
    user: User, stored: StoredExercise, kind: str, steps: Sequence[Step], key: str, since: datetime | None
) -> None:
    hold_solver(user.pk, stored)
    earlier, pairs = attempts_at(user, stored, since), [list(step) for step in steps]
    if standing_in(earlier) != "open" or (key and earlier.filter(kind=kind, key=key, steps=pairs).exists()):
        return
    if kind == Attempt.Kind.WRONG:
        check_room(user, stored, since)
    Attempt.objects.create(exercise=stored, user=user, kind=kind, steps=pairs, key=key)
    if kind == Attempt.Kind.GAVE_UP or (
        kind == Attempt.Kind.SOLVED and earlier.filter(kind=Attempt.Kind.WRONG)
    ):
        training.add_missed(user, stored)


def check_room(user: User, stored: StoredExercise, since: datetime | None = None) -> None:
    if attempts_at(user, stored, since).filter(kind=Attempt.Kind.WRONG).count() >= limits.WRONG_TRIES:
        raise Refusal(
            "not_allowed",
            "That is more than {most} wrong tries. Give up, and look at the answer.",
            most=limits.WRONG_TRIES,
        )
