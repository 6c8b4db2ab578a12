"""Who may read and change a study, and which notes a viewer has before them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, Q, QuerySet

from records.match.refusal import Refusal
from records.models import Seat
from records.notes.note import TreeNote, parents_first
from records.table import Table
from yonder.accounts import classmates
from yonder.accounts.models import User
from yonder.play.queries import lists
from yonder.study import models, visibility, withholding
from yonder.study.models import Chapter, Study


def editable_studies(user_id: int | None) -> QuerySet[Study]:
    if user_id is None:
        return Study.objects.none()
    return Study.objects.filter(Q(owner=user_id) | Q(pk__in=Study.objects.filter(contributors=user_id)))


def own_studies(user_id: int | None) -> QuerySet[Study]:
    if user_id is None:
        return Study.objects.none()
    return editable_studies(user_id) | Study.objects.filter(pk__in=Study.objects.filter(readers=user_id))


class Visit(NamedTuple):
    study: Study
    user_id: int | None
    may_edit: bool
    is_reader: bool = False  # by name
    finished: Collection[int] = ()  # the quizzes that a visitor without an account has solved or given up

    @property
    def exposure(self) -> str:
        return "private" if self.may_edit or self.is_reader else self.study.visibility

    def chapters(self) -> list[Chapter]:
        """Those that are listed for the visitor. Some may be `closed` to them."""
        chapters = self.study.chapters.all()
        gate = visibility.Gate(chapters)
        return [chapter for chapter in chapters if gate.shows(chapter, self.exposure, self.user_id)]

    def closed(self) -> dict[int, withholding.Closed]:
        return {} if self.may_edit else withholding.closed_in(self.study, self.user_id, self.finished)

    def open_chapters(self) -> list[Chapter]:
        closed = self.closed()
        return [chapter for chapter in self.chapters() if chapter.pk not in closed]

    def check_any_open(self) -> None:
        if self.closed() and not self.open_chapters():
            raise Refusal("forbidden", "All its chapters are closed until you have finished their exercises.")

    def sees(self, chapter: Chapter) -> bool:
        gate = visibility.Gate(Chapter.objects.filter(pk=chapter.pk))
        return gate.shows(chapter, self.exposure, self.user_id)

    @property
    def is_owner(self) -> bool:
        return self.user_id is not None and self.study.owner_id == self.user_id


def may_present(user: User, visit: Visit) -> bool:
    """Every reader is sent the presenter's name, so a managed pupil presents only a study of their own."""
    return visit.is_owner or (visit.may_edit and not user.is_managed)


@dataclass(frozen=True)
class Reading:
    """A match or a chapter as one viewer has it open. A chapter has its own notes, and may lack a match."""

    user_id: int | None
    table: Table
    chapter: Chapter | None = None
    visit: Visit | None = None

    @property
    def match_id(self) -> str | None:
        return self.table.id or None

    @property
    def topic(self) -> str:
        return f"studies/{self.chapter.study_id}" if self.chapter else f"notes/{self.table.id}"

    def rows(self) -> QuerySet[models.Note]:
        """All that are here, whoever may see them, and deleted or not."""
        return models.Note.objects.filter(analysis__match=self.match_id, analysis__chapter=self.chapter)

    def readable(self) -> Q:
        """The viewer's own, and those that are open to them unless they are playing the match."""
        others = visibility.addressed_to(self.user_id)
        if self.visit:
            copies = self.rows().exclude(author=self.user_id or 0)
            studies = own_studies(self.user_id)
            others &= ~Q(pk__in=visibility.closed_copies(copies, self.visit.exposure, self.user_id, studies))
        if self.user_id is None:
            return others
        if not self.visit:
            others &= classmates.is_no_stranger("author", self.user_id)
        playing = Seat.objects.filter(
            match=self.table.id, user=self.user_id, match__status__in=lists.UNFINISHED
        )
        return Q(author=self.user_id) | (others & ~Q(Exists(playing)))

    def closed_copies(self) -> set[int]:
        """The copies here that their sources keep from some of the study's readers."""
        if not self.visit:
            return set()
        return visibility.closed_copies(self.rows(), self.visit.study.visibility, None, own_studies(None))

    def visible(self) -> dict[int, models.Note]:
        if not self.rows().exists():  # as in most matches; `readable` takes far longer to build and to plan
            return {}
        return {
            row.pk: row
            for row in self.rows().filter(self.readable(), deleted_with=None).select_related("author")
        }

    def notes(self, rows: dict[int, models.Note] | None = None) -> list[TreeNote]:
        """Parents first. The viewer's own keep the bare moves that lead to them, even if those are gone."""
        rows = self.visible() if rows is None else rows
        notes = {pk: as_note(row) for pk, row in rows.items()}
        orphans = [row for row in rows.values() if row.parent_id and row.parent_id not in rows]
        if any(row.author_id == self.user_id for row in orphans) and self.user_id:
            notes = self._with_ways_to_own(notes, rows)
        return parents_first(notes.values())

    def _with_ways_to_own(
        self, notes: dict[int, TreeNote], rows: dict[int, models.Note]
    ) -> dict[int, TreeNote]:
        every = {row.pk: row for row in self.rows().select_related("author")}
        needed: dict[int, int] = {}  # by note, how many of its moves
        for row in (row for row in rows.values() if row.author_id == self.user_id):
            while row.parent_id and needed.get(row.parent_id, -1) < (row.ply or 0):
                needed[row.parent_id] = row.ply or 0
                row = every[row.parent_id]
        bare = {
            pk: TreeNote(
                pk, row.seq, row.parent_id, row.ply, row.moves[:ply], row.actors[:ply], visibility="private"
            )
            for pk, ply in needed.items()
            if pk not in notes and (row := every[pk])
        }
        return {pk: notes.get(pk) or bare[pk] for pk in every if pk in notes or pk in bare}

    def may_arrange(self, row: models.Note) -> bool:
        """Whether the viewer may delete, split and reorder it."""
        return self.visit.may_edit if self.visit else self.wrote(row)

    def wrote(self, row: models.Note) -> bool:
        return self.user_id is not None and row.author_id == self.user_id


def as_note(row: models.Note) -> TreeNote:
    content = row.moves, row.actors, row.text, row.glyphs, row.marks, row.commands
    author = row.credit or (row.author.username if row.author else None)
    return TreeNote(
        row.pk, row.seq, row.parent_id, row.ply, *content, author, row.visibility, is_plain=row.is_plain
    )
