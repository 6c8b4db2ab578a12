from functools import lru_cache
from typing import Any

from games.core.kernel import KEY, Row
from games.core.strategy import Kernelled, Strategy
from games.tafl import kernel
from games.tafl.field import Field
from games.tafl.packing import packed, suits_kernel
from games.tafl.rules import State, Tafl


@lru_cache(maxsize=16_384)
def key_of(field: Field, position: bytes) -> int:
    """Kept, as each move of a match asks for the same positions again."""
    return packed(field, position[1:].decode(), int(position[:1]))[KEY]


class TaflStrategy(Kernelled[Tafl, State]):
    kernel = kernel
    proves = 3
    haze = 3
    depths = {1: (1,), 2: (2,), 3: (2, 3), 4: (4,)}

    def focus(self, state: State, seat: int) -> tuple[Strategy[Any, Any], Any, int]:
        return self if suits_kernel(self.game.rule_set) else Strategy(self.game), state, seat

    def pack(self, state: State) -> Row:
        return packed(self.game.field, state.cells, state.turn)

    def history(self, state: State) -> list[int]:
        return [key_of(self.game.field, position) for position in state.seen]

    def variety(self, state: State) -> float:
        start = self.game.rule_set.start
        return 8 * (sum(now != then for now, then in zip(state.cells, start, strict=True)) <= 4)
