"""A set of squares is an integer: seven bits a column, from the bottom, of which the top one stays clear."""

from games.core.kernel import KEY, LOST, NULL_MOVE, OWN, THREAT, TURN, Row, compiled, offer

MINE, FILLED, SLOTS = range(OWN, OWN + 3)  # MINE: the discs of the seat to move
MOST_MOVES, REPEATS = 7, 1

BOTTOM = sum(1 << 7 * col for col in range(7))
FRAME = BOTTOM * 0b111111
# A gap in these rows, by seat, is one that the other is forced to play under once the rest is full.
GOOD_ROWS = [BOTTOM * 0b010101, BOTTOM * 0b101010]
CENTRALITY = [0, 1, 2, 3, 2, 1, 0]
# Rings of squares, each within the one before: more lines of four pass through the inner ones.
RINGS = [
    sum(rows << 7 * col for col in range(edge, 7 - edge))
    for edge, rows in (
        (1, 0b111111),
        (1, 0b011110),
        (2, 0b011111),
        (2, 0b001110),
        (3, 0b111111),
        (3, 0b011111),
    )
]
DISC, GAP, GOOD_GAP, STACKED_GAPS = 12, 40, 110, 300


@compiled
def count(squares: int) -> int:
    squares -= squares >> 1 & 0x5555555555555555
    squares = (squares & 0x3333333333333333) + (squares >> 2 & 0x3333333333333333)
    return (squares + (squares >> 4) & 0x0F0F0F0F0F0F0F0F) % 255


@compiled
def gaps(discs: int, filled: int) -> int:
    """The empty squares that would complete a line of four."""
    found = discs << 1 & discs << 2 & discs << 3
    for way in range(6, 9):
        behind, ahead = discs << way & FRAME, discs >> way
        two_behind, two_ahead = behind & behind << way, ahead & ahead >> way
        found |= two_behind & (two_behind << way | ahead) | two_ahead & (two_ahead >> way | behind)
    return found & FRAME & ~filled


@compiled
def moves(board: Row, out: Row, forcing: bool) -> int:
    mine, filled, listed = board[MINE], board[FILLED], 0
    wins, losses = gaps(mine, filled), gaps(filled ^ mine, filled)
    for col in range(7):
        square = filled + BOTTOM & 0b111111 << 7 * col
        if square & wins:
            listed = offer(out, listed, col + 1, 200)
        elif square and not forcing:
            made = count(gaps(mine | square, filled | square))
            promise = (
                100 if square & losses else 1 if square << 1 & losses else 2 + 4 * made + CENTRALITY[col]
            )
            listed = offer(out, listed, col + 1, promise)
    return listed


@compiled
def set_up(board: Row, turn: int, mine: int, filled: int) -> None:
    board[TURN], board[MINE], board[FILLED] = turn, mine, filled
    board[KEY] = mine + filled + BOTTOM  # no two positions share it
    board[THREAT] = gaps(filled ^ mine, filled) & filled + BOTTOM != 0


@compiled
def play(board: Row, move: int) -> bool:
    if move == NULL_MOVE:
        return False
    mine, filled = board[MINE], board[FILLED]
    square = filled + BOTTOM & 0b111111 << 7 * (move - 1)
    board[LOST] = gaps(mine, filled) & square != 0
    set_up(board, 1 - board[TURN], filled ^ mine, filled | square)
    return True


@compiled
def loses_if_stuck(board: Row) -> bool:
    return False


@compiled
def worth(discs: int, own_gaps: int, other_gaps: int, seat: int) -> int:
    own_gaps &= ~(other_gaps << 1)  # the gap below would end the game first
    total = GAP * count(own_gaps) + GOOD_GAP * count(own_gaps & GOOD_ROWS[seat] & ~BOTTOM)
    total += STACKED_GAPS * count(own_gaps & own_gaps << 1)
    for ring in range(6):
        total += DISC * count(discs & RINGS[ring])
    return total


@compiled
def evaluate(board: Row) -> int:
    mine, theirs, turn = board[MINE], board[FILLED] ^ board[MINE], board[TURN]
    my_gaps, their_gaps = gaps(mine, board[FILLED]), gaps(theirs, board[FILLED])
    return 2 * DISC + worth(mine, my_gaps, their_gaps, turn) - worth(theirs, their_gaps, my_gaps, 1 - turn)


def name(board: Row, move: int) -> str:
    return "abcdefg"[move - 1]
