"""Writes a record in its game's own kind of file."""

from typing import Any

from games import catalog
from games.core.transcript import Ply, Remark, Transcript
from records.exercises.authoring import START, is_marked
from records.formats import origin
from records.formats.pgn.tags import NO_DATE
from records.formats.record import Record, Unwritable
from records.formats.transcripts import remarks
from records.match import imported
from records.match.clocks import SECOND
from records.match.events import to_datetime
from records.notes.tree import Node


def write(record: Record) -> bytes:
    if not (file_format := catalog.kit(record.game.slug).file_format):
        raise Unwritable(f"{record.game.name} has no kind of file of its own.")
    transcript = _described(record)
    TranscriptWriter(record, transcript).game()
    return file_format.write(record.game, transcript).encode()


def _described(record: Record) -> Transcript:
    create, outcome = record.events[0], record.outcome
    clock = create.data["clock"] or {}
    transcript = Transcript(
        record.game.options,
        players=record.players,
        winners=outcome.winners if outcome else None,
        tags=record.tags,
        event=record.event,
        heading=record.chapter,
        initial=clock["initial"] * SECOND if "initial" in clock else None,
        increment=clock.get("increment", 0) * SECOND,
        site="" if record.imported or not record.id else origin.site_of(record.id),
        date="" if create.at == NO_DATE else f"{to_datetime(create.at):%Y.%m.%d}",
        round=record.round,
        reason=outcome.reason if outcome and outcome.reason != imported.REASON else "",
    )
    if ruling := record.ruling:
        transcript.winners, transcript.reason, transcript.is_ruled = ruling.winners, ruling.text, True
    return transcript


class TranscriptWriter:
    def __init__(self, record: Record, transcript: Transcript) -> None:
        self.record, self.transcript = record, transcript
        self.spelling = catalog.kit(record.game.slug).spelling(record.game)
        self.tree = record.tree()
        # A clock that starts afresh with each move has nothing to tell.
        self.clocks = {} if "days" in (record.events[0].data["clock"] or {}) else record.clocks

    def game(self) -> None:
        transcript, state = self.transcript, self.record.game.start()
        for actor, move in self.record.events[0].data.get("line", ()):
            text, state = self.spelling.write(state, actor, move)
            transcript.moves.append(Ply(text))
        root = (transcript.moves or [transcript.start])[-1]
        root.remarks = self.remarks(self.tree.root)
        transcript.moves += self.after(root, self.tree.root, state)
        if transcript.moves:  # a file goes on past the last move by repeating it in a variation
            *_, before, last = transcript.start, *transcript.moves[-2:]
            before.variations += [[Ply(last.text), *moves] for moves in last.variations]
            last.variations = []

    def after(self, ply: Ply, node: Node, state: Any) -> list[Ply]:
        """The rest of this move's line. Each other move becomes a variation."""
        moves = []
        while node.children:
            for other in node.children[node is not self.tree.end :]:
                first, later = self.move(other, state)
                ply.variations.append([first, *self.after(first, other, later)])
            if node is self.tree.end:
                break
            node = node.children[0]
            ply, state = self.move(node, state)
            moves.append(ply)
        return moves

    def move(self, node: Node, state: Any) -> tuple[Ply, Any]:
        text, state = self.spelling.write(state, node.actor, node.move)
        ply = Ply(text, clock=self.clocks.get(node.seq) if node.is_main else None, remarks=self.remarks(node))
        if self.names_as_start(node):
            self.transcript.quiz_start = ply
        return ply, state

    def names_as_start(self, node: Node) -> bool:
        """A file's tags can name only a move of the main line, and only in a quiz."""
        is_quiz = self.record.chapter is None or self.record.chapter.is_quiz
        return is_quiz and node.is_main and node is not self.tree.root and is_marked(node, START)

    def remarks(self, node: Node) -> list[Remark]:
        said = [remarks.of_note(note, is_lead=True) for note in node.leads]
        said += [remarks.of_note(note, without_start=self.names_as_start(node)) for note in node.comments]
        return [remark for remark in said if remark.text or remark.commands]
