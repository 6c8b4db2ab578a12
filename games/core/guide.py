"""How a game explains itself at the table: what a move did, what is about to happen, and tips for a newcomer.

In all of its texts, "{1}" stands for the name of seat 1, and "{1}'s" for the possessive. So the page can
say "you" and "your".
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from games.core import dice
from games.core.game import CHANCE, PASS, Actor
from games.core.scene import Artist
from games.core.strategy import Rules
from games.core.svg import Point

Arrow = Sequence[str | Point]  # the way from its tail to its head: spots, or points on the first board


class Played(NamedTuple):
    """A move, between the states before and after it."""

    before: Any
    actor: Actor
    move: str
    after: Any
    seat: int | None  # who made it, or for whom chance or the referee did


@dataclass(frozen=True, slots=True)
class Deed:
    """What a move did. The text follows the seat's name, as in "rolled 3". For no seat, it is a sentence."""

    text: str
    spots: Sequence[str] = ()
    arrows: Sequence[Arrow] = ()
    hits: Sequence[str] = ()  # the spots on which a piece was taken or bumped
    clears_marks: bool = False  # whether earlier marks no longer fit the board, as after a new deal
    audience: Collection[int] | None = None  # the seats that care, if not all. It is no way to keep a secret.


@dataclass(frozen=True, slots=True)
class Tip:
    text: str
    spots: Sequence[str] = ()  # ringed while it shows


def name(seat: int) -> str:
    return f"{{{seat}}}"


def whose(seat: int) -> str:
    return f"{name(seat)}'s"


def in_words(things: Iterable[object]) -> str:
    """As in "1, 2 and 3"."""
    *first, last = map(str, things)
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def ends_after(turns: int, condition: str = "") -> str:
    """A warning, once a limit of turns is near."""
    return f"The game ends after {counted(turns, 'more turn')}{condition}." if 0 < turns <= 10 else ""


class Guide(Generic[Rules]):
    """The defaults suit any game. A game says it better by overriding `tell_move`, `goal` and `tips`."""

    def __init__(self, artist: Artist[Rules, Any]) -> None:
        self.artist, self.game = artist, artist.game

    def tell(self, played: Played) -> Deed | None:
        """For all who see the move, so it must not tell more than the move does. None tells nothing."""
        if not isinstance(played.actor, int):
            return self.tell_chance(played) if played.actor == CHANCE else self.tell_verdict(played)
        if played.move == PASS:
            return Deed("had no move" if self.game.has_forced_pass else "passed")
        return self.tell_move(played)

    def tell_move(self, played: Played) -> Deed:
        return Deed(f"played {self._described(played)}", self.changed_spots(played))

    def tell_chance(self, played: Played) -> Deed | None:
        if played.seat is not None and (faces := dice.faces_in(played.move)):
            return Deed(f"rolled {in_words(faces)}")
        return self._reported(played, self._described(played))

    def tell_verdict(self, played: Played) -> Deed | None:
        """For any move of the referee. A claimed word is told only here."""
        return self._reported(played, self._described(played))

    def allude(self, played: Played) -> Deed | None:
        """As `tell`, for those who may not see the move."""
        told = self.game.allude(played.before, played.actor, played.move)
        return Deed(f"moved ({told})") if isinstance(played.actor, int) else self._reported(played, told)

    def warning(self, state: Any) -> str:
        """A sentence for everyone, when the game is about to end in a way that the board does not show."""
        return ""

    def goal(self, seat: int) -> Tip | None:
        """How to win. With None, it is taken from the rules page."""
        return None

    def tips(self, seat: int) -> Sequence[Tip]:
        """What else a newcomer needs. They are shown one at a time, after the goal."""
        return [Tip(self.game.summary)]

    def changed_spots(self, played: Played) -> list[str]:
        """Where a spectator's picture has changed. It draws two scenes, so naming the spots is faster."""
        old, new = (self.artist.scene(self.game.view(s, None), ()) for s in (played.before, played.after))
        changed = (
            spot for spot in {**old.pieces, **new.pieces} if old.pieces.get(spot) != new.pieces.get(spot)
        )
        return list(dict.fromkeys([*changed, *new.last]))

    def _described(self, played: Played) -> str:
        return self.game.describe(played.before, played.actor, played.move)

    def _reported(self, played: Played, told: str) -> Deed:
        return Deed(f"{told}." if played.seat is None else f"got “{told}”")
