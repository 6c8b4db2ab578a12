"""With whom notes and studies can be shared."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import BigIntegerField, Exists, F, Func, OuterRef, QuerySet, Value
from django.db.models.functions import Cast

from yonder.accounts import blocks
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.play.live import runtime
from yonder.study.models import Audience, Note, Study


def audience(sharer_id: int | None, names: Iterable[str]) -> list[User]:
    if members := members_named(names):
        blocks.check_welcome(User.objects.get(pk=sharer_id or 0), [one.pk for one in members], "share with")
    return members


def stop(sharer: User, reader: User) -> None:
    """Takes the reader off the sharer's notes and studies."""
    unshare(Note.objects.filter(author=sharer), reader)
    unshare(Audience.objects.filter(author=sharer), reader)
    for role in Study.readers, Study.contributors:
        role.through.objects.filter(study__owner=sharer, user=reader).delete()
    transaction.on_commit(partial(runtime.doubt, reader.pk))


def doubt_followers(study: Study) -> None:
    """Closes the sockets of any who may no longer read it."""
    if study.visibility == "private":
        transaction.on_commit(partial(runtime.doubt, f"studies/{study.pk}"))


def unshare(notes: QuerySet[Note] | QuerySet[Audience], reader: User) -> None:
    rest = Func(
        F("shared_with"),
        Cast(Value(reader.pk), BigIntegerField()),
        function="array_remove",
        output_field=Note._meta.get_field("shared_with"),
    )
    notes.filter(shared_with__contains=[reader.pk]).update(shared_with=rest)


def detach_own_copies(notes: QuerySet[Note]) -> None:
    """Their author has chosen who sees them, so copies of that author's own words follow no source."""
    notes.filter(Exists(Note.objects.filter(pk=OuterRef("source"), author=OuterRef("author")))).update(
        source=None
    )
