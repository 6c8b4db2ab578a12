"""Handing a managed account over to its owner, by a link."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import IntegrityError, transaction
from django.urls import reverse

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.actions import classes as rows
from yonder.accounts.models import NAME_TAKEN, SchoolClass, User
from yonder.classes.actions import checks
from yonder.classes.phrases import CLASS, ClassNews
from yonder.classes.queries.people import coaches_of, member_of
from yonder.live import news
from yonder.notices.actions.notices import notify
from yonder.study.actions import sharing

SPENT = "This link has been used, has expired, or was not copied whole. Ask the coach for a new one."


class HandoverTokens(PasswordResetTokenGenerator):
    """One lasts three days, and only while the pupil's password and manager stay as they are."""

    key_salt = "handover"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return repr((user.pk, user.password, user.manager_id, timestamp))


def offer(coach: User, school_class: SchoolClass, login: str) -> str:
    """The link's path."""
    checks.check_coach(coach, school_class)
    checks.check_manager(coach, member := member_of(school_class, login))
    checks.check_may_make_accounts(coach)
    return reverse("handover", args=[member.user_id, HandoverTokens().make_token(member.user)])


def offered(user_id: int, token: str) -> User:
    pupil = classmates.managed().filter(pk=user_id, is_active=True, manager__is_active=True).first()
    if not pupil or not HandoverTokens().check_token(pupil, token):
        raise Refusal("not_found", SPENT)
    return pupil


def accept(user_id: int, token: str, name: str, password: str, email: str = "") -> User:
    """They stay in the class, like a member who has joined by its code."""
    hashed = make_password(password)  # it may wait, so not in the transaction
    try:
        with transaction.atomic():
            classes = SchoolClass.objects.select_for_update(no_key=True, of=["self"])
            school_class = classes.filter(members__user=user_id).first()
            pupil = offered(user_id, token)
            rows.hand_over(pupil, name, hashed, email)
            if school_class:
                sharing.keep_among(pupil, list(school_class.members.values_list("user", flat=True)))
                _tell_coaches(pupil, school_class)
    except IntegrityError:
        raise Refusal("bad_request", NAME_TAKEN, field="username") from None
    return pupil


def _tell_coaches(member: User, school_class: SchoolClass) -> None:
    coaches = list(coaches_of(school_class).values_list("user", flat=True))
    told = ClassNews.TAKEN_OVER(by=member, name=school_class.name)
    notify(coaches, CLASS, f"handover:{member.pk}", told, school_class.get_absolute_url())
    for coach in coaches:
        news.revalidate(coach)  # they may be watching one of the member's matches
