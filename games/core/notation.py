"""Positions as short text. A notation knows only the spelling, and the rules say what is possible."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

from games.core.options import Choice, Number, Option, Switch

EMPTY = "."
TURN = "turn"
ROLLED = "rolled"
LONGEST_QUOTE = 30


class Arrangement(NamedTuple):
    """What stands where, and all else that a position needs. It may be half finished, as in the editor."""

    pieces: Sequence[tuple[str, str]]  # each a place, and the letter of a piece on it
    details: Mapping[str, Any]  # by the names of the notation's details
    rolled: str = ""  # in the middle of a turn: the dice, and what has been done with them

    @classmethod
    def of_cells(cls, places: Iterable[str], cells: Iterable[str], /, **details: object) -> Self:
        return cls([pair for pair in zip(places, cells, strict=True) if pair[1] != EMPTY], details)

    def cells(self, places: Iterable[str]) -> str:
        held = dict(self.pieces)
        return "".join([held.get(place, EMPTY) for place in places])

    def places(self, piece: str) -> list[str]:
        return [place for place, one in self.pieces if one == piece]


class Notation(ABC):
    # What the pieces do not tell. The editor has a field for each.
    details: Sequence[Option]

    @abstractmethod
    def read(self, text: str) -> Arrangement:
        """ValueError says what is malformed."""

    @abstractmethod
    def write(self, arrangement: Arrangement) -> str:
        """The arrangement must have a value for each detail that has a default."""


def side_to_move(sides: Sequence[str], first: int = 0, name: str = TURN, label: str = "To move") -> Choice:
    return Choice(name, label, {side.lower(): side for side in sides}, sides[first].lower())


def quoted(text: str) -> str:
    return repr(text[:LONGEST_QUOTE])


def write_rows(rows: Iterable[str]) -> str:
    """As in FEN: slashes between the rows, and a number for each run of empty places."""
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))


def read_rows(text: str, lengths: Sequence[int], letters: str) -> list[str]:
    written = text.strip("/").split("/")
    if len(written) != len(lengths):
        raise ValueError(f"the position needs {len(lengths)} rows between slashes, and has {len(written)}")
    rows = []
    for row, length in zip(written, lengths, strict=True):
        if not re.fullmatch(f"[0-9{letters}]*", row):
            raise ValueError(f"the row {quoted(row)} may hold only numbers and {', '.join(letters)}")
        rows.append(re.sub("[0-9]{1,2}", lambda gap: EMPTY * int(gap[0]), row))
        if len(rows[-1]) != length:
            raise ValueError(f"the row {quoted(row)} must have {length} places, and has {len(rows[-1])}")
    return rows


class Worded(Notation):
    """The pieces as one word, the side to move, and then each detail that is not at its default."""

    def __init__(self, turn: Choice, details: Sequence[Option] = ()) -> None:
        self.turn, self.others, self.details = turn, details, (turn, *details)

    @abstractmethod
    def read_pieces(self, word: str) -> Sequence[tuple[str, str]]: ...

    @abstractmethod
    def write_pieces(self, arrangement: Arrangement) -> str: ...

    def read(self, text: str) -> Arrangement:
        pieces, *words = text.split() or [""]
        placed, side = self.read_pieces(pieces), words[0].lower() if words else self.turn.default
        if side not in self.turn.values:
            raise ValueError(f"after the pieces comes the side to move: {' or '.join(self.turn.values)}")
        given = {name: value for name, _, value in (word.partition("=") for word in words[1:])}
        if len(given) < len(words[1:]):
            raise ValueError("it gives one detail twice")
        rolled = given.pop(ROLLED, "")
        details = {one.name: _read_detail(one, given.pop(one.name, None)) for one in self.others}
        if given:
            raise ValueError(f"a position of this game has no {quoted(min(given))}")
        return Arrangement(placed, {TURN: side, **details}, rolled)

    def write(self, arrangement: Arrangement) -> str:
        words = [self.write_pieces(arrangement), arrangement.details[TURN]]
        for option in self.others:
            if (value := arrangement.details.get(option.name)) not in (option.default, ""):
                words.append(option.name if value is True else f"{option.name}={''.join(str(value).split())}")
        if arrangement.rolled:
            words.append(f"{ROLLED}={arrangement.rolled}")
        return " ".join(words)


def _read_detail(option: Option, written: str | None) -> object:
    if written is None:
        return option.default
    value: object = written
    if isinstance(option, Switch) and not written:
        value = True
    elif isinstance(option, Number) and re.fullmatch("[0-9]{1,9}", written):
        value = int(written)
    try:
        option.check(value)
    except ValueError as error:
        raise ValueError(f"{option.name} is wrong, as {error}") from None
    return value


class InRows(Worded):
    """For a board that is well filled: "7/7/7/7/3y3/3r3 red"."""

    def __init__(
        self, rows: Sequence[Sequence[str]], letters: str, turn: Choice, details: Sequence[Option] = ()
    ) -> None:
        super().__init__(turn, details)
        self.rows, self.letters = rows, letters

    def read_pieces(self, word: str) -> Sequence[tuple[str, str]]:
        rows = read_rows(word, [len(row) for row in self.rows], self.letters)
        return Arrangement.of_cells(chain(*self.rows), chain(*rows)).pieces

    def write_pieces(self, arrangement: Arrangement) -> str:
        held = dict(arrangement.pieces)
        return write_rows("".join([held.get(place, EMPTY) for place in row]) for row in self.rows)


class Listed(Worded):
    """For a few pieces, each with its places: "r:e1/b:e9/w:c3h,e3v red"."""

    def __init__(
        self, places: Mapping[str, Sequence[str]], turn: Choice, details: Sequence[Option] = ()
    ) -> None:
        """`places` has, for each piece, all on which it can be written."""
        super().__init__(turn, details)
        self.places = {piece: {place: n for n, place in enumerate(own)} for piece, own in places.items()}

    def read_pieces(self, word: str) -> Sequence[tuple[str, str]]:
        pieces = []
        for part in word.split("/") if word != "-" else ():
            piece, _, listed = part.partition(":")
            if piece not in self.places:
                letters = ", ".join(self.places)
                raise ValueError(f"{quoted(part)} must be one of {letters}, then a colon and its places")
            for place in listed.split(","):
                if place not in self.places[piece]:
                    raise ValueError(f"{quoted(place)} is no place for {piece}")
                pieces.append((place, piece))
        return pieces

    def write_pieces(self, arrangement: Arrangement) -> str:
        parts = [
            f"{piece}:{','.join(sorted(places, key=order.__getitem__))}"
            for piece, order in self.places.items()
            if (places := arrangement.places(piece))
        ]
        return "/".join(parts) or "-"
