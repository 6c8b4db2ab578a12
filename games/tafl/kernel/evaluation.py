"""Material, placement, the room that each side has, and the king's ways out. All is for the vikings."""

from games.core.kernel import TURN, Row, compiled
from games.tafl.kernel import weights
from games.tafl.kernel.board import (
    ATTACKER,
    EDGE,
    EDGE_WINS,
    EMPTY,
    FORTS,
    HEAD_START,
    INSIDE,
    KING,
    KING_AT,
    LARGEST,
    PIECE,
    REFUGES,
    SETS,
    SIZE,
    SLOTS,
    SOLDIERS,
    SPECIALS,
    STRIDE,
    STYLE,
    VIKING,
    VIKINGS,
    WALL,
    WAYS,
    cell_at,
)
from games.tafl.kernel.moving import besiegers, empty_squares
from games.tafl.kernel.squares import (
    PLACES,
    Squares,
    around,
    beside,
    both,
    down,
    either,
    flood,
    holds,
    in_column,
    in_row,
    left,
    meet,
    right,
    size,
    slides,
    stored,
    strikes,
    up,
    without,
)

STYLES = 3
WEIGHTS: list[int] = []  # by index * STYLES + style


def term(rows: list[list[int]]) -> int:
    """Adds it to WEIGHTS, and gives its first index."""
    WEIGHTS.extend(weight for by_style in zip(*rows, strict=True) for weight in by_style)
    return len(WEIGHTS) // STYLES - len(rows[0])


def folded(length: int, row: int, col: int) -> int:
    """Numbers the squares of one eighth of the board, ring by ring from the edge inward."""
    ring, along = sorted(max(0, min(line, length - 1 - line)) for line in (row, col))
    return ring * (LARGEST - ring) // 2 + along


BASE, SOLDIER = term(weights.BASE), term(weights.SOLDIER)
PLACED, _, _ = term(weights.ATTACKER_PLACE), term(weights.VIKING_PLACE), term(weights.KING_PLACE)
MOBILITY, THREATS, LINKS = term(weights.MOBILITY), term(weights.THREATS), term(weights.LINKS)
LINES, REGION, INNER_REGION = term(weights.LINES), term(weights.REGION), term(weights.INNER_REGION)
OPEN_CORNERS, GUARDS, STRAYS = term(weights.OPEN_CORNERS), term(weights.GUARDS), term(weights.STRAYS)
KING_REACH, ESCAPES = term(weights.KING_REACH), term(weights.ESCAPES)
SQUEEZE, SIEGE, NEAR_KING = term(weights.SQUEEZE), term(weights.SIEGE), term(weights.NEAR_KING)
FORT_SITE, FORT, UNGUARDED = term(weights.FORT_SITE), term(weights.FORT), term(weights.UNGUARDED)

ROWS, COLUMNS = [row for row, _ in PLACES], [col for _, col in PLACES]
EIGHTH = len(weights.KING_PLACE[0])
FOLDED = [folded(length, *place) for length in range(LARGEST + 1) for place in PLACES]  # by size and cell


@compiled
def weight(board: Row, index: int) -> int:
    return WEIGHTS[index * STYLES + board[STYLE]]


@compiled
def extent(board: Row, index: int, squares: Squares) -> int:
    """By how many they are, how many lie on the edge, and whether any does."""
    on_edge = size(both(squares, stored(board, EDGE)))
    worth = weight(board, index) * size(squares) + weight(board, index + 1) * on_edge
    return worth + weight(board, index + 2) * (on_edge > 0)


@compiled
def placement(board: Row) -> int:
    worth = 0
    for square in range(cell_at(0, 0), cell_at(0, board[SIZE])):
        piece = board[square] & PIECE
        place = PLACED + max(piece - 1, 0) * EIGHTH + FOLDED[board[SIZE] * SLOTS + square]
        worth += weight(board, place) * (piece != 0)
    return worth


@compiled
def formation(board: Row, index: int, soldiers: Squares) -> int:
    """By the soldiers with a fellow beside them, with one diagonally, with two so, and safe on both lines."""
    sides, edge = in_row(soldiers), stored(board, EDGE)
    covered = either(both(sides, in_column(soldiers)), both(edge, beside(soldiers)))
    return (
        weight(board, index) * size(both(soldiers, beside(soldiers)))
        + weight(board, index + 1) * size(both(soldiers, in_column(sides)))
        + weight(board, index + 2) * size(both(soldiers, both(up(sides), down(sides))))
        + weight(board, index + 3) * size(both(soldiers, covered))
    )


@compiled
def soldiers_worth(board: Row, attackers: Squares, vikings: Squares, king: Squares) -> int:
    empty, specials, turn = empty_squares(board), stored(board, SPECIALS), board[TURN]
    theirs, ours = without(slides(attackers, empty), specials), without(slides(vikings, empty), specials)
    hostile = both(specials, empty)
    dangers = strikes(vikings, either(attackers, hostile))
    chances = strikes(attackers, either(either(vikings, king), hostile))
    worth = extent(board, MOBILITY, theirs) + extent(board, MOBILITY + 3, ours)
    worth += weight(board, MOBILITY + 6) * size(both(ours, theirs))
    worth += weight(board, THREATS + turn) * size(both(dangers, theirs))
    worth += weight(board, THREATS + 2 + turn) * size(both(chances, ours))
    worth += weight(board, THREATS + 4) * size(both(dangers, empty))
    worth += weight(board, THREATS + 5) * size(both(chances, empty))
    return worth + formation(board, LINKS, attackers) + formation(board, LINKS + 4, vikings)


@compiled
def corners_worth(board: Row, region: Squares) -> int:
    """Three attackers on a diagonal across a corner shut the king out of it."""
    worth, last, count, king = 0, board[SIZE] - 1, 0, board[KING_AT]
    for corner in range(4):
        refuge = cell_at(last * (corner & 1), last * (corner >> 1))
        across, inward, posted = 1 - 2 * (corner & 1), STRIDE * (1 - 2 * (corner >> 1)), 0
        for steps in range(3):
            posted += board[refuge + steps * across + (2 - steps) * inward] == ATTACKER
        if holds(region, refuge):
            nearness = last + 2 - abs(ROWS[king] - ROWS[refuge]) - abs(COLUMNS[king] - COLUMNS[refuge])
            worth += weight(board, GUARDS + posted) + weight(board, UNGUARDED + posted) * max(0, nearness)
            count += 1
    if not count:
        worth += extent(board, SQUEEZE, without(stored(board, INSIDE), region))
    return worth + weight(board, OPEN_CORNERS + count)


@compiled
def cordon(board: Row, attackers: Squares, vikings: Squares, king: Squares) -> int:
    """How far the attackers have come in closing a ring round the king, and in drawing it tight."""
    clear = without(stored(board, INSIDE), attackers)
    tall, wide = either(attackers, in_column(attackers)), either(attackers, in_row(attackers))
    gaps = both(either(both(left(tall), right(tall)), both(up(wide), down(wide))), empty_squares(board))
    inner = flood(king, without(clear, gaps))
    region = flood(inner, clear)
    worth = extent(board, LINES, slides(either(vikings, king), clear))
    worth += extent(board, REGION, region) + extent(board, INNER_REGION, inner)
    worth += weight(board, STRAYS) * size(without(vikings, region))
    worth += weight(board, STRAYS + 1) * size(without(vikings, inner))
    worth += weight(board, STRAYS + 2) * size(both(gaps, region))
    worth += weight(board, STRAYS + 3) * size(without(attackers, beside(region)))
    return worth if board[EDGE_WINS] else worth + corners_worth(board, region)


@compiled
def freedom(board: Row, king: Squares) -> int:
    """Where the king can be after one, two and three moves."""
    empty, refuges = empty_squares(board), stored(board, REFUGES)
    in_sight, next_to = slides(refuges, empty), beside(refuges)
    worth, reached, latest = 0, king, king
    for moves in range(3):
        latest = without(slides(latest, empty), reached)
        reached, index = either(reached, latest), ESCAPES + 4 * moves + 2 * board[TURN]
        worth += extent(board, KING_REACH + 3 * moves, latest)
        worth += weight(board, index) * min(size(both(latest, in_sight)), 3)
        worth += weight(board, index + 1) * meet(latest, next_to)
    return worth


@compiled
def fort_stage(board: Row) -> int:
    """The smallest fort is four vikings round two squares of the edge. 0 if the king has no site for one."""
    king, best = board[KING_AT], 0
    for index in range(8):
        inward, along = WAYS[index % 4], WAYS[(index + 1 + index // 4 * 2) % 4]
        if board[king - inward] != WALL or board[king + along] not in (EMPTY, VIKING):
            continue
        placed, is_clear = 0, True
        for offset in -along, inward, inward + along, 2 * along:
            cell = board[king + offset]
            placed, is_clear = placed + (cell == VIKING), is_clear and cell in (EMPTY, VIKING)
        best = max(best, (1 + placed) * is_clear)
    return best


@compiled
def company(board: Row, attackers: Squares, vikings: Squares, king: Squares) -> int:
    """Who stands near the king. By the edge, his soldiers may build a fort."""
    near = both(around(king), stored(board, INSIDE))
    foes, friends = size(both(around(near), attackers)), size(both(around(near), vikings))
    worth = weight(board, SIEGE + besiegers(board))
    worth += weight(board, NEAR_KING) * size(both(near, attackers)) + weight(board, NEAR_KING + 1) * foes
    worth += weight(board, NEAR_KING + 2) * size(both(near, vikings)) + weight(board, NEAR_KING + 3) * friends
    if board[FORTS] and meet(near, stored(board, EDGE)):
        worth += weight(board, FORT_SITE) * friends + weight(board, FORT_SITE + 1) * min(foes, friends)
        worth += weight(board, FORT + fort_stage(board))
    return worth


@compiled
def evaluate(board: Row) -> int:
    attackers, vikings = stored(board, SETS + 3 * ATTACKER), stored(board, SETS + 3 * VIKING)
    king = stored(board, SETS + 3 * KING)
    worth = weight(board, BASE + board[TURN]) + placement(board) + freedom(board, king)
    for side in range(2):
        worth += weight(board, SOLDIER + side) * board[SOLDIERS + side]
    worth += soldiers_worth(board, attackers, vikings, king) + cordon(board, attackers, vikings, king)
    worth = (worth + company(board, attackers, vikings, king)) // 4 - board[HEAD_START]
    return worth if board[TURN] == VIKINGS else -worth
