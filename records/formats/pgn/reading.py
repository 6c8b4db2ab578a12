"""Plays one game's tokens by the rules, and makes a record of it."""

import re
from dataclasses import dataclass, field, replace

from games import Actor, IllegalMove, catalog
from games.core import letters
from games.core.options import BadOption
from games.core.scoresheet import Scoresheet
from records.formats import events, origin
from records.formats.events import BEFORE_MOVES, GIVING_UP
from records.formats.pgn import comments, signs, tags, tokens
from records.formats.record import LONGEST_TAG, MOST_EVENTS, Fault, Record
from records.formats.spellings import Onward, Spellings
from records.match import imported
from records.match.events import LogEvent
from records.notes import glyphs
from records.notes.note import (
    DEEPEST,
    LONGEST_LINE,
    LONGEST_TEXT,
    MOST_GLYPHS,
    MOST_NOTES,
    TreeNote,
    parents_first,
)

FILLERS = ("e.p.", "ep", "+", "#", "}", "D")
FORFEITS = ("+--", "--+")  # in place of moves. After a move, they are signs.

Place = tuple[int, int | None, int | None]  # a note's seq, parent and ply


@dataclass(slots=True)
class Line:
    sheet: Scoresheet
    spellings: Spellings | None
    opened: int = 0  # on which line of the file
    note: TreeNote | None = None  # None for the main line
    length: int = 0  # of the way from the main line to its start
    moves: list[str] = field(default_factory=list)
    actors: list[Actor] = field(default_factory=list)

    def place(self, back: int = 0) -> Place:
        ply = max(0, len(self.moves) - back)
        if not self.note:
            return BEFORE_MOVES + ply, None, None
        if back and not ply:
            return self.note.seq, self.note.parent, self.note.ply
        return self.note.seq, self.note.id, ply


class Reader:
    def __init__(
        self, sheet: Scoresheet, has_plain_comments: bool, language: str, spellings: Onward | None
    ) -> None:
        self.language = language if sheet.has_piece_letters and language != letters.ENGLISH else ""
        self.moves_read = 0
        self.has_plain_comments = has_plain_comments
        self.main = Line(sheet, None if spellings is None else Spellings(spellings))
        self.lines = [self.main]
        self.notes: dict[int, TreeNote] = {}
        self.count = 0
        self.clocks: dict[int, int] = {}
        self.glyphed: dict[Place, TreeNote] = {}

    def read(self, game: tokens.WrittenGame) -> None:
        number, line = "", self.main
        numbered: tuple[str, ...] = ()  # the last move that had a number, with it
        waiting: list[str] = []  # signs for the next move
        for kind, text, at in game.tokens:
            if kind == "number":
                number = text if text[0].isdigit() else number + text
            elif kind == "comment":
                self.comment(text, at)
            elif kind == "bracket":
                self.take_signs(waiting, at)
                line, number = self.open(at) if text == "(" else self.close(at), ""
            elif text in signs.BEFORE_MOVE:
                waiting.append(text)
            elif text in FORFEITS and not line.moves:
                continue
            elif kind == "glyph" or text in signs.PRINTED:
                self.glyph(text, at)
            elif text not in FILLERS:
                try:
                    english = self.in_english(text) if self.language else text
                    actor, move, stuck = signs.read_move(line.sheet, english, number)
                except IllegalMove as error:
                    where = " in a variation" if line.note else ""
                    after = "" if number or not numbered else f" after {' '.join(numbered)}"
                    what = " ".join(filter(None, ["Move", number, text[:40]]))
                    raise Fault(at, f"{what}{after}{where}: {error}", self.moves_read) from None
                if line.spellings:
                    line.spellings.note(actor, move, line.sheet.rewrite(actor, move))
                line.actors.append(actor)
                line.moves.append(move)
                self.moves_read += 1
                if waiting or stuck:
                    waiting += stuck
                    self.take_signs(waiting, at)
                number, numbered = "", (number, text) if number else numbered
                if line.length + len(line.moves) > (LONGEST_LINE if line.note else MOST_EVENTS - 3):
                    raise Fault(
                        at,
                        f"A game has at most {MOST_EVENTS:,} events, and a variation {LONGEST_LINE:,} moves.",
                    )
        if line is not self.main:
            raise Fault(line.opened, "A variation that starts here is never closed.")
        self.take_signs(waiting, game.line)

    def in_english(self, move: str) -> str:
        if not (translated := letters.in_english(move, self.language)):
            raise IllegalMove(f"Its piece is not among the letters {self.language}.")
        return translated

    def take_signs(self, waiting: list[str], at: int) -> None:
        while waiting:
            self.glyph(waiting.pop(0), at)

    def add(self, place: Place, at: int) -> TreeNote:
        if len(self.notes) >= MOST_NOTES:
            raise Fault(at, f"A game has at most {MOST_NOTES:,} comments and variations.")
        self.count += 1
        note = self.notes[self.count] = TreeNote(self.count, *place)
        return note

    def open(self, at: int) -> Line:
        if len(self.lines) > DEEPEST:
            raise Fault(at, f"Variations are nested more than {DEEPEST} deep.")
        outer = self.lines[-1]
        if outer.note and not outer.moves:
            raise Fault(at, "A variation starts here before the one around it has a move.")
        length = outer.length + len(outer.moves) - 1 if outer.note else 0
        note = self.add(outer.place(back=1), at)
        line = Line(
            outer.sheet.before_last(), outer.spellings and outer.spellings.before_last(), at, note, length
        )
        note.moves, note.actors = line.moves, line.actors
        self.lines.append(line)
        return line

    def close(self, at: int) -> Line:
        line = self.lines.pop()
        if not line.note:
            raise Fault(at, "This ) closes no variation.")
        if not line.moves:  # what it says belongs to the move before it
            del self.notes[line.note.id]
            for note in map(self.notes.get, range(line.note.id, self.count + 1)):
                if note and note.parent == line.note.id:
                    note.seq, note.parent, note.ply = self.lines[-1].place()
        return self.lines[-1]

    def glyph(self, text: str, at: int) -> None:
        line = self.lines[-1]
        place, number = line.place(), signs.number_of(text, line.actors[-1] if line.actors else None)
        note = self.glyphed[place] = self.glyphed.get(place) or self.add(place, at)
        if number is None or len(note.glyphs) >= MOST_GLYPHS:
            raise Fault(
                at, f"{text[:10]} is no glyph, or one too many: a move has up to {MOST_GLYPHS} of $0 to $255."
            )
        note.glyphs = [*note.glyphs, glyphs.sign_of(number)]

    def comment(self, body: str, at: int) -> None:
        line = self.lines[-1]
        text, marks, commands = comments.read(body)
        if len(text) > LONGEST_TEXT:
            raise Fault(at, f"A comment has at most {LONGEST_TEXT:,} characters.")
        seq = (place := line.place())[0]
        if line is self.main and line.moves and seq not in self.clocks:
            is_bare = line.sheet.has_bare_clocks and "clk" not in commands
            if (clock := comments.read_clock(text if is_bare else commands.get("clk", ""))) is not None:
                self.clocks[seq] = clock
                # A clock that shares its comment stays there too, so that it is written back as it came.
                if is_bare or (not text and not marks and len(commands) == 1):
                    text, commands = "", commands if is_bare else {}
        if text or marks or commands:
            note = self.glyphed.pop(place, None) or self.add(place, at)
            note.text, note.marks, note.commands = text, marks, commands
            note.is_plain = self.has_plain_comments and bool(text)

    def finished_notes(self) -> list[TreeNote]:
        """PGN can only go on past the last move by repeating it in a variation. That is undone here."""
        main, last = self.main, self.main.place()[0]
        children: dict[int | None, list[TreeNote]] = {}
        for note in self.notes.values():
            children.setdefault(note.parent, []).append(note)
        for note in children.get(None, ()):
            repeats = (note.seq, note.moves[:1]) == (last - 1, main.moves[-1:])
            if repeats and len(note.moves) > 1 and note.actors[0] == main.actors[-1]:
                self._shorten(note, children.get(note.id, []), last)
        ordered = parents_first(self.notes.values())
        numbers = {note.id: number for number, note in enumerate(ordered, start=1)}
        for note in ordered:
            if note.parent is not None:
                note.seq, note.parent = self.notes[note.parent].seq, numbers[note.parent]
            note.id = numbers[note.id]
        return ordered

    def _shorten(self, note: TreeNote, children: list[TreeNote], last: int) -> None:
        if all(child.ply for child in children):
            note.seq, note.moves, note.actors = last, note.moves[1:], note.actors[1:]
            for child in children:
                child.ply = (child.ply or 1) - 1


def read(written: tokens.WrittenGame, language: str = "") -> Record:
    """`language` is the piece letters, if they are not English. Raises Fault."""
    if written.fault:
        raise written.fault
    said = written.tags
    try:
        if any(len(value) > LONGEST_TAG for value in said.values()):
            raise ValueError(f"A tag has at most {LONGEST_TAG:,} characters.")
        kind = tags.scoresheets()[slug := tags.slug_of(said)]
        game = catalog.load_lenient(slug, options := kind.options(said))
    except ValueError as error:
        detail = f"The FEN tag will not do: {error.reason}." if isinstance(error, BadOption) else str(error)
        raise Fault(written.line, detail) from None
    _check_braces(written)
    if (
        said.get("Result") == "0-0"
        and not written.result
        and written.tokens[-1:]
        and written.tokens[-1][1] == "0-0"
    ):
        written = replace(written, tokens=written.tokens[:-1])  # both lost, and nobody castled
    written, is_given_up = _without_last_word(written)
    spellings: Onward | None = {} if written.is_for_pgn else None
    # Only the comments of a match that a club exported are Markdown.
    reader = Reader(kind(game), not origin.match_named(said), language, spellings)
    reader.read(written)

    needs_moves = not written.is_for_pgn or reader.notes or reader.clocks
    moves = zip(reader.main.actors, reader.main.moves, strict=True) if needs_moves else ()
    drafts = events.timed(game, options, moves, reader.clocks, tags.day_of(said), tags.time_control(said))
    if not (outcome := reader.main.sheet.outcome()):
        results = (tags.read_result(said.get("Result", "")), tags.read_result(written.result))
        winners = tags.winners_of(next((r for r in results if r and r != tags.OPEN), tags.OPEN), game)
        if winners is None and is_given_up and game.seats == 2:
            winners = [actor for actor in reader.main.actors if isinstance(actor, int)][-1:] or None
        drafts.append((imported.closing(winners), drafts[-1][1]))
        outcome = imported.outcome_of(game, winners)
    unhashed = (LogEvent(seq, *draft, at) for seq, (draft, at) in enumerate(drafts, start=1))
    return Record(
        game,
        list(unhashed) if written.is_for_pgn else imported.chain(drafts),
        imported.SEED,
        "finished" if outcome else "unfinished",
        outcome,
        [tags.known(said, name) or None for name in kind.players],
        reader.clocks,
        reader.finished_notes(),
        tags=said,
        event=tags.known(said, "Event"),
        imported=True,
        chapter=tags.chapter_of(said, reader.main.sheet),
        spellings=spellings,
    )


def _without_last_word(written: tokens.WrittenGame) -> tuple[tokens.WrittenGame, bool]:
    """A word such as "Resigns" in place of a move becomes a comment. Also tells whether there was one."""
    kind, word, at = written.tokens[-1] if written.tokens else ("", "", 0)
    if kind == "comment" or not re.fullmatch(GIVING_UP, word.lower().rstrip(".")):
        return written, False
    return replace(written, tokens=[*written.tokens[:-1], ("comment", word.capitalize(), at)]), True


def _check_braces(written: tokens.WrittenGame) -> None:
    """A comment that is not closed runs on to the end of the next, and would hide the moves between."""
    opened = [(text, at) for kind, text, at in written.tokens if kind == "comment" and "{" in text]
    if opened and not any(token[:2] == ("word", "}") for token in written.tokens):
        for text, at in opened:
            if tokens.NUMBERED_MOVE.search(text.rpartition("{")[0]):
                raise Fault(at, "A comment that starts here is not closed before the next one starts.")
