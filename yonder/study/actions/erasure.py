"""Erasing a member's studies, imports and notes, without taking others' work along."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from records.models import IMPORTED, Match
from yonder.accounts.models import User
from yonder.play.actions import imported_names
from yonder.study.actions import imports, sharing, studies
from yonder.study.models import Audience, Note, Study
from yonder.study.queries import readings


def hand_on_or_delete(owned: QuerySet[Study]) -> None:
    for study in owned:
        if heir := study.contributors.filter(manager=None).order_by("date_joined").first():
            study.contributors.remove(heir)
            study.owner = heir
            study.save(update_fields=["owner"])
        else:
            studies.delete(readings.visit_study(study.owner_id, study.pk))


def give_up_imports(matches: QuerySet[Match]) -> None:
    imports.give_up(matches.filter(IMPORTED))


def blank(notes: QuerySet[Note]) -> None:
    """Others' notes may hang on them, so their bare moves stay. Only studies still show those."""
    notes.update(text="", html="", glyphs=[], marks=[], commands={}, credit="", shared_with=[])
    is_empty = Q(moves=[]) & ~Q(Exists(Note.objects.filter(parent=OuterRef("pk"))))
    notes.filter(Q(analysis__chapter=None) | is_empty).update(deleted_with=F("pk"))


def forget(user: User, names: Sequence[str]) -> None:
    """Where they are named without a relation."""
    sharing.unshare(Note.objects.all(), user)
    sharing.unshare(Audience.objects.all(), user)
    Study.objects.filter(presenter__name__in=names).update(presenter=None)
    imported_names.refresh()  # as their name has been replaced in imports
    # A note's HTML is made again from its text at the next view.
    naming = Q(
        *(("html__icontains", name) for name in names), ("text__contains", user.username), _connector=Q.OR
    )
    Note.objects.filter(naming).update(html=None)
