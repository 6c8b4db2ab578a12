"""A game as a file has it, before any move is played, and the protocol for a game's own kind of file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from games.core.game import Game
from games.core.spelling import Winners


class BadTranscript(ValueError):
    def __init__(self, line: int, detail: str) -> None:
        super().__init__(detail)
        self.line = line


class Remark(NamedTuple):
    text: str
    commands: Mapping[str, str] = {}  # all that is not text, such as glyphs and marks


@dataclass(slots=True, eq=False)
class Ply:
    text: str = ""  # as the game's `Spelling` reads and writes it
    label: str = ""  # by which an error names it, such as "12."
    line: int = 0
    clock: int | None = None  # the milliseconds that it left to its mover
    remarks: list[Remark] = field(default_factory=list)
    variations: "list[list[Ply]]" = field(default_factory=list)  # from the position after it


class Heading(NamedTuple):
    """A game's place in a study."""

    study: str
    title: str
    is_quiz: bool = False
    seat: int | None = None  # whose side it is seen from, and whose moves a quiz asks for


@dataclass
class Transcript:
    options: Mapping[str, Any]
    start: Ply = field(default_factory=Ply)  # which stands for the starting position
    moves: list[Ply] = field(default_factory=list)
    players: Sequence[str | None] = ()
    winners: Winners | None = None
    is_given_up: bool = False  # by whoever is to move at the end, if there are no `winners`
    tags: Mapping[str, str] | None = None  # the file's own
    event: str = ""
    heading: Heading | None = None
    quiz_start: Ply | None = None  # the move of the main line after which a quiz begins
    initial: int | None = None  # milliseconds on each clock
    increment: int = 0
    # Only for writing:
    site: str = ""
    date: str = ""  # as in 2016.08.30
    round: str = ""
    reason: str = ""  # why it ended
    is_ruled: bool = False  # an arbiter gave the `winners`, whatever the tags say


class Unread(NamedTuple):
    line: int
    transcribe: Callable[[], Transcript]  # raises BadTranscript


class FileFormat(ABC):
    """Turns text into transcripts and back. Yonder plays their moves, with the game's `Spelling`."""

    name: ClassVar[str]  # for `--to` and `?as=`
    label: ClassVar[str]
    suffix: ClassVar[str]

    @abstractmethod
    def recognises(self, first_lines: Sequence[str]) -> bool: ...

    @abstractmethod
    def split(self, lines: Iterable[str], options: Mapping[str, Any] | None) -> Iterator[Unread]:
        """`options` are those that a person gave, for a game that does not say its own."""

    @abstractmethod
    def write(self, game: Game[Any], transcript: Transcript) -> str: ...
