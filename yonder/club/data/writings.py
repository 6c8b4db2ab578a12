"""Erasing a member's studies, imports and notes, without taking others' work along."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from records import importing
from records.models import IMPORTED, Match
from yonder.study.models import Note, Study


def hand_on_or_delete(studies: QuerySet[Study]) -> None:
    for study in studies:
        if heir := study.contributors.order_by("date_joined").first():
            study.contributors.remove(heir)
            study.owner = heir
            study.save(update_fields=["owner"])
        else:
            study.delete()


def give_up_imports(matches: QuerySet[Match]) -> None:
    """One that is a chapter of someone else's study stays for that study alone."""
    matches.filter(IMPORTED, chapters__isnull=False).update(creator=None, visibility="private")
    importing.delete(*matches.filter(IMPORTED).values_list("id", flat=True))


def blank(notes: QuerySet[Note]) -> None:
    """Others' notes may hang on them, so their bare moves stay. Only studies still show those."""
    notes.update(text="", html="", glyphs=[], marks=[], commands={}, credit="", shared_with=[])
    is_empty = Q(moves=[]) & ~Q(Exists(Note.objects.filter(parent=OuterRef("pk"))))
    notes.filter(Q(chapter=None) | is_empty).update(deleted_with=F("pk"))
