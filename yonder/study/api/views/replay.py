"""Routes for looking at a match, and for its notes."""

from functools import lru_cache
from typing import Any

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from records.seating import read_table
from records.verify import Invalid, verify_events
from yonder.study import access, visitors
from yonder.study.actions import notes
from yonder.study.api.serializers.notes import (
    AudienceChangeSerializer,
    NewNoteSerializer,
    NoteChangeSerializer,
    NoteSerializer,
    SplitSerializer,
)
from yonder.study.api.serializers.viewing import (
    GamePositionRequestSerializer,
    MatchPositionRequestSerializer,
    PositionSerializer,
    TreeSerializer,
    VerificationSerializer,
    ViewpointSerializer,
)
from yonder.study.queries import readings, viewing
from yonder.web import limits
from yonder.web.api import ApiViewSet, listing, page_of, route
from yonder.web.serializers import InChapterSerializer, game_of

CHAPTER = "studies/<slug:study_id>/chapters/<int:chapter_id>/"


@lru_cache(maxsize=1024)
def _verification(match_id: str, head: str) -> dict[str, Any]:
    table = read_table(match_id)
    try:
        verify_events((step.event.as_json() for step in table.log.history), table.seed or None)
    except Invalid as fault:
        # The reason may name a card or a roll that is still to come.
        return {"verifies": False, "detail": f"It fails at {str(fault).partition(':')[0]}."}
    if table.is_import:
        detail = (
            "It was imported from a file. Its moves follow the rules, but nothing shows who played them, "
            "or that they were played."
        )
    elif table.seed:
        detail = "Its rules, dice and hashes were checked."
    else:
        detail = "It has no seed, so only its rules were checked."
    return {"verifies": True, "detail": detail}


class ReadingBase(ApiViewSet):
    def reading(self) -> access.Reading:
        finished = visitors.finished_quizzes(self.request)
        if "chapter_id" in self.kwargs:
            return readings.open_chapter(self.request.user.pk, finished=finished, **self.kwargs)
        chapter = self.query(InChapterSerializer).get("chapter")
        return readings.open_reading(self.request.user.pk, self.kwargs["match_id"], chapter, finished)


class ReplayViewSet(ReadingBase):
    @route("GET tree/", TreeSerializer, query=ViewpointSerializer)
    def get_tree(self, request: Request, **address: object) -> Response:
        """Every move, those taken back too, with the notes that you may see. Its shape may change."""
        limits.count_replay(request)
        return Response(viewing.tree(self.reading(), self.query()))

    @route("GET verification/", VerificationSerializer, query=InChapterSerializer)
    def verify_match(self, request: Request, match_id: str) -> Response:
        """Whether the stored log passes the checks of `yonder verify`."""
        limits.count_replay(request)
        table = self.reading().table
        head = table.log.match.event.hash
        return Response({"head": head, "imported": table.is_import, **_verification(match_id, head)})

    @route("GET notes/", page_of(NoteSerializer), query=InChapterSerializer)
    def list_notes(self, request: Request, **address: object) -> Response:
        """The notes that you may see, parents first, and variations from one position in their order."""
        return listing(viewing.visible_notes(self.reading()))

    @route(
        "POST notes/",
        NoteSerializer,
        201,
        body=NewNoteSerializer,
        query=InChapterSerializer,
    )
    def add_note(self, request: Request, **address: object) -> Response:
        """Adds a comment or a variation. It is private unless you say otherwise."""
        reading = self.reading()
        return Response(viewing.shown_note(reading, notes.add(self.user, reading, self.body())), 201)

    @route("PATCH notes/", AudienceChangeSerializer, body=AudienceChangeSerializer)
    def share_notes(self, request: Request, **address: object) -> Response:
        """Sets who sees all your notes on this match."""
        notes.share_all(self.user, self.reading(), body := self.body())
        return Response(body)


class ChapterViewSet(ReplayViewSet):
    """A match's routes, for a chapter, which need not have one."""

    @route("GET tree/", TreeSerializer, query=ViewpointSerializer)
    def get_chapter_tree(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """As a match's tree."""
        return self.get_tree(request)

    @route("GET notes/", page_of(NoteSerializer))
    def list_chapter_notes(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """The chapter's notes that you may see."""
        return self.list_notes(request)

    @route("POST notes/", NoteSerializer, 201, body=NewNoteSerializer)
    def add_chapter_note(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """For contributors. Without a match, the first variation from `seq` 1 is the main line."""
        return self.add_note(request)

    @route("PATCH notes/", AudienceChangeSerializer, body=AudienceChangeSerializer)
    def share_chapter_notes(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Sets who sees all your notes in this chapter."""
        return self.share_notes(request)


class PositionViewSet(ReadingBase):
    permission_classes = [AllowAny]
    counts_changes = False

    @route(
        "POST matches/<slug:match_id>/position/",
        PositionSerializer,
        body=MatchPositionRequestSerializer,
        query=InChapterSerializer,
    )
    def get_position(self, request: Request, **address: object) -> Response:
        """The position after an event and some further moves. It stores nothing."""
        reading, body = self.reading(), self.body()
        limits.count_replay(request, body.get("moves"))
        return Response(viewing.match_position(reading, body))

    @route(
        f"POST {CHAPTER}position/",
        PositionSerializer,
        body=MatchPositionRequestSerializer,
    )
    def get_chapter_position(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """The same in a chapter, which need not have a match."""
        return self.get_position(request)

    @route(
        "POST games/<slug:slug>/position/",
        PositionSerializer,
        body=GamePositionRequestSerializer,
    )
    def explore(self, request: Request, slug: str) -> Response:
        """The position after some moves from a game's start. It stores nothing."""
        body = self.body()
        limits.count_replay(request, body.get("moves"))
        game = game_of(slug, body.get("options"))
        return Response(viewing.position(game, game.start(), body, request.user.pk))


class NoteViewSet(ApiViewSet):
    @route("PATCH", NoteSerializer, body=NoteChangeSerializer)
    def change_note(self, request: Request, note_id: int) -> Response:
        """Changes the fields that are given."""
        reading = readings.reading_of(self.user.pk, note_id)
        return Response(viewing.shown_note(reading, notes.change(reading, note_id, self.body())))

    @route("DELETE", None, 204)
    def delete_note(self, request: Request, note_id: int) -> Response:
        """Deletes a note with all of yours that hang on it; in a study, with everyone's."""
        notes.delete(readings.reading_of(self.user.pk, note_id), note_id)
        return Response(status=204)

    @route("POST restore/", NoteSerializer)
    def restore_note(self, request: Request, note_id: int) -> Response:
        """Undoes a deletion."""
        reading = readings.reading_of(self.user.pk, note_id)
        return Response(viewing.shown_note(reading, notes.restore(reading, note_id)))

    @route("POST split/", NoteSerializer, 201, body=SplitSerializer)
    def split_note(self, request: Request, note_id: int) -> Response:
        """Makes the later moves of a variation a note of their own, and returns that."""
        reading = readings.reading_of(self.user.pk, note_id)
        return Response(viewing.shown_note(reading, notes.split(reading, note_id, self.body()["ply"])), 201)
