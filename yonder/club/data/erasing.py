"""Erasing an account. Its row stays as a nameless tombstone, so that results and tables stay whole."""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts import admins
from yonder.accounts.models import User
from yonder.club import leaving
from yonder.club.data import mentions
from yonder.club.data.holdings import HOLDINGS
from yonder.study import sharing
from yonder.study.models import Audience, Import, Note, Study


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
    leaving.leave_everything(user)
    name = user.username
    mentions.replace(_entomb(user), name)
    for holding in HOLDINGS:
        holding.on_erasure(holding.of(user))
    # These refer to a user without a relation.
    sharing.unshare(Note.objects.all(), user)
    sharing.unshare(Audience.objects.all(), user)
    Study.objects.filter(presenter__name=name).update(presenter=None)
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()


def _entomb(user: User) -> User:
    """A blank row with the old key, so that no column is forgotten. No other name can have spaces."""
    now, kind = timezone.now(), "bot" if user.is_bot else "member"
    tombstone = User(
        pk=user.pk,
        username=f"Former {kind} {user.pk}",
        is_active=False,
        is_guest=user.is_guest,
        date_joined=now,
        erased_at=now,
    )
    tombstone.set_unusable_password()
    tombstone.save()
    return tombstone
