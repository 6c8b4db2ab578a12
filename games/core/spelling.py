"""A game's moves as people write them, in a bare list or in the game's own kind of file."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from games import lines
from games.core.claims import VERDICTS
from games.core.game import Actor, Game, IllegalMove
from games.lines import Step

Winners = Sequence[int]  # empty for a draw


class Spelling:
    """This one reads moves as the rules take them, in lower or upper case."""

    move_words: ClassVar[frozenset[str]] = frozenset()  # moves that a list would take for its result

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def sides(self) -> Mapping[str, int]:
        """The seat for each name that a list may give it, in lower case."""
        return {name.lower(): seat for seat, name in enumerate(self.game.sides[: self.game.seats])}

    def scores(self) -> Mapping[str, Winners]:
        """Who has won after a result such as 1-0. One that is left out does not say."""
        is_duel = len(self.game.teams or range(self.game.seats)) == 2
        return {"1-0": self.game.team(0), "0-1": self.game.team(1)} if is_duel else {}

    def joined(self, line: str) -> str:
        """A line of a list, without any spaces that stand inside its moves."""
        return line

    def read(self, state: Any, text: str) -> tuple[Step, Any]:
        """The move as the log spells it, and the state after it. Raises IllegalMove."""
        if text == lines.DRAW:
            raise IllegalMove("A record must say what chance gave.")
        try:
            return self._take(state, text)
        except IllegalMove:
            if text == text.lower():
                raise
            return self._take(state, text.lower())

    def _take(self, state: Any, move: str) -> tuple[Step, Any]:
        seats = [mover for mover in self.game.to_move(state) if isinstance(mover, int)]
        if len(seats) > 1 and move not in VERDICTS and sum(self._may(state, s, move) for s in seats) > 1:
            raise IllegalMove("Several seats could make it, and a list does not say which did.")
        return lines.take(self.game, state, move)

    def _may(self, state: Any, seat: int, move: str) -> bool:
        try:
            lines.take(self.game, state, move, seat)
        except IllegalMove:
            return False
        return True

    def write(self, state: Any, actor: Actor, move: str) -> tuple[str, Any]:
        """A move of the log as it is written, and the state after it."""
        return move, self.game.play(state, actor, move)
