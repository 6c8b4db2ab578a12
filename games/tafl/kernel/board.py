"""The board lies in a frame of walls, at one stride for all sizes. A move is `origin | target << 8`.

A cell is a piece plus the kind of its square. The rule set comes as sets of cells, each in one slot's bits.
"""

from games.core.kernel import OWN, Row, compiled

LARGEST, STRIDE = 11, 12
WAYS = [1, STRIDE, -1, -STRIDE]

ATTACKERS, VIKINGS = 0, 1
EMPTY, ATTACKER, VIKING, KING = 0, 1, 2, 3
PIECE = 3  # its bits of a cell
CORNER, THRONE, REFUGE, WALL = 4, 8, 16, 32
MARK = 64  # on a cell that a walk has visited

# From the rule set. First, by piece: the cells where it can stop, that it can pass, and that flank it.
STOPS = OWN - 1
PASSES = STOPS + 3
FLANKS = PASSES + 3
CLOSES = FLANKS + 4  # by side: the cells that close a wall
SIZE = CLOSES + 2
LONGEST_WALL, KING_STRIKES, EDGE_WINS, ENCIRCLES, FORTS = range(SIZE + 1, SIZE + 6)
STRONG = FORTS + 1  # where it takes four to capture the king: NOWHERE, NEAR_THRONE or EVERYWHERE
NOWHERE, NEAR_THRONE, EVERYWHERE = range(3)
ON_REPEAT = STRONG + 1  # by the side to move
HEAD_START = ON_REPEAT + 2  # about what the vikings' soldiers are worth at the start, less the attackers
STYLE = HEAD_START + 1  # the row of the weights
SMALL, LARGE, TO_THE_EDGE = range(3)
INSIDE, EDGE, REFUGES, SPECIALS = range(STYLE + 1, STYLE + 13, 3)  # sets of squares, of three slots each

SETS = SPECIALS  # by 3 * piece: its squares
KING_AT = SETS + 3 * (KING + 1)
SOLDIERS = KING_AT + 1  # how many, by side
CELLS = SOLDIERS + 2
SLOTS = CELLS + (LARGEST + 2) * STRIDE + 1


@compiled
def cell_at(col: int, row: int) -> int:
    return CELLS + (row + 1) * STRIDE + col + 1


@compiled
def belongs(cell: int, side: int) -> bool:
    return cell & PIECE == ATTACKER if side == ATTACKERS else cell & PIECE > ATTACKER


@compiled
def is_in(board: Row, slot: int, square: int) -> bool:
    """Whether the square's cell is in the set of that slot."""
    return board[slot] >> (board[square] & MARK - 1) & 1 != 0


@compiled
def is_on_edge(board: Row, square: int) -> bool:
    return (
        board[square + 1] | board[square - 1] | board[square + STRIDE] | board[square - STRIDE]
    ) & WALL != 0
