"""How a game is shown and played on screen, with no rules in the browser.

`Art` never changes during a match and is sent once. A `Scene` is drawn from a view, never from the state,
so it cannot show a secret. A *target* is anything that can be tapped: a spot, an item or a button.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from games.core.palette import Tool
from games.core.strategy import Rules
from games.core.svg import NOTHING, Point, Svg

CELL = 100  # the width of an ordinary square, and of a sprite

Viewed = TypeVar("Viewed")
Taps = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sprite:
    """A picture centred on the origin. Its label is what a screen reader says."""

    label: str
    drawing: Svg
    seat: int | None = None  # who may pick it up for a premove
    letters: str = ""  # what it adds to a word
    faces: Sequence[str] = ()  # for a die: the sprites that flash by while it is rolled
    tint: str = ""  # for a seat's emblem: the seat's colour in charts, as #rrggbb


@dataclass(frozen=True, slots=True)
class Spot:
    """A place on a board. Its id is unique among all the boards of a game."""

    id: str
    x: float
    y: float
    width: float = CELL
    height: float = CELL
    shape: Literal["square", "round", "diamond", "card"] = "square"
    label: str | None = None  # for screen readers, if not the id
    target: str | None = None  # what tapping it counts as, if not the id; "" if it cannot be tapped
    after: str | None = None  # it is only there while this target is picked
    scale: float = 1  # of the piece on it


@dataclass(frozen=True, slots=True)
class Board:
    width: float
    height: float
    drawing: Svg
    spots: Sequence[Spot]
    angles: Sequence[float] = ()  # by which it is turned for each seat; empty if it never turns
    cover: Svg = NOTHING  # in front of the pieces
    label: str = "Board"
    seats: Sequence[int] = ()  # who sits at it, if not everyone


@dataclass(frozen=True, slots=True)
class Speller:
    """Words are typed, or spelt by tapping pieces that have letters."""

    hint: str
    # By spot, those that may come next. With these a word can be traced; without, any piece may follow.
    links: Mapping[str, Sequence[str]] | None = None


@dataclass(frozen=True, slots=True)
class Crossword:
    """Words are laid along lines, from the scene's rack. The move is written "{first spot}{way}:{word}"."""

    lines: Mapping[str, Sequence[Sequence[str]]]  # by way, as lists of spots


@dataclass(frozen=True, slots=True)
class Button:
    """A choice that completes a move, shown over the board when it is the next step."""

    label: str
    sprite: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """The choice that ends a move of a sprite between some spots. With it, a premove can ask beforehand."""

    sprite: str
    starts: Sequence[str]
    ends: Sequence[str]
    prompt: str
    buttons: Mapping[str, Button]


@dataclass(frozen=True, slots=True)
class Art:
    boards: Sequence[Board]
    sprites: Mapping[str, Sprite]
    emblems: Sequence[str]  # a sprite for each seat
    definitions: Svg = NOTHING  # gradients and patterns; prefix their ids with the slug
    # How one tap, two taps and so on spell a move, as in "{0}-{1}", so that a wrong one can be told why not.
    # A target counts from after its last colon. A premove has as many taps as there are spellings.
    spellings: Sequence[str] = ()
    speller: Speller | None = None
    crossword: Crossword | None = None
    questions: Sequence[Question] = ()


@dataclass(frozen=True, slots=True)
class Item:
    """Something that a seat holds off the board: a capture, a card, a piece to drop.

    Those with a target are laid out as buttons for the seat itself. Others see only what has a count.
    """

    sprite: str | None
    count: int = 1
    target: str | None = None
    label: str = ""


@dataclass(frozen=True, slots=True)
class Tray:
    items: Sequence[Item] = ()
    note: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table beside the board. A row starts with its heading, and a cell's second line is small print."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Countdown:
    """How to show the game's timer."""

    label: str
    urgent: bool = False


@dataclass  # one is made and sent for each viewer at each move, which `frozen` and `slots` would slow
class Scene:
    pieces: Mapping[str, str]  # spot → sprite
    spots: Sequence[Spot] = ()  # on the first board, beside the art's. One that keeps its id glides.
    last: Sequence[str] = ()  # the spots of the last move, where it ended last
    trail: Sequence[Point] = ()  # the way that the piece came, if not in a straight line
    under: Sequence[Svg] = ()  # for each board, drawn behind the pieces
    over: Sequence[Svg] = ()
    trays: Sequence[Tray] = ()  # for each seat
    steps: Mapping[str, Any] = field(default_factory=dict)  # see `steps_of`
    # Targets picked in any order, and let go by a second tap. Steps and keys list them in this order.
    loose: Sequence[str] = ()
    # By the target that ends it, how loose targets spell a move, as in "meld:{}". With these, any can be
    # picked together, and the rules say why they make no move. The first is tried once no move is left.
    attempts: Mapping[str, str] = field(default_factory=dict)
    buttons: Mapping[str, Button] = field(default_factory=dict)
    prompts: Sequence[str] = ()  # what to do next, by the number of taps so far
    previews: Mapping[str, Svg] = field(default_factory=dict)  # by the taps so far, joined with spaces
    captions: Mapping[str, str] = field(default_factory=dict)  # by the same keys: said instead of a prompt
    excuses: Mapping[str, str] = field(default_factory=dict)  # by target: why no move can start there
    remarks: Mapping[str, str] = field(default_factory=dict)  # by spot: what only the drawing shows, in words
    # Spots that the viewer may rearrange, in each order that they can be sorted in. They come in the first.
    rack: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheets: Sequence[Sheet] = ()
    countdown: Countdown | None = None


def steps_of(routes: Iterable[tuple[Taps, str]]) -> dict[str, Any]:
    """A tree of targets whose leaves are moves: {"e2": {"e4": "e2e4"}}. A move may have several routes."""
    tree: dict[str, Any] = {}
    for taps, move in routes:
        node = tree
        for tap in taps[:-1]:
            node = node.setdefault(tap, {})
        node[taps[-1]] = move
    return tree


class Artist(ABC, Generic[Rules, Viewed]):
    def __init__(self, game: Rules) -> None:
        self.game = game

    @abstractmethod
    def art(self) -> Art: ...

    @abstractmethod
    def scene(self, view: Viewed, moves: Sequence[str]) -> Scene:
        """Draws a view, with the way to enter each of the viewer's legal moves."""

    def tools(self) -> Sequence[Tool]:
        """The position editor's palette, for a game that has a notation."""
        return ()

    def editor_art(self) -> Art:
        """With any spots and sprites that only the tools need."""
        return self.art()
