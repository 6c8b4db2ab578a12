"""The one rule for all that shows something at second hand: it shows no more than its source.

A reader comes to a study as one of its members, by its link, or from the public list. That is the study's
*exposure* to them: "private", "unlisted" or "public". A chapter's match, and each note that was copied into
it, must be open that far at its source, or open to that very reader. Only the consent of all who played a
match opens it further. Nothing of this is stored with a chapter, so a later change holds at once.
A managed pupil's matches and notes go no further than their class, whoever agrees.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from records.models import Match, Seat
from yonder.accounts import classmates
from yonder.accounts.models import ClassMember
from yonder.study.models import Chapter, Consent, Note, Study

WIDENING = ("private", "unlisted", "public")
GENERATIONS = 10  # of copies of copies; any further one is for its maker alone


def narrowest(*visibilities: str) -> str:
    return min(visibilities, key=WIDENING.index)


def at_least(visibility: str) -> tuple[str, ...]:
    return WIDENING[WIDENING.index(visibility) :]


def open_enough(exposure: str) -> tuple[str, ...]:
    """The visibilities of a source that allow this exposure. A link may be passed on, but not listed."""
    return at_least("public" if exposure == "public" else "unlisted")


class Source(NamedTuple):
    """A match that is not public."""

    visibility: str
    insiders: set[int | None]  # who see it anyway
    deciders: set[int | None]  # whose consent opens it; None is someone who cannot be asked any more
    classes: dict[int | None, set[int]]  # of each decider who is a managed pupil


def sources_of(match_ids: Iterable[Any]) -> dict[str, list[Source]]:
    """By match. An import of one of the club's matches has that match as a second source."""
    rows = _closed_matches(match_ids)
    originals = _closed_matches([row["copying__original"] for row in rows if row["copying__original"]])
    seats = Seat.objects.filter(match__in=[row["id"] for row in rows + originals if not row["fingerprint"]])
    people: defaultdict[str, list[tuple[int | None, int | None]]] = defaultdict(list)
    taken = seats.filter(Q(joined=True) | Q(user__isnull=False), bot=None)
    pupils = set()
    for match_id, user_id, owner_id, manager_id in taken.values_list(
        "match", "user", "user__owner", "user__manager"
    ):
        people[match_id].append((user_id, owner_id))
        if manager_id:
            pupils.add(user_id)
    members, coaches = _classes_of(pupils)

    def source(row: dict[str, Any]) -> Source:
        creator, players = row["deletion__owner"] or row["creator"], people[row["id"]]
        # A member's bot leaves it to its owner. An import, or a match of bots, has only its creator.
        deciders = {owner or user for user, owner in players} or {creator}
        insiders = {creator, *(user for user, _ in players)} - {None}
        insiders.update(*(coaches[user] for user in deciders & pupils))
        classes = {user: members[user] for user in deciders & pupils}
        return Source(row["deletion__visibility"] or row["visibility"], insiders, deciders, classes)

    found = {row["id"]: [source(row)] for row in rows}
    by_id = {row["id"]: source(row) for row in originals}
    for row in rows:
        if original := by_id.get(row["copying__original"]):
            importers = found[row["id"]][0].insiders
            found[row["id"]].append(original._replace(insiders=original.insiders | importers))
    return found


def _classes_of(pupils: set[int]) -> tuple[dict[Any, set[int]], dict[Any, set[int]]]:
    """By pupil: everyone in their class, and its coaches."""
    members, coaches = defaultdict[Any, set[int]](set), defaultdict[Any, set[int]](set)
    rows = ClassMember.objects.filter(school_class__members__user__in=pupils)
    for pupil, user, is_coach in rows.values_list("school_class__members__user", "user", "is_coach"):
        members[pupil].add(user)
        if is_coach:
            coaches[pupil].add(user)
    return members, coaches


def _closed_matches(match_ids: Iterable[Any]) -> list[dict[str, Any]]:
    own = ("id", "visibility", "creator", "fingerprint")
    related = ("deletion__visibility", "deletion__owner", "copying__original")
    return list(Match.objects.filter(id__in=match_ids).exclude(visibility="public").values(*own, *related))


class Gate:
    """Answers for any of some chapters, after a fixed number of queries."""

    def __init__(self, chapters: QuerySet[Chapter]) -> None:
        self.sources = sources_of(chapters.values("analysis__match"))
        given = Consent.objects.filter(study__in=chapters.values("study"), match__in=list(self.sources))
        self.consents: dict[tuple[str, str, int | None], str] = {
            (study_id, match_id, user_id): visibility
            for study_id, match_id, user_id, visibility in given.values_list(
                "study", "match", "user", "visibility"
            )
        }

    def deciders(self, match_id: str) -> set[int | None]:
        return {one for source in self.sources.get(match_id, ()) for one in source.deciders}

    def awaited(self, chapter: Chapter, exposure: str, reader_id: int | None = None) -> set[int | None]:
        """Those whose consent is missing before the reader may see the chapter."""
        if not chapter.match_id:
            return set()
        return {
            decider
            for source in self.sources.get(chapter.match_id, ())
            if source.visibility not in open_enough(exposure) and reader_id not in source.insiders
            for decider in source.deciders
            if self.consents.get((chapter.study_id, chapter.match_id, decider)) not in at_least(exposure)
            or (reader_id and decider in source.classes and reader_id not in source.classes[decider])
        }

    def shows(self, chapter: Chapter, exposure: str, reader_id: int | None) -> bool:
        return not self.awaited(chapter, exposure, reader_id)


def widest_import(match_id: str, chooser_id: int | None) -> str:
    """An import of one of the club's matches goes no further than it, unless its only player chooses."""
    originals = sources_of(Match.objects.filter(id=match_id).values("copying__original"))
    limits = [source.visibility for [source] in originals.values() if source.deciders != {chooser_id or 0}]
    return narrowest("public", *limits)


def addressed_to(reader_id: int | None) -> Q:
    """The notes whose own audience includes the reader."""
    is_known = ~Q(author__in=classmates.unknown_to(reader_id))
    if reader_id is None:
        return is_known & Q(visibility="public")
    return is_known & (
        Q(author=reader_id)
        | Q(visibility="public")
        | Q(visibility="shared", shared_with__contains=[reader_id])
    )


def closed_copies(
    notes: QuerySet[Note], exposure: str, reader_id: int | None, own_studies: QuerySet[Study]
) -> set[int]:
    """Those of the notes that were copied, at any remove, from one that is gone or not open to the reader."""
    is_in_reach = (
        Q(analysis__chapter=None)
        | Q(analysis__chapter__study__visibility__in=open_enough(exposure))
        | Q(analysis__chapter__study__in=own_studies)
    )
    open_notes = Note.objects.filter(addressed_to(reader_id), is_in_reach).order_by()
    ancestors, closed = dict(notes.exclude(source=None).values_list("pk", "source")), set()
    for _ in range(GENERATIONS):
        if not ancestors:
            break
        earlier = dict(open_notes.filter(pk__in=set(ancestors.values())).values_list("pk", "source"))
        closed |= {pk for pk, ancestor in ancestors.items() if ancestor not in earlier}
        ancestors = {pk: earlier[ancestor] for pk, ancestor in ancestors.items() if earlier.get(ancestor)}
    return closed | set(ancestors)
