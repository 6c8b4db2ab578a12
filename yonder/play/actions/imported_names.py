"""Keeps the list of the names in imports, through which the archive finds their players and events."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from records.locks import Lock
from records.models import IMPORTED, Match, Seat
from yonder.play.models import ImportedName
from yonder.web import names

# Imports share it, so that no name is dropped as unused while a game that has it is being stored.
LOCK = Lock("imported names")
BATCH = 1000


def used_in(matches: QuerySet[Match]) -> set[str]:
    imports = matches.filter(IMPORTED).order_by()
    aliases = Seat.objects.filter(match__in=imports).order_by().values_list("alias", flat=True)
    return {*aliases.distinct(), *imports.values_list("event", flat=True).distinct()} - {""}


def _create(texts: Iterable[str]) -> None:
    ImportedName.objects.bulk_create(
        (ImportedName(text=text, fragments=names.fragments(text)) for text in texts), BATCH
    )


@transaction.atomic(savepoint=False)
def add(texts: set[str]) -> None:
    LOCK.share()
    _create(texts.difference(ImportedName.objects.filter(text__in=texts).values_list("text", flat=True)))


@transaction.atomic
def drop_unused(texts: Collection[str]) -> None:
    if texts:
        LOCK.take()
        of_player = Exists(Seat.objects.exclude(alias="").filter(alias=OuterRef("text")))
        of_event = Exists(Match.objects.filter(IMPORTED, event=OuterRef("text")))
        ImportedName.objects.filter(~of_player, ~of_event, text__in=texts).delete()


@transaction.atomic
def refresh() -> None:
    """For when names have been changed in place."""
    used, listed = used_in(Match.objects.all()), set(ImportedName.objects.values_list("text", flat=True))
    drop_unused(listed - used)
    _create(used - listed)


@transaction.atomic
def rebuild() -> None:
    LOCK.take()
    ImportedName.objects.all().delete()
    refresh()
