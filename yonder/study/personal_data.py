from django.db.models import Q

from records.models import Match
from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete, ids, keep
from yonder.play.models import ChatMessage
from yonder.play.personal_data import own_matches
from yonder.study import access
from yonder.study.actions import erasure
from yonder.study.models import (
    Audience,
    Chapter,
    Consent,
    DeletedImport,
    FinishedQuiz,
    Import,
    Note,
    OtherName,
    Study,
)

NOTE = "id seq parent ply moves text glyphs marks credit visibility deleted_with"
PLACE_OF_NOTE = ("match", "analysis.match_id"), ("chapter", "analysis.chapter_id")

# Erasure goes down this list, so a member's studies are gone before their imports are looked at.
RELATIONS = [
    UserRelation(Study, "owner", erasure.hand_on_or_delete, "studies", "id title visibility created_at"),
    UserRelation(Study.contributors.through, "user", delete, "studies-contributed-to", "study study__title"),
    UserRelation(Study.readers.through, "user", delete, "studies-shared-with-you", "study study__title"),
    UserRelation(Import, "owner", delete, "imports", "id status games choices assumed errors created_at"),
    UserRelation(Match, "creator", erasure.give_up_imports),  # the download has them as records
    UserRelation(DeletedImport, "owner", keep, "deleted-imports", "match visibility"),
    UserRelation(
        Consent, "user", keep, "consents", "study match visibility"
    ),  # others' studies stay as they are
    UserRelation(Note, "author", erasure.blank, "notes", NOTE, PLACE_OF_NOTE),
    UserRelation(Audience, "author", delete, "audiences-of-notes", "match visibility"),
    UserRelation(FinishedQuiz, "user", delete, "quizzes-finished", "chapter"),
    UserRelation(OtherName, "user", delete, "names-in-files", "name"),
]


def mentions(user: User, name: str) -> Mentions:
    spoken_at = ids(ChatMessage.objects.filter(author=user), "match")
    matches = own_matches(user, name) | spoken_at | ids(Note.objects.filter(author=user), "analysis__match")
    studies = ids(access.own_studies(user.pk), "pk") | ids(
        Chapter.objects.filter(analysis__match__in=matches), "study"
    )
    yield ChatMessage.objects.filter(match__in=matches), "text"
    yield Study.objects.filter(pk__in=studies), "title"
    yield Chapter.objects.filter(study__in=studies), "title"
    yield (
        Note.objects.filter(Q(analysis__match__in=matches) | Q(analysis__chapter__study__in=studies)),
        "text",
    )
    credited = Note.objects.filter(credit=name)
    if user.is_managed:  # elsewhere it is a namesake, as nobody there knew them
        credited = credited.filter(Q(analysis__match__in=matches) | Q(analysis__chapter__study__in=studies))
    yield credited, "credit"
