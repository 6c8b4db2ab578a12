from yonder.accounts.classmates import places_named
from yonder.accounts.models import ClassMember, User
from yonder.accounts.user_relations import Mentions, UserRelation, delete, ids
from yonder.classes.models import AssignedExercise, Assignment
from yonder.exercises.models import StoredExercise, TrainingCard
from yonder.play.models import LessonBoard

RELATIONS: list[UserRelation] = [
    UserRelation(Assignment, "pupil", delete, "own_homework", "title due"),
]


def mentions(user: User, name: str) -> Mentions:
    """In the homework of their classes, and in the copies of it that its pupils train on."""
    # Whoever has left a class, as a managed pupil has by now, is still known there by their tries and boards.
    classes = (
        ids(user.class_places.all(), "school_class")
        | ids(AssignedExercise.objects.filter(exercise__attempts__user=user), "assignment__school_class")
        | ids(LessonBoard.objects.filter(match__seats__user=user), "school_class")
    )
    if user.is_managed:  # it was one of their coach's classes
        coached = ClassMember.objects.filter(user=user.manager_id, is_coach=True)
        classes |= ids(coached, "school_class") - ids(places_named(name), "school_class")
    assigned = AssignedExercise.objects.filter(assignment__school_class__in=classes)
    classmates = ClassMember.objects.filter(school_class__in=classes).values("user")
    yield Assignment.objects.filter(school_class__in=classes), "title"
    yield StoredExercise.objects.filter(pk__in=assigned.values("exercise")), "title content"
    yield TrainingCard.objects.filter(user__in=classmates, match=None), "title content"
