"""The board lies in a frame of walls, at one stride for all sizes. A move is `origin | target << 8`."""

from games.core.kernel import LOST, NULL_MOVE, OWN, THREAT, TURN, Row, assign, compiled, offer

STRIDE = 12
SIZE, LONGEST_WALL = OWN, OWN + 1  # from the rule set
THRONE = LONGEST_WALL + 1  # where the king is
SOLDIERS = THRONE + 1  # how many, by side
CELLS = SOLDIERS + 2
SLOTS = CELLS + 13 * STRIDE + 1
MOST_MOVES, REPEATS, REPEATING_LOSES = 24 * 20, 2, True

ATTACKERS, VIKINGS = 0, 1
# Bit 0 is set for all that helps the attackers to capture, and bit 1 for all that helps the vikings.
EMPTY, ATTACKER, VIKING, REFUGE, WALL, KING = 0, 1, 2, 3, 4, 6
WAYS = [1, STRIDE, -1, -STRIDE]

ATTACKER_WORTH, VIKING_WORTH = 100, 170
STEP, OPEN_EDGE, NEAR_ESCAPE, FAR_ESCAPE = 6, 30, 120, 30
GUARDS = [0, 70, 140, 260]  # by the attackers across one corner
SIEGE = [0, 20, 70, 170, 0]  # by the attackers beside the king
# By size: about what the vikings' evaluation is at the start
HEAD_START = [0, 0, 0, 0, 0, 0, 0, -120, 0, -240, 0, -360]


@compiled
def cell_at(col: int, row: int) -> int:
    return CELLS + (row + 1) * STRIDE + col + 1


@compiled
def belongs(piece: int, side: int) -> bool:
    return piece & 3 == 1 << side


@compiled
def is_sandwiched(board: Row, landed: int, way: int, side: int) -> bool:
    return board[landed + way] == VIKING - side and board[landed + 2 * way] >> side & 1 != 0


@compiled
def wall_length(board: Row, landed: int, along: int, inward: int, side: int) -> int:
    """How many enemies along the edge are shut in, or 0."""
    length, square = 0, landed + along
    while belongs(board[square], 1 - side) and belongs(board[square + inward], side):
        length, square = length + 1, square + along
    return length if 2 <= length <= board[LONGEST_WALL] and board[square] >> side & 1 else 0


@compiled
def escapes(board: Row, origin: int) -> int:
    """How many refuges the king would see from here."""
    found = 0
    for index in range(4):
        square = origin + WAYS[index]
        while board[square] == EMPTY or board[square] == KING:
            square += WAYS[index]
        found += board[square] == REFUGE
    return found


@compiled
def besiegers(board: Row) -> int:
    found = 0
    for index in range(4):
        found += board[board[THRONE] + WAYS[index]] == ATTACKER
    return found


@compiled
def promise_of(board: Row, origin: int, target: int, siege: int) -> int:
    if board[target] == REFUGE:
        return 100
    side, promise, apart = board[TURN], 0, abs(target - board[THRONE])
    if side == ATTACKERS and siege == 3 and apart in (1, STRIDE):
        return 100
    for index in range(4):
        promise += 10 * is_sandwiched(board, target, WAYS[index], side)
    return promise + 8 * escapes(board, target) if board[origin] == KING else promise


@compiled
def moves(board: Row, out: Row, forcing: bool) -> int:
    count, siege = 0, besiegers(board)
    for origin in range(cell_at(0, 0), cell_at(0, board[SIZE])):
        if not belongs(board[origin], board[TURN]):
            continue
        for index in range(4):
            target = origin + WAYS[index]
            while board[target] == EMPTY or (board[target] == REFUGE and board[origin] == KING):
                promise = promise_of(board, origin, target, siege)
                # A lone threat to escape could be repeated for ever, so it does not count as forcing.
                if promise >= 10 or not forcing:
                    count = offer(out, count, origin | target << 8, promise)
                target += WAYS[index]
    return count


@compiled
def remove(board: Row, square: int) -> None:
    if board[square] == ATTACKER or board[square] == VIKING:
        board[SOLDIERS + board[square] - ATTACKER] -= 1
        assign(board, square, EMPTY)


@compiled
def capture(board: Row, landed: int, side: int) -> None:
    for index in range(4):
        way, across = WAYS[index], WAYS[(index + 1) % 4]
        inward = (
            across if board[landed - across] == WALL else -across if board[landed + across] == WALL else 0
        )
        if is_sandwiched(board, landed, way, side):
            remove(board, landed + way)
        elif inward:
            for steps in range(1, wall_length(board, landed, way, inward, side) + 1):
                remove(board, landed + steps * way)


@compiled
def play(board: Row, move: int) -> bool:
    side, origin, target = board[TURN], move & 255, move >> 8
    if move == NULL_MOVE:
        if board[SOLDIERS + side] < 3:
            return False
    else:
        piece, board[LOST] = board[origin], board[target] == REFUGE
        assign(board, origin, EMPTY)
        assign(board, target, piece)
        board[THRONE] = target if piece == KING else board[THRONE]
        capture(board, target, side)
        if abs(target - board[THRONE]) in (1, STRIDE) and besiegers(board) == 4:
            board[LOST] = 1
    assign(board, TURN, 1 - side)
    board[THREAT] = side == VIKINGS and escapes(board, board[THRONE]) > 0
    return True


@compiled
def loses_if_stuck(board: Row) -> bool:
    return True


@compiled
def escapes_from_edge(board: Row, origin: int, way: int) -> int:
    """How many refuges the king would see after going all the way to the edge, if he can."""
    square = origin + way
    while board[square] == EMPTY:
        square += way
    return escapes(board, square - way) if board[square] == WALL else 0


@compiled
def freedom(board: Row) -> int:
    """The king's moves, and his ways to a refuge in two moves and in three."""
    worth = 0
    for index in range(4):
        way, across = WAYS[index], WAYS[(index + 1) % 4]
        worth += NEAR_ESCAPE * escapes_from_edge(board, board[THRONE], way)
        square = board[THRONE] + way
        while board[square] == EMPTY:
            ways_out = escapes_from_edge(board, square, across) + escapes_from_edge(board, square, -across)
            worth, square = worth + STEP + FAR_ESCAPE * ways_out, square + way
        worth += OPEN_EDGE * (board[square] == WALL)
    return worth


@compiled
def guards(board: Row) -> int:
    """Three attackers on a diagonal across a corner shut the king out of it."""
    worth, last = 0, board[SIZE] - 1
    for corner in range(4):
        refuge = cell_at(last * (corner & 1), last * (corner >> 1))
        across, up, posted = 1 - 2 * (corner & 1), STRIDE * (1 - 2 * (corner >> 1)), 0
        for steps in range(3):
            posted += board[refuge + steps * across + (2 - steps) * up] == ATTACKER
        worth += GUARDS[posted]
    return worth


@compiled
def evaluate(board: Row) -> int:
    material = VIKING_WORTH * board[SOLDIERS + VIKINGS] - ATTACKER_WORTH * board[SOLDIERS + ATTACKERS]
    worth = material - HEAD_START[board[SIZE]] + freedom(board) - guards(board) - SIEGE[besiegers(board)]
    return worth if board[TURN] == VIKINGS else -worth


def name(board: Row, move: int) -> str:
    places = (divmod(square - cell_at(0, 0), STRIDE) for square in (move & 255, move >> 8))
    return "-".join(f"{'abcdefghijk'[col]}{row + 1}" for row, col in places)
