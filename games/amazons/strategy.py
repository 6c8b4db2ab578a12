from games.amazons.rules import BURNT, EMPTY, GRID, LINES, QUEENS, Amazons, State, queens
from games.core.grid import slides
from games.core.strategy import Evaluation

# A set of squares is an int, with a spare bit after each row so that no slide wraps round.
SHIFTS = (1, GRID.cols, GRID.cols + 1, GRID.cols + 2)
BITS = {
    wanted: str.maketrans({cell: str(int(cell == wanted)) for cell in f"{EMPTY}{BURNT}{QUEENS} "})
    for wanted in EMPTY + QUEENS
}
TERRITORY, MOBILITY = 30, 4


def slide(sources: int, empty: int) -> int:
    """The squares that are one queen's move from any of the sources."""
    reached = 0
    for shift in SHIFTS:
        up = down = sources
        while up := up << shift & empty:
            reached |= up
        while down := down >> shift & empty:
            reached |= down
    return reached


class AmazonsStrategy(Evaluation[Amazons, State]):
    def candidates(self, state: State, seat: int) -> list[str]:
        """Time may not allow a look at all, so first come arrows close to the enemy, from roomy squares."""
        room = {name: len(list(slides(state.cells, LINES[square]))) for square, name in enumerate(GRID.names)}
        harm = dict.fromkeys(GRID.names, 0)
        for enemy in queens(state.cells, 1 - seat):
            for line in LINES[enemy]:
                for left, square in enumerate(reversed(list(slides(state.cells, [line]))), start=1):
                    harm[GRID.names[square]] += left

        def promise(move: str) -> int:
            origin, target, arrow = move.replace("/", "-").split("-")
            return room[target] - room[origin] + 2 * (harm[target] + harm[arrow])

        return sorted(self.game.moves(state, seat), key=promise, reverse=True)

    def evaluate(self, state: State, seat: int) -> float:
        """Each empty square belongs to the side that needs fewer moves to reach it."""
        padded = " ".join(GRID.to_rows(state.cells))
        empty, ours, theirs = (
            int(padded.translate(BITS[cell]), 2) for cell in (EMPTY, QUEENS[seat], QUEENS[1 - seat])
        )
        ours, theirs = slide(ours, empty), slide(theirs, empty)
        score, claimed = MOBILITY * (ours.bit_count() - theirs.bit_count()), 0
        while ours or theirs:
            score += TERRITORY * (ours.bit_count() - theirs.bit_count())
            claimed |= ours | theirs
            ours, theirs = slide(ours, empty) & ~claimed, slide(theirs, empty) & ~claimed
        return score
