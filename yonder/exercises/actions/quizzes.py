"""A quiz whose goal is played out against a bot, as homework's is."""

from dataclasses import replace
from hashlib import blake2b

import orjson

from records.exercises.exercise import Exercise
from records.models import ID_LENGTH
from yonder.accounts.models import User
from yonder.exercises.actions import goals
from yonder.exercises.models import StoredExercise
from yonder.exercises.queries.standing import attempts_at, standing_in
from yonder.study.models import Chapter

TITLE = "Quiz"


def _as_stored(chapter: Chapter, exercise: Exercise) -> StoredExercise:
    """One for each position and goal of a chapter. It has none of the author's words, as it outlives them."""
    content = replace(exercise, task="", hint="").as_json()
    key = blake2b(orjson.dumps([chapter.pk, content], option=orjson.OPT_SORT_KEYS)).hexdigest()
    return StoredExercise(id=key[:ID_LENGTH], title=TITLE, content=content)


def play(user: User, chapter: Chapter, exercise: Exercise) -> str:
    """Returns the match's id."""
    stored = _as_stored(chapter, exercise)
    if exercise.goal:
        StoredExercise.objects.bulk_create([stored], ignore_conflicts=True)
    return goals.play(user, stored, f"{chapter.get_absolute_url()}solve/")


def has_reached_goal(user: User, chapter: Chapter, exercise: Exercise) -> bool:
    goals.catch_up(user, stored := _as_stored(chapter, exercise))
    return standing_in(attempts_at(user, stored)) == "solved"
