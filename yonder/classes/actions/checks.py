from django.conf import settings

from records.match.refusal import Refusal
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.classes import access
from yonder.classes.models import Assignment
from yonder.classes.queries.homework import assignment_for
from yonder.classes.queries.people import class_for
from yonder.web import limits, sizes
from yonder.web.errors import found


def check_coach(user: User, school_class: SchoolClass) -> None:
    if not access.is_coach(user, school_class):
        raise Refusal("forbidden", "Only a coach of this class can do that.")


def coached_class(user: User, class_id: str) -> SchoolClass:
    check_coach(user, school_class := class_for(user, class_id))
    return school_class


def coached_assignment(user: User, assignment_id: str) -> Assignment:
    assignment = assignment_for(user, assignment_id)
    check_coach(user, assignment.school_class)
    return assignment


def check_may_make_accounts(user: User) -> None:
    if not access.is_independent(user):
        raise Refusal("forbidden", "Only a member with an account of their own can coach a class.")
    if not access.may_make_accounts(user):
        raise Refusal(
            "forbidden", "Sign-up is not open in this club, so only its organisers make pupils’ accounts."
        )


def locked(school_class: SchoolClass) -> SchoolClass:
    """Every change to a class's people is one transaction that holds its row."""
    rows = SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk)
    return found(rows, "There is no such class.")


def locked_for_coach(user: User, school_class: SchoolClass) -> SchoolClass:
    school_class = locked(school_class)
    check_coach(user, school_class)
    return school_class


def check_room_for_class(user: User) -> None:
    if settings.RATE_LIMITS and user.class_places.count() >= limits.CLASSES_A_MEMBER:
        raise Refusal(
            "not_allowed",
            "You are in {most} classes. Leave or delete one first.",
            most=limits.CLASSES_A_MEMBER,
        )


def check_room_for_pupils(count: int) -> None:
    if count > sizes.PUPILS:
        raise Refusal("not_allowed", "A class has at most {most} pupils.", most=sizes.PUPILS)


def check_manager(user: User, member: ClassMember) -> None:
    if member.user.manager_id != user.pk:
        raise Refusal(
            "forbidden", "Only the coach who made the account of {pupil} can do that.", pupil=member
        )
