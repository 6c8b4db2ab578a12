"""Further coaches, who are invited and have to accept."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions import classes as rows
from yonder.accounts.actions.checks import check_welcome
from yonder.accounts.models import SchoolClass, User
from yonder.accounts.queries import member_named
from yonder.classes import access
from yonder.classes.actions import checks
from yonder.classes.phrases import CLASS, ClassNews
from yonder.classes.queries.people import coaches_of
from yonder.notices.actions.notices import notify
from yonder.web import limits, sizes
from yonder.web.errors import found

NO_INVITATION = "You are not invited to coach that class, or not any more."


@transaction.atomic
def invite(coach: User, school_class: SchoolClass, name: str) -> None:
    """Inviting again changes nothing."""
    school_class = checks.locked_for_coach(coach, school_class)
    member, invited = member_named(name, known_to=coach.pk), school_class.invited_coaches.all()
    if not access.is_independent(member):
        raise Refusal("not_allowed", "A guest, a bot or a pupil’s account cannot coach a class.")
    if access.is_coach(member, school_class):
        raise Refusal("not_allowed", "{member} coaches this class already.", member=member)
    if member in invited:
        return
    check_welcome(coach, [member.pk])
    if coaches_of(school_class).count() + len(invited) >= sizes.COACHES:
        raise Refusal("not_allowed", "A class has at most {most} coaches.", most=sizes.COACHES)
    limits.COACH_INVITATIONS.hit(coach.pk)
    rows.invite_coach(school_class, member)
    news = ClassNews.INVITED(by=coach, name=school_class.name)
    notify([member.pk], CLASS, f"class-invited:{school_class.pk}:{timezone.now()}", news, reverse("classes"))


@transaction.atomic
def withdraw(coach: User, school_class: SchoolClass, name: str) -> None:
    for member in checks.locked_for_coach(coach, school_class).invited_coaches.filter(username__iexact=name):
        rows.drop_invitation(school_class, member)


@transaction.atomic
def answer(user: User, class_id: str, accepts: bool) -> None:
    school_class = checks.locked(found(user.class_invitations.filter(pk=class_id), NO_INVITATION))
    found(user.class_invitations.filter(pk=class_id), NO_INVITATION)  # it may just have been withdrawn
    if not accepts:
        rows.drop_invitation(school_class, user)
        return
    if not school_class.members.filter(user=user).exists():
        checks.check_room_for_class(user)
    others = list(coaches_of(school_class).values_list("user", flat=True))
    rows.make_coach(school_class, user)
    news = ClassNews.COACHES(by=user, name=school_class.name)
    notify(
        others,
        CLASS,
        f"class-coach:{school_class.pk}:{timezone.now()}",
        news,
        school_class.get_absolute_url(),
    )
