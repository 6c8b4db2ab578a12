"""Plays a transcript by the rules, and makes a record of it."""

import re
from collections.abc import Sequence
from typing import Any

from games import Game, IllegalMove, catalog
from games.core.game import PASS
from games.core.transcript import BadTranscript, Ply, Remark, Transcript, Unread
from games.lines import Step
from records.exercises.authoring import QUIZ
from records.formats import events, origin
from records.formats.events import BEFORE_MOVES
from records.formats.pgn import tags
from records.formats.record import LONGEST_TAG, MOST_EVENTS, Fault, Record
from records.formats.transcripts import remarks
from records.match import imported
from records.notes.note import DEEPEST, LONGEST_LINE, MOST_NOTES, TreeNote, parents_first

SIGNED = re.compile(r"(.*[^!?])([!?]{1,2})")
TOO_LONG = f"A game has at most {MOST_EVENTS:,} events, and a variation {LONGEST_LINE:,} moves."
TOO_MANY = f"A game has at most {MOST_NOTES:,} comments and variations."

Place = tuple[int, int | None, int | None]  # a note's seq, parent and ply


class TranscriptReader:
    def __init__(self, game: Game[Any], is_plain: bool) -> None:
        self.game, self.spelling, self.is_plain = game, catalog.kit(game.slug).spelling(game), is_plain
        self.state = game.start()
        self.steps: list[Step] = []
        self.clocks: dict[int, int] = {}
        self.notes: list[TreeNote] = []

    @property
    def place(self) -> Place:
        return BEFORE_MOVES + len(self.steps), None, None

    def main_line(self, start: Ply, moves: Sequence[Ply]) -> None:
        self.annotate(start, self.place, self.state)
        for ply in moves:
            if ply.text.lower() != PASS:
                self.pass_if_forced()
            step, self.state = self.play(self.state, ply)
            self.steps.append(step)
            if len(self.steps) > MOST_EVENTS - 3:
                raise Fault(ply.line, TOO_LONG)
            if ply.clock is not None:
                self.clocks[self.place[0]] = ply.clock
            self.annotate(ply, self.place, self.state)

    def pass_if_forced(self) -> None:
        """People leave out a pass that was the only move."""
        for _ in range(self.game.seats * self.game.has_forced_pass):
            seats = [mover for mover in self.game.to_move(self.state) if isinstance(mover, int)]
            if seats and self.game.must_pass(self.state, seats[0]):
                self.steps.append(Step(seats[0], PASS))
                self.state = self.game.play(self.state, seats[0], PASS)

    def play(self, state: Any, ply: Ply) -> tuple[Step, Any]:
        text = ply.text[:1000]
        if signed := SIGNED.fullmatch(text):
            text = signed[1]
            ply.remarks.insert(0, Remark("", {remarks.GLYPHS: signed[2]}))
        try:
            return self.spelling.read(state, text)
        except IllegalMove as error:
            raise Fault(ply.line, f"Move {ply.label} {ply.text[:40]}: {error}") from None

    def add(self, place: Place, line: int) -> TreeNote:
        if len(self.notes) >= MOST_NOTES:
            raise Fault(line, TOO_MANY)
        self.notes.append(TreeNote(len(self.notes) + 1, *place))
        return self.notes[-1]

    def remark(self, remark: Remark, place: Place, line: int) -> None:
        note = self.add(place, line)
        try:
            remarks.fill(note, remark)
        except ValueError as error:
            raise Fault(line, str(error)) from None
        note.is_plain = self.is_plain and bool(note.text)

    def annotate(self, ply: Ply, place: Place, state: Any) -> None:
        for remark in ply.remarks:
            is_lead = remarks.LEAD in remark.commands and place[2] == 1
            self.remark(remark, (*place[:2], 0) if is_lead else place, ply.line)
        for moves in ply.variations:
            self.variation(moves, place, state)

    def variation(self, moves: Sequence[Ply], place: Place, state: Any) -> None:
        note = self.add(place, moves[0].line)
        steps: list[Step] = []
        for ply in moves:
            step, state = self.play(state, ply)
            steps.append(step)
            self.annotate(ply, (note.seq, note.id, len(steps)), state)
        note.actors, note.moves = [step.actor for step in steps], [step.move for step in steps]

    def finished_notes(self) -> list[TreeNote]:
        ordered = parents_first(self.notes)
        numbers = {note.id: number for number, note in enumerate(ordered, start=1)}
        for note in ordered:
            note.id, note.parent = numbers[note.id], note.parent and numbers[note.parent]
        return ordered

    def winners_if_given_up(self) -> list[int] | None:
        movers = self.game.to_move(self.state)
        if len(movers) != 1 or not isinstance(movers[0], int):
            return None
        return events.opponents(self.game, movers[0])


def read(slug: str, unread: Unread) -> Record:
    """Raises Fault."""
    try:
        transcript = unread.transcribe()
    except BadTranscript as error:
        raise Fault(error.line, str(error)) from None
    _move_continuations(transcript)
    _check_size(transcript, unread.line)
    game, said = catalog.load_lenient(slug, transcript.options), transcript.tags or {}
    if start := transcript.quiz_start:
        if not start.remarks or QUIZ in start.remarks[0].commands:
            start.remarks.insert(0, Remark(""))
        start.remarks[0] = start.remarks[0]._replace(
            commands={**start.remarks[0].commands, **remarks.QUIZ_START}
        )
    reader = TranscriptReader(game, is_plain=not origin.match_named(said))
    reader.main_line(transcript.start, transcript.moves)

    winners = None if transcript.winners is None else list(transcript.winners)
    if winners is None and transcript.is_given_up:
        winners = reader.winners_if_given_up()
    control = transcript.initial, transcript.increment
    drafts = events.timed(game, transcript.options, reader.steps, reader.clocks, tags.day_of(said), control)
    if not (outcome := game.outcome(reader.state)):
        drafts.append((imported.closing(winners), drafts[-1][1]))
        outcome = imported.outcome_of(game, winners)
    elif transcript.tags is None and winners is not None and winners != list(outcome.winners):
        # No tag keeps what the list said.
        reader.remark(Remark(_other_result(game, winners)), reader.place, unread.line)
    return Record(
        game,
        imported.chain(drafts),
        imported.SEED,
        "finished" if outcome else "unfinished",
        outcome,
        list(transcript.players) or [None] * game.seats,
        reader.clocks,
        reader.finished_notes(),
        tags=transcript.tags,
        event=transcript.event,
        imported=True,
        chapter=transcript.heading,
    )


def _other_result(game: Game[Any], winners: Sequence[int]) -> str:
    result = f"a win for {' and '.join(game.sides[seat] for seat in winners)}" if winners else "a draw"
    return f"The file gives this game as {result}."


def _move_continuations(transcript: Transcript) -> None:
    """A file can go on past the last move only by repeating it in a variation. That is undone here."""
    if not transcript.moves:
        return
    *_, before, last = transcript.start, *transcript.moves[-2:]
    for moves in list(before.variations):
        again = moves[0]
        if again.text == last.text and len(moves) > 1 and not again.remarks:
            before.variations.remove(moves)
            last.variations += [moves[1:], *again.variations]


def _check_size(transcript: Transcript, line: int) -> None:
    """Before any move is played, which is what takes time."""
    if any(len(value) > LONGEST_TAG for value in (transcript.tags or {}).values()):
        raise Fault(line, f"A tag has at most {LONGEST_TAG:,} characters.")
    if len(transcript.moves) > MOST_EVENTS - 3:
        raise Fault(line, TOO_LONG)
    waiting, notes = [(ply, 0, 0) for ply in (transcript.start, *transcript.moves)], 0
    while waiting:
        ply, depth, length = waiting.pop()
        notes += len(ply.remarks) + len(ply.variations)
        if notes > MOST_NOTES:
            raise Fault(line, TOO_MANY)
        if depth > DEEPEST:
            raise Fault(ply.line, f"Variations are nested more than {DEEPEST} deep.")
        if length > LONGEST_LINE:
            raise Fault(ply.line, TOO_LONG)
        for moves in ply.variations:
            waiting += [(move, depth + 1, length + count) for count, move in enumerate(moves, start=1)]
