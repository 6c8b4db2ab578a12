"""Erasing an account, in every app."""

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.actions import admins, members
from yonder.accounts.models import User
from yonder.accounts.user_relations import relations
from yonder.classes.actions.leaving import hold_classes, leave_classes
from yonder.club.actions import mentions
from yonder.leagues.actions.leaving import leave_leagues
from yonder.play.actions import matchmaking
from yonder.study.actions import erasure
from yonder.study.models import Import
from yonder.tournaments.actions import entries


@transaction.atomic
def erase(user: User) -> None:
    """All or nothing. Erasing again changes nothing."""
    if admins.is_the_last(user):
        raise Refusal(
            "not_allowed", "The club’s only admin cannot be erased. Make someone else an admin first."
        )
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.erased_at:
        return
    if Import.objects.filter(owner=user, status="running").exists():
        raise Refusal("not_allowed", "An import by this account is still running. Let it end first.")
    for bot in user.bots.all():
        erase(bot)
    leave_leagues(user)
    entries.leave_all(user)
    matchmaking.leave_all(user)
    hold_classes(user)
    # A former name may be someone else's by now.
    names = [
        user.username,
        *(one for one in user.former_names if not User.objects.filter(username__iexact=one)),
    ]
    erased = members.blank_account(user)
    for name in filter(None, [user.former_real_name, *classmates.unshared_real_names(user)]):
        mentions.replace(user, erased, name, is_real=True)
    for name in names:
        mentions.replace(user, erased, name)
    leave_classes(user)  # only now, as their classes say which homework can name them
    for relation in relations():
        relation.on_erasure(relation.of(user))
    erasure.forget(erased, names)
