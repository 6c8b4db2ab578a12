"""Trying a stored exercise. The caller has checked that the user may open it."""

from collections.abc import Sequence

from django.db import transaction

from games.lines import Step
from records.exercises.judging import Judgement, opening
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises.actions import storing, training, trying
from yonder.exercises.models import Attempt, StoredExercise
from yonder.exercises.queries.standing import attempts_at, standing_in
from yonder.web import limits


def attempt(
    user: User, stored: StoredExercise, moves: Sequence[str], key: str = "", only_own: bool = False
) -> Judgement:
    """Records a try that has ended, once for each `key`, until the user has solved it or given up."""
    trying.count(user.pk, moves)
    judged = trying.judged(stored.exercise, moves, only_own)
    if judged.status != "continue":
        _record(user, stored, judged.status, judged.steps, key)
    return judged


def take_hint(user: User, stored: StoredExercise, own_moves: Sequence[str] = ()) -> Judgement:
    """The moves count as a try, or asking for hints would test them for nothing."""
    judged = attempt(user, stored, own_moves, only_own=True) if own_moves else opening(stored.exercise)
    trying.check_has_hint(judged)
    _record(user, stored, Attempt.Kind.HINT, judged.steps, "hint")
    return judged


def give_up(user: User, stored: StoredExercise) -> None:
    _record(user, stored, Attempt.Kind.GAVE_UP, (), "")


def hold_solver(user_id: int, stored: StoredExercise) -> None:
    """Until the transaction ends, so that tries are recorded in turn, and the exercise stays."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user_id)
    if not storing.hold([stored.pk]):
        raise Refusal("not_found", "This exercise has been taken away.")


@transaction.atomic
def _record(user: User, stored: StoredExercise, kind: str, steps: Sequence[Step], key: str) -> None:
    hold_solver(user.pk, stored)
    earlier, pairs = attempts_at(user, stored), [list(step) for step in steps]
    if standing_in(earlier) != "open" or (key and earlier.filter(kind=kind, key=key, steps=pairs).exists()):
        return
    if kind == Attempt.Kind.WRONG:
        check_room(user, stored)
    Attempt.objects.create(exercise=stored, user=user, kind=kind, steps=pairs, key=key)
    if kind == Attempt.Kind.GAVE_UP or (
        kind == Attempt.Kind.SOLVED and earlier.filter(kind=Attempt.Kind.WRONG)
    ):
        training.add_missed(user, stored)


def check_room(user: User, stored: StoredExercise) -> None:
    if attempts_at(user, stored).filter(kind=Attempt.Kind.WRONG).count() >= limits.WRONG_TRIES:
        raise Refusal(
            "not_allowed",
            "That is more than {most} wrong tries. Give up, and look at the answer.",
            most=limits.WRONG_TRIES,
        )
