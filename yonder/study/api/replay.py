"""Routes for looking at a match, and for its notes."""

from functools import lru_cache
from typing import Any

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

import games
from records.match.refusal import Refusal
from records.seating import read_table
from records.verify import Invalid, verify_events
from yonder.play.api.replies import page_of
from yonder.play.api.views import Route, described
from yonder.study import access, notes, viewing
from yonder.study.api import shapes
from yonder.web import limits


class AtDesk(Route):
    def desk(self) -> access.Desk:
        chapter = self.query(shapes.IN_CHAPTER).get("chapter")
        return access.open_desk(self.request.user.pk, self.kwargs["match_id"], chapter)


class Tree(AtDesk):
    @described("get_tree", shapes.Tree, query=shapes.Viewpoint)
    def get(self, request: Request, match_id: str) -> Response:
        """Every move, those taken back too, with the notes that you may see. Its shape may change."""
        limits.count_replay(request)
        return Response(viewing.tree(self.desk(), self.query(shapes.VIEWPOINT)))


class Position(AtDesk):
    permission_classes = [AllowAny]
    counts_changes = False

    @described("get_position", shapes.Position, body=shapes.MatchPositionRequest, query=shapes.InChapter)
    def post(self, request: Request, match_id: str) -> Response:
        """The position after an event and some further moves. It stores nothing."""
        desk, body = self.desk(), self.body(shapes.POSITION)
        limits.count_replay(request, body.get("moves"))
        return Response(viewing.match_position(desk, body))


class GamePosition(Route):
    permission_classes = [AllowAny]
    counts_changes = False

    @described("explore", shapes.Position, body=shapes.GamePositionRequest)
    def post(self, request: Request, slug: str) -> Response:
        """The position after some moves from a game's start. It stores nothing."""
        body = self.body(shapes.GAME_POSITION)
        limits.count_replay(request, body.get("moves"))
        try:
            game = games.load(slug, body.get("options"))
        except ValueError as error:
            raise Refusal("bad_request", str(error)) from None
        return Response(viewing.position(game, game.start(), body))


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


class Verification(AtDesk):
    @described("verify_match", shapes.Verification, query=shapes.InChapter)
    def get(self, request: Request, match_id: str) -> Response:
        """Whether the stored log passes the checks of `yonder verify`."""
        limits.count_replay(request)
        table = self.desk().table
        head = table.log.match.event.hash
        return Response({"head": head, "imported": table.is_import, **_verification(match_id, head)})


class Notes(AtDesk):
    def listed(self, desk: access.Desk) -> Response:
        rows = desk.visible()
        return Response({"results": viewing.shown_notes(desk, desk.notes(rows), rows), "next": None})

    @described("list_notes", page_of(shapes.Note), query=shapes.InChapter)
    def get(self, request: Request, match_id: str) -> Response:
        """The notes that you may see, parents first, and variations from one position in their order."""
        return self.listed(self.desk())

    @described("add_note", shapes.Note, 201, body=shapes.NewNote, query=shapes.InChapter)
    def post(self, request: Request, match_id: str) -> Response:
        """Adds a comment or a variation. It is private unless you say otherwise."""
        desk = self.desk()
        return Response(viewing.shown_note(desk, notes.add(self.user, desk, self.body(shapes.NEW_NOTE))), 201)

    @described("share_notes", shapes.Audience, body=shapes.AudienceChange)
    def patch(self, request: Request, match_id: str) -> Response:
        """Sets who sees all your notes on this match."""
        notes.share_all(self.user, self.desk(), body := self.body(shapes.AUDIENCE))
        return Response(body)


class OneNote(Route):
    @described("change_note", shapes.Note, body=shapes.NoteChange)
    def patch(self, request: Request, note_id: int) -> Response:
        """Changes the fields that are given."""
        desk = notes.desk_of(self.user.pk, note_id)
        return Response(viewing.shown_note(desk, notes.change(desk, note_id, self.body(shapes.NOTE_CHANGE))))

    @described("delete_note", None, 204)
    def delete(self, request: Request, note_id: int) -> Response:
        """Deletes a note with all of yours that hang on it; in a study, with everyone's."""
        notes.delete(notes.desk_of(self.user.pk, note_id), note_id)
        return Response(status=204)


class Restore(Route):
    @described("restore_note", shapes.Note)
    def post(self, request: Request, note_id: int) -> Response:
        """Undoes a deletion."""
        desk = notes.desk_of(self.user.pk, note_id)
        return Response(viewing.shown_note(desk, notes.restore(desk, note_id)))


class Split(Route):
    @described("split_note", shapes.Note, 201, body=shapes.Split)
    def post(self, request: Request, note_id: int) -> Response:
        """Makes the later moves of a variation a note of their own, and returns that."""
        desk = notes.desk_of(self.user.pk, note_id)
        return Response(
            viewing.shown_note(desk, notes.split(desk, note_id, self.body(shapes.SPLIT)["ply"])), 201
        )
