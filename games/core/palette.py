"""What the position editor offers for a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Tool:
    """A piece that can be put on the board. Its spots' ids are the notation's places."""

    piece: str  # as the notation writes it
    sprite: str
    label: str = ""  # if not the sprite's
    spots: Sequence[str] = ()  # where it may stand, if not on every spot
    looks: Mapping[str, str] = field(default_factory=dict)  # by spot, where it has another sprite
    is_single: bool = False  # there is only one, so placing it moves it
    shares: bool = False  # it may stand on a spot beside other pieces
