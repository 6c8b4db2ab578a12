"""The demo's class, with a lesson and homework in two games."""

import random
from datetime import timedelta

from django.utils import timezone

from games import catalog
from records.exercises.authoring import QUIZ, START
from records.match_settings import MatchSettings
from records.notes.note import TreeNote
from yonder.accounts.models import SchoolClass, User
from yonder.classes.actions import homework, lesson, pupils
from yonder.classes.queries.people import pupils_of
from yonder.club.demo import playing, puzzles
from yonder.exercises.actions import solving, training
from yonder.exercises.models import StoredExercise
from yonder.study.actions import studies
from yonder.study.models import Study

PUPILS = [f"demo-pupil-{number}" for number in range(1, 7)]
GAMES = ("drop-four", "chess")
EXERCISES_A_GAME, OPENING = 2, 6


def fill(coach: User, rng: random.Random) -> None:
    school_class, _ = pupils.create_class(coach, "Demo Class", PUPILS)
    members = [member.user for member in pupils_of(school_class)]
    _teach(coach, school_class, members, rng)
    due = timezone.now() + timedelta(days=7)
    assignment, _ = homework.assign(coach, school_class, _study(coach, rng).pk, due)
    exercises = [one.exercise for one in assignment.exercises.all()]
    for done, pupil in enumerate(members):
        for stored in exercises[:done]:
            _try(pupil, stored, rng)
    for slug in (*GAMES, GAMES[0]):
        if exercise := puzzles.win_at_once(slug, rng):
            training.add(coach.pk, f"{exercise.game.name}: win at once", exercise)


def _teach(coach: User, school_class: SchoolClass, members: list[User], rng: random.Random) -> None:
    """The first game is played out, and the second is left in play."""
    levels: dict[int | None, int] = {member.pk: 1 for member in members}
    for slug, moves in zip(GAMES, (None, OPENING), strict=True):
        games = lesson.LessonGames(MatchSettings.checked(slug), pupils=[one.username for one in members])
        for match_id in lesson.pair(coach, school_class, games):
            playing.play(match_id, levels, rng, moves)


def _study(coach: User, rng: random.Random) -> Study:
    study = studies.create(coach, {"title": "Demo Homework", "visibility": "private"})
    for slug in GAMES:
        game = catalog.load(slug)
        for number in range(1, EXERCISES_A_GAME + 1):
            if exercise := puzzles.win_at_once(slug, rng):
                actors, moves = zip(*exercise.line, strict=True)
                notes = [
                    TreeNote(1, 1, moves=list(moves), actors=list(actors)),
                    TreeNote(2, 1, 1, len(moves), text=exercise.task, commands={QUIZ: START}),
                    TreeNote(3, 1, 1, len(moves), [exercise.branches[0].move], [exercise.seat]),
                ]
                studies.add_chapter(coach, study, game, f"{game.name}: win at once, {number}", True, notes)
    return study


def _try(pupil: User, stored: StoredExercise, rng: random.Random) -> None:
    """Some guess before they find the answer."""
    exercise = stored.exercise
    guesses = rng.sample(exercise.game.legal_moves(exercise.start, exercise.seat), rng.randrange(3))
    for move in [*guesses, exercise.branches[0].move]:
        solving.attempt(pupil, stored, [move])
