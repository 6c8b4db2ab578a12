"""Who owns which squares. A set of squares is an int, with a spare bit after each row so that none wraps."""

from games.amazons.rules import BURNT, EMPTY, GRID, QUEENS

STRIDE = GRID.cols + 1
SHIFTS = (1, STRIDE - 1, STRIDE, STRIDE + 1)
BITS = [1 << row * STRIDE + col for col, row in map(GRID.place, GRID.squares)]
DIGITS = {
    wanted: str.maketrans({cell: str(int(cell == wanted)) for cell in f"{EMPTY}{BURNT}{QUEENS} "})
    for wanted in EMPTY + QUEENS
}
BY_QUEEN, BY_KING, MOBILITY, TIE = 30, 14, 3, 6  # for each square
KING_STEPS = 5


def sets_of(cells: str, seat: int) -> tuple[int, int, int]:
    """The empty squares, the seat's amazons and the other's."""
    padded = " ".join(GRID.to_rows(cells)[::-1])[::-1]
    empty, ours, theirs = (
        int(padded.translate(DIGITS[c]), 2) for c in (EMPTY, QUEENS[seat], QUEENS[1 - seat])
    )
    return empty, ours, theirs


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


def step(sources: int, empty: int) -> int:
    wide = sources | sources << 1 | sources >> 1
    return (wide | wide << STRIDE | wide >> STRIDE) & empty


def lead(empty: int, mover: int, other: int) -> float:
    """For the side to move. A square is theirs who need fewer moves to reach it, as a queen or as a king."""
    ours, theirs = slide(mover, empty), slide(other, empty)
    contested, free = (ours & theirs).bit_count(), empty
    early = min(1, contested / 20)  # once the sides are walled apart, only the count of squares matters
    score = early * MOBILITY * (ours.bit_count() - theirs.bit_count()) + TIE * contested
    while ours or theirs:
        score += BY_QUEEN * (ours.bit_count() - theirs.bit_count())
        if not (free := free & ~(ours | theirs)):
            break
        ours, theirs = ours and slide(ours, empty) & free, theirs and slide(theirs, empty) & free
    for _ in range(KING_STEPS if contested else 0):
        mover, other = step(mover, empty), step(other, empty)
        score += early * BY_KING * (mover.bit_count() - other.bit_count())
        empty &= ~(mover | other)
    return score
