"""Setting homework, and changing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from records.exercises.exercise import Exercise
from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass, User
from yonder.classes.actions.checks import check_coach, locked
from yonder.classes.models import AssignedExercise, Assignment
from yonder.classes.phrases import HOMEWORK, HomeworkNews
from yonder.classes.queries import progress
from yonder.classes.queries.freezing import LeftOut, exercises_of
from yonder.classes.queries.homework import NO_SUCH_HOMEWORK, pupils_for
from yonder.exercises.actions import storing
from yonder.exercises.models import Attempt
from yonder.notices.actions.notices import notify
from yonder.study.models import Study
from yonder.web import limits, sizes
from yonder.web.errors import found

REMINDER = timedelta(days=1)  # before it is due, or halfway if there are not two days left


def assign(
    coach: User, school_class: SchoolClass, study_id: str, due: datetime
) -> tuple[Assignment, list[LeftOut]]:
    """Freezes the study's exercises as the coach sees them now."""
    check_coach(coach, school_class)
    study, exercises, left_out = exercises_of(coach, study_id)
    return _create(coach, school_class, study.title, due, exercises, study=study), left_out


def assign_exercises(
    coach: User,
    school_class: SchoolClass,
    title: str,
    due: datetime,
    exercises: Sequence[tuple[str, Exercise]],
    pupil: User | None = None,
) -> Assignment:
    """Titled exercises that come from no study, for the class or for one of its pupils."""
    check_coach(coach, school_class)
    if pupil and not school_class.members.filter(user=pupil, is_coach=False).exists():
        raise Refusal(
            "bad_request", "{name} is not a pupil of this class.", field="pupil", name=pupil.username
        )
    return _create(coach, school_class, title, due, [(None, *titled) for titled in exercises], pupil=pupil)


@transaction.atomic
def _create(
    coach: User,
    school_class: SchoolClass,
    title: str,
    due: datetime,
    exercises: Sequence[tuple[int | None, str, Exercise]],
    study: Study | None = None,
    pupil: User | None = None,
) -> Assignment:
    """The same again, as from a double tap, gives the first."""
    _check_count(len(exercises))
    school_class = locked(school_class)
    terms = {"title": title[: sizes.TITLE], "due": due, "study": study, "pupil": pupil}
    for twin in school_class.assignments.filter(**terms):
        held = twin.exercises.filter(is_current=True).values_list("chapter", "exercise__content")
        if list(held) == [(chapter, exercise.as_json()) for chapter, _, exercise in exercises]:
            return twin
    if school_class.assignments.count() >= sizes.ASSIGNMENTS:
        raise Refusal(
            "not_allowed", "A class can have {most:,} assignments. Delete an old one.", most=sizes.ASSIGNMENTS
        )
    limits.ASSIGNED.hit(coach.pk, amount=len(exercises))
    assignment = school_class.assignments.create(remind_at=_reminder_for(due), **terms)
    stored = storing.store((name, exercise) for _, name, exercise in exercises)
    AssignedExercise.objects.bulk_create(
        AssignedExercise(assignment=assignment, exercise=one, chapter=exercises[rank][0], rank=rank)
        for rank, one in enumerate(stored)
    )
    _tell_newcomers(assignment)
    return assignment


def update_from_study(coach: User, assignment: Assignment) -> list[LeftOut]:
    """A chapter that asks for something else becomes a new exercise. The old one stays if it has records."""
    check_coach(coach, assignment.school_class)
    if not assignment.study_id:
        raise Refusal("not_allowed", "This homework has no study to take changes from.")
    study, exercises, left_out = exercises_of(coach, assignment.study_id)
    _check_count(len(exercises))
    limits.ASSIGNED.hit(coach.pk, amount=len(exercises))
    with transaction.atomic():
        assignment = _held(assignment)
        earlier, current, added = list(assignment.exercises.select_related("exercise")), [], []
        for rank, (chapter, title, exercise) in enumerate(exercises):
            versions = (one for one in earlier if one.chapter == chapter)
            same = next((one for one in versions if storing.reword(one.exercise, title, exercise)), None)
            if not same:
                [stored] = storing.store([(title, exercise)])
                same = assignment.exercises.create(exercise=stored, chapter=chapter)
                added.append(stored.pk)
            assignment.exercises.filter(pk=same.pk).update(rank=rank, is_current=True)
            current.append(same.pk)
        replaced = assignment.exercises.exclude(pk__in=current)
        storing.hold(replaced.values_list("exercise", flat=True))  # or a try at this moment would be lost
        tried = Attempt.objects.filter(user__in=pupils_for(assignment).values("user")).values("exercise")
        replaced.exclude(exercise__in=tried).delete()
        replaced.update(is_current=False)
        Assignment.objects.filter(pk=assignment.pk).update(title=study.title)
        if added:
            _tell(assignment, _pupils(assignment), f"added:{added[0]}", HomeworkNews.CHANGED)
    return left_out


@transaction.atomic
def change_due(coach: User, assignment: Assignment, due: datetime) -> None:
    check_coach(coach, assignment.school_class)
    if (assignment := _held(assignment)).due != due:
        assignment.due, assignment.remind_at = due, _reminder_for(due)
        assignment.save(update_fields=["due", "remind_at"])
        _tell(assignment, progress.unfinished(assignment), f"moved:{due.timestamp()}", HomeworkNews.MOVED)


def delete(coach: User, assignment: Assignment) -> None:
    """With all that its pupils have done."""
    check_coach(coach, assignment.school_class)
    Assignment.objects.filter(pk=assignment.pk).delete()


@transaction.atomic
def follow(assignment_id: str) -> None:
    """Tells pupils who have joined since, and reminds once. It stores that in the same transaction."""
    assignment = _held(Assignment(pk=assignment_id))
    _tell_newcomers(assignment)
    if assignment.remind_at and assignment.remind_at <= timezone.now():
        key = f"due:{assignment.due.timestamp()}"
        _tell(assignment, progress.unfinished(assignment), key, HomeworkNews.DUE_SOON)
        assignment.remind_at = None
        assignment.save(update_fields=["remind_at"])


def _held(assignment: Assignment) -> Assignment:
    return found(Assignment.objects.select_for_update(no_key=True).filter(pk=assignment.pk), NO_SUCH_HOMEWORK)


def _pupils(assignment: Assignment, after: int = 0) -> list[int]:
    return list(pupils_for(assignment).filter(pk__gt=after).values_list("user", flat=True))


def _tell_newcomers(assignment: Assignment) -> None:
    last = assignment.school_class.members.aggregate(last=Max("pk"))["last"] or 0
    if last > assignment.told_up_to:
        _tell(assignment, _pupils(assignment, after=assignment.told_up_to), "set", HomeworkNews.SET)
        assignment.told_up_to = last
        assignment.save(update_fields=["told_up_to"])


def _tell(assignment: Assignment, user_ids: Sequence[int], key: str, news: HomeworkNews) -> None:
    phrase, path = news(title=assignment.title), assignment.get_absolute_url()
    notify(user_ids, HOMEWORK, f"homework:{assignment.pk}:{key}", phrase, path, assignment.due)


def _check_count(count: int) -> None:
    if not 0 < count <= sizes.EXERCISES:
        raise Refusal(
            "bad_request",
            "Homework has from 1 to {most} exercises, not {count}.",
            most=sizes.EXERCISES,
            count=count,
        )


def _reminder_for(due: datetime) -> datetime:
    return due - min(REMINDER, (due - timezone.now()) / 2)
