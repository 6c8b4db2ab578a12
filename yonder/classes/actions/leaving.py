"""Leaving a class, and deleting one. A managed account never outlasts its class, or is without a coach."""

from django.db import transaction
from django.db.models import QuerySet

from records.match.refusal import Refusal
from yonder.accounts.actions import classes as rows
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.classes.actions import checks
from yonder.classes.phrases import CLASS, ClassNews
from yonder.classes.queries.people import coaches_of, managed_in, member_of
from yonder.notices.actions.notices import notify
from yonder.play.actions import matchmaking
from yonder.play.queries import lists
from yonder.study.actions import sharing

LAST_COACH = "You are the only coach of this class. Invite another first, or delete the class."


@transaction.atomic
def remove(user: User, school_class: SchoolClass, login: str) -> None:
    """Members leave by removing themselves. A managed pupil's account is erased."""
    school_class = checks.locked(school_class)
    if login.lower() != user.username.lower():
        checks.check_coach(user, school_class)
    member = member_of(school_class, login)
    if member.user.is_managed:
        checks.check_manager(user, member)
        rows.drop([member.user])
        return
    if member.is_coach and member.user != user:
        _check_may_remove_coach(member_of(school_class, user.username), member)
    if member.is_coach and coaches_of(school_class).count() == 1:
        raise Refusal("not_allowed", LAST_COACH)
    _leave(member)


def _check_may_remove_coach(remover: ClassMember, coach: ClassMember) -> None:
    """Or a coach could take a class, or accounts, from whoever made them."""
    if coach.pk < remover.pk:
        raise Refusal("forbidden", "{coach} has coached this class longer than you.", coach=coach.user)
    if managed_in(coach.school_class).filter(manager=coach.user).exists():
        raise Refusal(
            "forbidden",
            "{coach} has made accounts in this class, and has to leave it first.",
            coach=coach.user,
        )


def _leave(member: ClassMember) -> None:
    school_class, user = member.school_class, member.user
    pupils = managed_in(school_class)
    if (own := pupils.filter(manager=user)).exists():
        heir = coaches_of(school_class).exclude(user=user).order_by("-user__is_active", "pk")[0].user
        rows.pass_on(own, heir)
        news = ClassNews.PASSED_ON(name=school_class.name)
        notify([heir.pk], CLASS, f"class-passed:{member.pk}", news, school_class.get_absolute_url())
    _part(user, pupils)
    rows.remove([member])


def _part(user: User, pupils: QuerySet[User]) -> None:
    """Challenges and sharing end. Matches in play go on, without chat."""
    matchmaking.call_off(lists.challenges_of(user).filter(lists.has_seat(user__in=pupils)))
    for pupil in pupils:
        sharing.stop(user, pupil)
        sharing.stop(pupil, user)


@transaction.atomic
def delete(coach: User, school_class: SchoolClass) -> None:
    school_class = checks.locked_for_coach(coach, school_class)
    if other := managed_in(school_class).exclude(manager=coach).select_related("manager").first():
        raise Refusal(
            "forbidden",
            "That would erase accounts that {coach} made. They have to remove them, or leave, first.",
            coach=other.manager,
        )
    _delete(school_class)


def _delete(school_class: SchoolClass) -> None:
    rows.drop(managed_in(school_class).order_by("pk"))
    rows.delete(school_class)


def hold_classes(user: User) -> list[tuple[ClassMember, SchoolClass]]:
    """Locks those that they coach. An erasure does so before it rewrites their homework, as all others do."""
    places = user.class_places.filter(is_coach=True).order_by("school_class")
    return [(place, checks.locked(place.school_class)) for place in places]


def leave_classes(user: User) -> None:
    """For a coach's account that is erased. A class that has no other coach is deleted."""
    for place, school_class in hold_classes(user):
        if coaches_of(school_class).count() > 1:
            _leave(place)
        else:
            _delete(school_class)
