"""With whom notes and studies can be shared."""

from collections.abc import Collection, Iterable

from django.db.models import BigIntegerField, Exists, F, Func, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast

from yonder.accounts.actions.checks import check_welcome
from yonder.accounts.models import User
from yonder.accounts.queries import members_named
from yonder.live import news
from yonder.study.models import Audience, Note, Study


def audience(sharer_id: int | None, names: Iterable[str], present: Collection[User] = ()) -> list[User]:
    """Those who are `present` already can stay, even if they could not be added today."""
    members = members_named(names, present, sharer_id)
    if added := [member.pk for member in members if member not in present]:
        check_welcome(User.objects.get(pk=sharer_id or 0), added)
    return members


def stop(sharer: User, reader: User) -> None:
    """Takes the reader off the sharer's notes and studies."""
    unshare(Note.objects.filter(author=sharer), reader)
    unshare(Audience.objects.filter(author=sharer), reader)
    for role in Study.readers, Study.contributors:
        role.through.objects.filter(study__owner=sharer, user=reader).delete()
    news.revalidate(reader.pk)


def keep_among(author: User, reader_ids: Collection[int]) -> None:
    """Narrows the notes that are for everyone, wherever everyone could come to read them."""
    readers = {"visibility": "shared", "shared_with": sorted(set(reader_ids) - {author.pk})}
    in_private = Q(analysis__chapter=None, analysis__match__visibility="private")
    notes = Note.objects.filter(author=author, visibility="public")
    notes.exclude(in_private).exclude(analysis__chapter__study__owner=author).update(**readers)
    Audience.objects.filter(author=author, visibility="public").exclude(match__visibility="private").update(
        **readers
    )


def revalidate_followers(study: Study) -> None:
    """Closes the sockets of any who may no longer read it."""
    if study.visibility == "private":
        news.revalidate(f"studies/{study.pk}")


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
