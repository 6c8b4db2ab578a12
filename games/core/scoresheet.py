"""How a game is written in PGN. A game that has a scoresheet in its kit can be imported and exported so."""

import copy
import re
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple, Self

from games.core.game import Actor, Game, IllegalMove
from games.core.outcome import Outcome
from games.core.setups import SETUP

Tags = Mapping[str, str]


class Written(NamedTuple):
    text: str  # empty for a move that the tags stand for
    number: str = ""  # as in "12." or "12..."
    is_numbered: bool = False  # whether it has its number even straight after another move


class Scoresheet:
    """Follows one line of play, reading or writing. This one suits two seats that take turns."""

    variants: ClassVar[tuple[str, ...]]  # as the Variant tag spells the game; the first is written
    players: ClassVar[tuple[str, ...]] = ("White", "Black")  # the tags that name the seats
    suffix: ClassVar[str] = "pgn"
    has_bare_clocks: ClassVar[bool] = False  # {179} rather than {[%clk 0:02:59]}
    has_piece_letters: ClassVar[bool] = False  # KQRBN, for which a file may have another language's

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.state = game.start()
        # Where Black moves first, White's next move has the number 2.
        late = {seat - 1 for seat in game.to_move(self.state) if isinstance(seat, int) and seat % 2}
        self.turns = tuple(int(seat in late) for seat in range(game.seats))
        self.previous = self.state, self.turns

    @classmethod
    def recognises(cls, tags: Tags) -> bool:
        """Whether tags with no Variant give this game away."""
        return False

    @classmethod
    def options(cls, tags: Tags) -> dict[str, Any]:
        return {SETUP.name: fen} if (fen := tags.get("FEN", "").strip()) else {}

    def tags(self) -> dict[str, str]:
        """What `options` needs. Ask once the moves are written."""
        fen = self.starting_position()
        return {"Variant": self.variants[0]} | ({"SetUp": "1", "FEN": fen} if fen else {})

    def starting_position(self) -> str | None:
        """None for the usual one."""
        return self.game.write_position(self.game.start()) if self.game.is_set_up else None

    def mover(self, number: str) -> Actor:
        """Whose move it is, given the number that is written before it, if any."""
        if not (movers := self.game.to_move(self.state)):
            raise IllegalMove("The game is over.")
        return movers[0]

    def number(self, seat: int) -> tuple[str, bool]:
        return f"{self.turns[seat] + 1}{'...' if seat else '.'}", not seat

    def read(self, text: str, number: str) -> tuple[Actor, str]:
        """Plays a written move. Returns who made it, and the log's spelling. Raises IllegalMove."""
        actor = self.mover(number)
        move = self.game.spell(self.state, actor, text)
        self._play(actor, move)
        return actor, move

    def write(self, actor: Actor, move: str) -> Written:
        """Plays a move of the log."""
        written = Written(move)
        if isinstance(actor, int):
            written = Written(self.game.describe(self.state, actor, move), *self.number(actor))
        self._play(actor, move)
        return written

    def rewrite(self, actor: Actor, move: str) -> Written:
        """What `write` would have given for the move that was just read."""
        return self.before_last().write(actor, move)

    def _play(self, actor: Actor, move: str) -> None:
        self.previous = self.state, self.turns
        self.state = self.game.play(self.state, actor, move)
        self.turns = tuple(count + (seat == actor) for seat, count in enumerate(self.turns))

    def before_last(self) -> Self:
        """A sheet on which to follow another move than the last, or on an empty sheet any first move."""
        other = copy.copy(self)
        other.state, other.turns = self.previous
        return other

    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)


def plain_name(variant: str) -> str:
    return re.sub(r"[\W_]", "", variant.lower())
