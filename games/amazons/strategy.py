from games.amazons.rules import EMPTY, GRID, LINES, Amazons, State, queens
from games.amazons.territory import BITS, lead, sets_of, step
from games.core.grid import put, slides
from games.core.strategy import Evaluation

QUEEN_MOVES = 7  # how many of the best get their arrows tried


class AmazonsStrategy(Evaluation[Amazons, State]):
    lapses = 0.95
    breadth = 10
    good_lead = 120
    haze = 2
    depths = {1: (1,), 2: (1,), 3: (1, 2), 4: (2, 3)}

    def key(self, state: State) -> tuple[str, int]:
        return state.cells, state.turn

    def candidates(self, state: State, seat: int) -> list[str]:
        """Of some two thousand moves, those of the amazons that stand best even before they shoot."""
        (empty, ours, theirs), names = sets_of(state.cells, seat), GRID.names
        walks = [
            (lead(empty ^ (both := BITS[origin] | BITS[target]), theirs, ours ^ both), origin, target, both)
            for origin in queens(state.cells, seat)
            for target in slides(state.cells, LINES[origin])
        ]
        moves = [
            (
                lead(empty ^ both ^ BITS[arrow], theirs, ours ^ both),
                f"{names[origin]}-{names[target]}/{names[arrow]}",
            )
            for _, origin, target, both in sorted(walks)[:QUEEN_MOVES]
            for arrow in slides(put(state.cells, origin, EMPTY), LINES[target])
        ]
        return [move for _, move in sorted(moves)]

    def finishers(self, state: State, seat: int) -> list[str]:
        """A turn fills two squares."""
        empty, _, theirs = sets_of(state.cells, seat)
        room = [name for name, bit in zip(GRID.names, BITS, strict=True) if bit & step(theirs, empty)]
        moves = self.game.moves(state, seat) if len(room) <= 2 else []
        return [move for move in moves if all(name in move for name in room)]

    def evaluate(self, state: State, seat: int) -> float:
        return lead(*sets_of(state.cells, state.turn)) * (1 if seat == state.turn else -1)

    def variety(self, state: State) -> float:
        return 15 * (state.cells.count(EMPTY) > 90)
