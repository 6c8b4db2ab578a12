"""The values in which kinds of tafl differ. The rules and the search kernel both read them."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.core.grid import Square, grid_of

ATTACKERS, VIKINGS = 0, 1
EMPTY, ATTACKER, VIKING, KING = ".avk"
EVERYONE = frozenset((ATTACKER, VIKING, KING))
ANY_LENGTH = 99


class KingFalls(Enum):
    BY_FOUR = auto()
    BY_FOUR_OR_AT_THE_EDGE = auto()
    BY_FOUR_NEAR_THE_THRONE = auto()  # and elsewhere by two
    BY_TWO = auto()


class Repetition(Enum):
    """What a position's third occurrence does."""

    MAKER_LOSES = auto()
    MAKER_WINS = auto()
    VIKINGS_LOSE = auto()
    DRAWS = auto()
    NOTHING = auto()

    def winner(self, maker: int) -> int | None:
        winners = {
            Repetition.MAKER_LOSES: 1 - maker,
            Repetition.MAKER_WINS: maker,
            Repetition.VIKINGS_LOSE: ATTACKERS,
        }
        return winners.get(self)


@dataclass(frozen=True)
class SpecialSquares:
    """The corners or the throne, and what they do to each kind of piece."""

    squares: frozenset[Square] = frozenset()
    may_stop: frozenset[str] = frozenset(KING)
    may_pass: frozenset[str] = EVERYONE
    hostile_when_empty: frozenset[str] = EVERYONE
    hostile_when_held: frozenset[str] = frozenset()


@dataclass(frozen=True)
class RuleSet:
    size: int
    start: str  # a letter for each square, from a1 along the ranks
    corners: SpecialSquares
    throne: SpecialSquares = SpecialSquares()
    first: int = ATTACKERS
    escapes_at_edge: bool = False  # or else at a corner
    king_falls: KingFalls = KingFalls.BY_FOUR
    king_strikes: bool = True  # whether his move captures
    king_flanks: bool = True  # whether others capture against him
    longest_wall: int = 0  # the most pieces in a row along the edge that are captured together
    corner_closes_wall: bool = True
    front_closes_wall: bool = False  # whether the last piece may come in front of the row, and not at its end
    # With three attackers round the king on his throne, the viking on his fourth side can fall against it.
    has_linnaean_capture: bool = False
    has_encirclement: bool = False
    has_exit_fort: bool = False
    repetition: Repetition = Repetition.MAKER_LOSES


def corners_of(size: int) -> SpecialSquares:
    squares = frozenset((0, size - 1, size * (size - 1), size * size - 1))
    return SpecialSquares(squares, may_pass=frozenset(KING), hostile_when_held=EVERYONE)


def throne_of(size: int) -> SpecialSquares:
    return SpecialSquares(frozenset([size * size // 2]), hostile_when_held=frozenset(ATTACKER))


def _start(size: int, attackers: str, vikings: str) -> str:
    """The other three sides repeat these squares, and the king is in the centre."""
    grid, cells = grid_of(size, size), [EMPTY] * size**2
    for piece, names in (ATTACKER, attackers), (VIKING, vikings):
        for name in names.split():
            col, row = grid.place(grid.by_name[name])
            for _ in range(4):
                cells[row * size + col] = piece
                col, row = size - 1 - row, col
    cells[len(cells) // 2] = KING
    return "".join(cells)


STARTS = {
    7: _start(7, "d1 d2", "d3"),
    9: _start(9, "d1 e1 f1 e2", "e3 e4"),
    11: _start(11, "d1 e1 f1 g1 h1 f2", "f4 e5 f5"),
}
BY_SIZE = {size: RuleSet(size, start, corners_of(size), longest_wall=3) for size, start in STARTS.items()}


def _with_throne(size: int) -> RuleSet:
    usual = RuleSet(size, STARTS[size], corners_of(size), throne_of(size))
    return replace(usual, has_encirclement=True, repetition=Repetition.VIKINGS_LOSE)


BY_NAME = {
    "copenhagen": replace(_with_throne(11), longest_wall=ANY_LENGTH, has_exit_fort=True),
    "fetlar": replace(_with_throne(11), repetition=Repetition.DRAWS),
    "brandubh": replace(_with_throne(7), king_falls=KingFalls.BY_FOUR_NEAR_THE_THRONE),
    "tablut": replace(
        _with_throne(9),
        king_falls=KingFalls.BY_FOUR_NEAR_THE_THRONE,
        corners=SpecialSquares(),
        escapes_at_edge=True,
    ),
}
