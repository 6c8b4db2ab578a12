"""A position lists each ship: "r1:pad/r2:6.4/r3:recovered/b1:7.22/b2:0.0/b3:pad red"."""

from collections.abc import Sequence

from games.black_hole.orbits import PAD, RECOVERED, SHIPS, SKY
from games.core import tokens
from games.core.notation import Arrangement, Listed, side_to_move

PLACES = {**dict(enumerate(SKY.names)), PAD: "pad", RECOVERED: "recovered"}
BY_NAME = {name: place for place, name in PLACES.items()}
PIECES = [[f"{tokens.LETTERS[seat]}{ship + 1}" for ship in SHIPS] for seat in (0, 1)]


def spot_of(piece: str, name: str) -> str:
    """Each ship has a pad and a place of recovery of its own."""
    return name if name in SKY.by_name else f"{piece}:{name}"


def name_of(spot: str) -> str:
    return spot.rpartition(":")[2]


class FleetNotation(Listed):
    def __init__(self) -> None:
        places = {piece: list(BY_NAME) for fleet in PIECES for piece in fleet}
        super().__init__(places, side_to_move(tokens.SIDES[:2]))

    def read_pieces(self, word: str) -> Sequence[tuple[str, str]]:
        return [(spot_of(piece, name), piece) for name, piece in super().read_pieces(word)]

    def write_pieces(self, arrangement: Arrangement) -> str:
        named = [(name_of(spot), piece) for spot, piece in arrangement.pieces]
        return super().write_pieces(arrangement._replace(pieces=named))
