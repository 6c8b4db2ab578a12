"""Changing a class, and joining it by its code."""

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.actions import classes as rows
from yonder.accounts.actions.checks import check_welcome
from yonder.accounts.models import SchoolClass, User
from yonder.classes import access, cards, names
from yonder.classes.actions import checks
from yonder.classes.phrases import CLASS, ClassNews
from yonder.classes.queries.people import coaches_of, pupils_of
from yonder.notices.actions.notices import notify
from yonder.web import limits

NO_SUCH_CODE = "No class has that code. Ask the coach for the present one."


@transaction.atomic
def rename(coach: User, school_class: SchoolClass, name: str) -> None:
    rows.change(checks.locked_for_coach(coach, school_class), name=name)


@transaction.atomic
def renew_code(coach: User, school_class: SchoolClass) -> None:
    rows.change(checks.locked_for_coach(coach, school_class), code=cards.new_code())


@transaction.atomic
def drop_code(coach: User, school_class: SchoolClass) -> None:
    rows.change(checks.locked_for_coach(coach, school_class), code="")


@transaction.atomic
def join(user: User, code: str, real_name: str = "") -> SchoolClass:
    """Joining again changes nothing. A managed pupil cannot, as anyone could hand them a code."""
    if not access.is_independent(user):
        raise Refusal("forbidden", "Only a member with an account of their own can join by a code.")
    limits.CLASS_CODES.hit(user.pk)
    coded = SchoolClass.objects.select_for_update(no_key=True).exclude(code="")
    if not (school_class := coded.filter(code="".join(filter(str.isalnum, code)).upper()).first()):
        raise Refusal("not_found", NO_SUCH_CODE)
    if school_class.members.filter(user=user).exists():
        return school_class
    if not coaches_of(school_class).filter(user__is_active=True).exists():  # nobody could remove a stranger
        raise Refusal("not_found", NO_SUCH_CODE)
    coaches = list(coaches_of(school_class).values_list("user", flat=True))
    check_welcome(user, coaches)
    checks.check_room_for_class(user)
    checks.check_room_for_pupils(pupils_of(school_class).count() + 1)
    taken = school_class.members.values_list("real_name", flat=True)
    member = rows.add(school_class, user, *names.told_apart([names.tidy(real_name) or user.username], taken))
    news = ClassNews.JOINED(by=user, name=school_class.name)
    notify(coaches, CLASS, f"class-joined:{member.pk}", news, school_class.get_absolute_url())
    return school_class
