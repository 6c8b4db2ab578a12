import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games import CHANCE, REFEREE, Actor
from games.core.marks import COLOURS, Mark
from records.match.refusal import Refusal
from records.notes.glyphs import Glyph, number_of

VISIBILITIES = ("private", "shared", "public")
LONGEST_TEXT = 20_000
LONGEST_LINE = 1000  # moves, from where it leaves the match
DEEPEST = 100  # variations within variations
MOST_NOTES = 10_000
MOST_GLYPHS, MOST_MARKS, MOST_COMMANDS = 16, 100, 16
SPOT = re.compile(r"[A-Za-z0-9:.-]{1,40}")
COMMAND_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,31}")
COMMAND_VALUE = re.compile(r"[^\[\]{}\x00\n]{0,4000}")


@dataclass(slots=True)
class TreeNote:
    """Its text, glyphs and marks are about the position after its moves."""

    id: int
    seq: int  # the event that it, or its first ancestor, hangs on
    parent: int | None = None
    ply: int | None = None  # after how many of the parent's moves it hangs
    moves: Sequence[str] = ()
    actors: Sequence[Actor] = ()  # who makes each move
    text: str = ""
    glyphs: Sequence[Glyph] = ()
    marks: Sequence[Mark] = ()
    commands: Mapping[str, str] = field(default_factory=dict)  # from a PGN comment, such as [%eval 0.3]
    author: str | None = None
    visibility: str = "public"
    is_plain: bool = False  # its text is shown as written, and not as Markdown

    @property
    def says_something(self) -> bool:
        return bool(self.text or self.glyphs or self.marks or self.commands)


def _is_text(value: object, longest: int) -> bool:
    return isinstance(value, str) and len(value) <= longest and not re.search("[\0\ud800-\udfff]", value)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _is_mark(mark: object) -> bool:
    if not isinstance(mark, dict) or not {"from", "colour"} <= mark.keys() <= {"from", "to", "colour"}:
        return False
    are_names = all(isinstance(part, str) and SPOT.fullmatch(part) for part in mark.values())
    return are_names and mark["colour"] in COLOURS


def _are_commands(value: object) -> bool:
    if not isinstance(value, dict) or len(value) > MOST_COMMANDS:
        return False
    return all(
        COMMAND_NAME.fullmatch(n) and _is_text(v, 4000) and COMMAND_VALUE.fullmatch(v)
        for n, v in value.items()
    )


def _list_of(fits: Callable[[Any], bool], most: int) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list | tuple) and len(value) <= most and all(map(fits, value))


FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "id": (_is_count, "a whole number"),
    "seq": (_is_count, "the number of an event"),
    "parent": (_is_count, "the id of a note"),
    "ply": (_is_count, "a number of moves"),
    "moves": (
        _list_of(lambda move: _is_text(move, 200), LONGEST_LINE),
        f"a list of at most {LONGEST_LINE:,} moves",
    ),
    "actors": (
        _list_of(lambda actor: _is_count(actor) or actor in (CHANCE, REFEREE), LONGEST_LINE),
        'a list of seats, "chance" and "referee"',
    ),
    "text": (lambda text: _is_text(text, LONGEST_TEXT), f"text of at most {LONGEST_TEXT:,} characters"),
    "glyphs": (
        _list_of(lambda glyph: number_of(glyph) is not None, MOST_GLYPHS),
        f'a list of at most {MOST_GLYPHS} glyphs, such as "!?" or "$14"',
    ),
    "marks": (
        _list_of(_is_mark, MOST_MARKS),
        f'a list of at most {MOST_MARKS} marks, such as {{"from": "e2", "to": "e4", "colour": "green"}}',
    ),
    "commands": (_are_commands, f"at most {MOST_COMMANDS} PGN commands, by name"),
    "author": (lambda name: _is_text(name, 255), "a name"),
    "visibility": (lambda name: name in VISIBILITIES, f"one of {', '.join(VISIBILITIES)}"),
    "is_plain": (lambda value: isinstance(value, bool), "true or false"),
}


def known_fields(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a note's fields that are given. Raises Refusal if one has the wrong shape."""
    fields = {name: given[name] for name in FIELDS if given.get(name) is not None}
    for name, value in fields.items():
        fits, wanted = FIELDS[name]
        if not fits(value):
            raise Refusal("bad_request", "It must be {wanted}.", wanted=wanted, field=name)
    return fields


def parents_first(notes: Iterable[TreeNote]) -> list[TreeNote]:
    """Along the match, each note before those that hang on it. Any whose parent is not there is left out."""
    below: defaultdict[int | None, list[TreeNote]] = defaultdict(list)
    for note in sorted(notes, key=lambda note: (note.seq, note.ply or 0, bool(note.moves))):
        below[note.parent].append(note)
    ordered, waiting = [], below.pop(None, [])[::-1]
    while waiting:
        ordered.append(waiting.pop())
        waiting += below.pop(ordered[-1].id, [])[::-1]
    return ordered
