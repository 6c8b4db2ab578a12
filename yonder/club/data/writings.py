"""Erasing a member's studies, imports and notes, without taking others' work along."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from records.models import IMPORTED, Match
from yonder.study import access, imports, studies
from yonder.study.models import Note, Study


def hand_on_or_delete(owned: QuerySet[Study]) -> None:
    for study in owned:
        if heir := study.contributors.order_by("date_joined").first():
            study.contributors.remove(heir)
            study.owner = heir
            study.save(update_fields=["owner"])
        else:
            studies.delete(access.visit(study.owner_id, study.pk))


def give_up_imports(matches: QuerySet[Match]) -> None:
    imports.give_up(matches.filter(IMPORTED))


def blank(notes: QuerySet[Note]) -> None:
    """Others' notes may hang on them, so their bare moves stay. Only studies still show those."""
    notes.update(text="", html="", glyphs=[], marks=[], commands={}, credit="", shared_with=[])
    is_empty = Q(moves=[]) & ~Q(Exists(Note.objects.filter(parent=OuterRef("pk"))))
    notes.filter(Q(chapter=None) | is_empty).update(deleted_with=F("pk"))
