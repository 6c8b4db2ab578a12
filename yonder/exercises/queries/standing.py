"""How far a solver is with an exercise."""

from typing import Any

from django.db.models import F, QuerySet

from games.lines import Step
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises.models import Attempt, StoredExercise
from yonder.study.queries import solving

ENDINGS = (Attempt.Kind.SOLVED, Attempt.Kind.GAVE_UP)


def attempts_at(user: User, stored: StoredExercise) -> QuerySet[Attempt]:
    return Attempt.objects.filter(exercise=stored, user=user).order_by("pk")


def standing_in(attempts: QuerySet[Attempt]) -> str:
    """Of one solver at one exercise: "open", "solved" or "gave_up"."""
    return attempts.filter(kind__in=ENDINGS).values_list("kind", flat=True).first() or "open"


def answer_for(user: User, stored: StoredExercise, at: int) -> dict[str, Any]:
    if standing_in(attempts_at(user, stored)) == "open":
        raise Refusal("forbidden", "The answer is shown once you have solved it or given up.")
    return solving.shown_answer(stored.exercise, at)


def shown_attempts(user: User, stored: StoredExercise) -> list[dict[str, Any]]:
    """A goal's moves are a whole match, so they are left out."""
    shown = []
    for one in attempts_at(user, stored).annotate(match=F("played__match")):
        steps = [] if one.match else solving.shown_steps(stored.exercise, [Step(*step) for step in one.steps])
        moves = [step["text"] for step in steps]
        shown.append({"id": one.pk, "kind": one.kind, "at": one.at, "moves": moves, "match": one.match})
    return shown
