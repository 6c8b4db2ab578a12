from collections.abc import Iterable, Iterator
from functools import cached_property

from games.core.scoresheet import Scoresheet, Written
from records.formats.pgn import comments, tags
from records.formats.record import Record, Unwritable
from records.formats.spellings import Spellings, only_line
from records.notes import glyphs
from records.notes.note import TreeNote
from records.notes.tree import Node, Tree

WIDTH = 79

Sheet = Scoresheet | Spellings


def write(record: Record) -> bytes:
    if not (kind := tags.scoresheets().get(record.game.slug)):
        raise Unwritable(f"{record.game.name} has no PGN. Its record is JSON.")
    sheet = kind(record.game)
    writer = Writer(record, kind.has_bare_clocks)
    if record.spellings is None:
        words = list(writer.game(sheet))
    elif record.notes or record.clocks:
        words = list(writer.game(Spellings(record.spellings)))
    else:  # as most games of a database are, and they need no tree
        words = list(filter(None, map(writer.numbered, only_line(record.spellings))))
    said = tags.tags_for(record, sheet)
    head = "".join(f'[{name} "{_quoted(value)}"]\n' for name, value in said.items())
    result = tags.read_result(said.get("Result", ""))
    if record.ruling:
        words.append(f"{{ {comments.escape(record.ruling.text)} }}")
        result = said["Result"]
    elif result is None or (result == tags.OPEN and record.events[-1].kind == "close"):
        result = tags.result_of(record.outcome)
    gap = "" if kind.has_bare_clocks or not head else "\n"
    return f"{head}{gap}{_wrapped([*words, result])}\n\n".encode()


def _quoted(value: str) -> str:
    return " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')


def _wrapped(words: Iterable[str]) -> str:
    """A comment is never broken, as that would change its text."""
    lines, line = [], ""
    for word in words:
        if not line:
            line = word
        elif len(line) + len(word) < WIDTH:
            line = f"{line} {word}"
        else:
            lines.append(line)
            line = word
    return "\n".join([*lines, line])


class Writer:
    def __init__(self, record: Record, has_bare_clocks: bool) -> None:
        self.record, self.has_bare_clocks = record, has_bare_clocks
        self.needs_number = True

    @cached_property
    def tree(self) -> Tree:
        return self.record.tree()

    def game(self, sheet: Sheet) -> Iterator[str]:
        root, words = self.tree.root, []
        for actor, move in self.record.events[0].data.get("line", ()):
            root.actor, root.move = actor, move
            yield from (words := self.move(sheet, root))
        yield from self.remarks(root.comments)
        if root is self.tree.end:
            yield from self.beyond(sheet, root, repeat=bool(words))
        else:
            yield from self.line(sheet, root.children[0], root.children[1:])

    def line(self, sheet: Sheet, node: Node, others: list[Node]) -> Iterator[str]:
        """A move, those that could stand in its place, and all that follows it."""
        while True:
            if node.leads:
                yield from self.remarks(node.leads)
            yield from (words := self.move(sheet, node))
            if others and not words:
                raise Unwritable("PGN cannot hold a variation from another starting position. Use JSON.")
            clock = self.record.clocks.get(node.seq) if node.is_main else None
            if node.comments or clock is not None:
                yield from self.remarks(node.comments, clock)
            for other in others:
                yield from self.bracketed(self.line(sheet.before_last(), other, []))
            if node is self.tree.end:
                yield from self.beyond(sheet, node, repeat=bool(words))
            if node is self.tree.end or not node.children:
                return
            node, *others = node.children

    def beyond(self, sheet: Sheet, last: Node, repeat: bool) -> Iterator[str]:
        """The variations that go on past the end. In PGN they have to repeat the last move."""
        for child in last.children:
            again = Node("", None, last.actor, last.move, 0, children=[child]) if repeat else child
            yield from self.bracketed(self.line(sheet.before_last(), again, []))

    def bracketed(self, words: Iterator[str]) -> Iterator[str]:
        self.needs_number = True
        yield from ["(", *words, ")"]
        self.needs_number = True

    def move(self, sheet: Sheet, node: Node) -> list[str]:
        return [word] if (word := self.numbered(sheet.write(node.actor, node.move))) else []

    def numbered(self, written: Written) -> str:
        """Empty for a move that the tags stand for."""
        text, number, is_numbered = written
        shows_number = text and number and (is_numbered or self.needs_number)
        self.needs_number = not number
        return f"{number} {text}" if shows_number else text

    def remarks(self, notes: list[TreeNote], clock: int | None = None) -> list[str]:
        words, blocks = [], []
        for note in notes:
            words += [f"${glyphs.number_of(glyph)}" for glyph in note.glyphs]
            if block := comments.write(note):
                blocks.append(block)
            if "clk" in note.commands:
                clock = None
        if clock is not None:
            written = comments.write_clock(clock, self.has_bare_clocks)
            blocks.insert(0 if self.has_bare_clocks else len(blocks), written)
        self.needs_number = self.needs_number or bool(blocks)
        return words + blocks
