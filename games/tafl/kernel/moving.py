from games.core.kernel import (
    FINISHING,
    LOST,
    NULL_MOVE,
    PARRYING,
    REPEATED,
    THREAT,
    TURN,
    Row,
    assign,
    compiled,
    offer,
)
from games.tafl.kernel.board import (
    ATTACKER,
    ATTACKERS,
    CLOSES,
    EMPTY,
    ENCIRCLES,
    EVERYWHERE,
    FLANKS,
    FORTS,
    INSIDE,
    KING,
    KING_AT,
    KING_STRIKES,
    LONGEST_WALL,
    MARK,
    NEAR_THRONE,
    ON_REPEAT,
    PASSES,
    PIECE,
    REFUGE,
    SETS,
    SIZE,
    SOLDIERS,
    SPECIALS,
    STOPS,
    STRIDE,
    STRONG,
    THRONE,
    VIKING,
    WALL,
    WAYS,
    belongs,
    cell_at,
    is_in,
    is_on_edge,
)
from games.tafl.kernel.enclosures import ON_PATH, has_exit_fort, is_encircled, mark_gap, wipe
from games.tafl.kernel.squares import (
    Squares,
    beside,
    both,
    either,
    holds,
    seen_from,
    stored,
    strikes,
    toggle,
    without,
)

WINNING, CAPTURING, THREATENING = 100, 10, 8  # what a move promises


@compiled
def is_sandwiched(board: Row, landed: int, way: int, side: int) -> bool:
    victim = VIKING - side
    return board[landed + way] & PIECE == victim and is_in(board, FLANKS + victim, landed + 2 * way)


@compiled
def wall_length(board: Row, landed: int, along: int, inward: int, side: int) -> int:
    """How many enemies along the edge are shut in, or 0."""
    length, square = 0, landed + along
    while belongs(board[square], 1 - side) and belongs(board[square + inward], side):
        if not is_in(board, CLOSES + side, square + inward):
            return 0
        length, square = length + 1, square + along
    is_shut = not belongs(board[square], 1 - side) and is_in(board, CLOSES + side, square)
    return length if is_shut and 2 <= length <= board[LONGEST_WALL] else 0


@compiled
def escapes(board: Row, origin: int) -> int:
    """In how many directions the king would see a refuge from here."""
    found = 0
    for index in range(4):
        square = origin + WAYS[index]
        while board[square] & REFUGE == 0 and (
            is_in(board, PASSES + KING, square) or square == board[KING_AT]
        ):
            square += WAYS[index]
        found += board[square] & REFUGE != 0 and is_in(board, STOPS + KING, square)
    return found


@compiled
def besiegers(board: Row) -> int:
    found = 0
    for index in range(4):
        found += is_in(board, FLANKS + KING, board[KING_AT] + WAYS[index])
    return found


@compiled
def is_king_strong(board: Row) -> bool:
    if board[STRONG] != NEAR_THRONE:
        return board[STRONG] == EVERYWHERE
    king = board[KING_AT]
    near = board[king] | board[king + 1] | board[king - 1] | board[king + STRIDE] | board[king - STRIDE]
    return near & THRONE != 0


@compiled
def takes_king(board: Row, landing: int) -> bool:
    """Whether an attacker on that square would."""
    king = board[KING_AT]
    if abs(landing - king) not in (1, STRIDE):
        return False
    if not is_king_strong(board):
        return board[2 * king - landing] != WALL and is_in(board, FLANKS + KING, 2 * king - landing)
    return besiegers(board) + (not is_in(board, FLANKS + KING, landing)) == 4


@compiled
def promise_of(board: Row, piece: int, target: int) -> int:
    near = board[target + 1] | board[target - 1] | board[target + STRIDE] | board[target - STRIDE]
    if piece != KING and not near & (KING - piece):  # mostly no enemy is beside the square
        return 0
    if (piece == KING and board[target] & REFUGE) or (piece == ATTACKER and takes_king(board, target)):
        return WINNING
    promise = 0
    for index in range(4):
        promise += CAPTURING * is_sandwiched(board, target, WAYS[index], board[TURN])
    return promise * board[KING_STRIKES] + THREATENING * escapes(board, target) if piece == KING else promise


@compiled
def may_win(board: Row, piece: int, target: int) -> bool:
    """By closing the marked gap, by a capture, or by the king at a refuge or the edge."""
    if board[target] & ON_PATH or (piece == KING and (board[target] & REFUGE or is_on_edge(board, target))):
        return True
    for index in range(4):
        if belongs(board[target + WAYS[index]], 1 - board[TURN]):
            return is_on_edge(board, target) or promise_of(board, piece, target) > 0
    return False


@compiled
def mark_escape(board: Row) -> None:
    """Marks one of the king's open ways to a refuge."""
    for index in range(4):
        way = WAYS[index]
        end = board[KING_AT] + way
        while board[end] & REFUGE == 0 and is_in(board, PASSES + KING, end):
            end += way
        if board[end] & REFUGE and is_in(board, STOPS + KING, end):
            while end != board[KING_AT]:
                board[end] |= ON_PATH
                end -= way
            return


@compiled
def empty_squares(board: Row) -> Squares:
    soldiers = either(stored(board, SETS + 3 * ATTACKER), stored(board, SETS + 3 * VIKING))
    return without(stored(board, INSIDE), either(soldiers, stored(board, SETS + 3 * KING)))


@compiled
def strikers(board: Row) -> Squares:
    """Among them are the king, and all the mover's soldiers that can capture."""
    side, king, empty = board[TURN], stored(board, SETS + 3 * KING), empty_squares(board)
    partners = either(stored(board, SETS + 3 * (ATTACKER + side)), stored(board, SPECIALS))
    victims = stored(board, SETS + 3 * (VIKING - side))
    targets = strikes(victims, partners if side == ATTACKERS else either(partners, king))
    if side == ATTACKERS and (besiegers(board) >= 3 or not is_king_strong(board)):
        targets = either(targets, beside(king))
    return either(seen_from(both(targets, empty), empty), king)


@compiled
def moves(board: Row, out: Row, forcing: bool) -> int:
    count, is_choosy = 0, board[FINISHING] != 0 and mark_gap(board)
    if board[PARRYING]:
        mark_escape(board)
    movers = strikers(board) if forcing else stored(board, INSIDE)
    for origin in range(cell_at(0, 0), cell_at(0, board[SIZE])):
        piece = board[origin] & PIECE
        if not belongs(piece, board[TURN]) or not holds(movers, origin):
            continue
        for index in range(4):
            target, is_open = origin, True
            while is_open:
                target += WAYS[index]
                is_open = is_in(board, PASSES + piece, target)
                if is_in(board, STOPS + piece, target) and (not is_choosy or may_win(board, piece, target)):
                    promise = promise_of(board, piece, target)
                    if board[PARRYING] and count and not board[target] & ON_PATH and promise < WINNING:
                        continue
                    # A lone threat to escape could be repeated for ever, so it does not count as forcing.
                    if promise >= CAPTURING or not forcing:
                        count = offer(out, count, origin | target << 8, promise)
    if board[FINISHING] or board[PARRYING]:
        wipe(board, MARK | ON_PATH)
    return count


@compiled
def put(board: Row, square: int, piece: int) -> None:
    """On an empty square. EMPTY takes a piece off."""
    toggle(board, SETS + 3 * (piece | board[square] & PIECE), square)
    assign(board, square, board[square] & ~PIECE | piece)


@compiled
def remove(board: Row, square: int) -> None:
    piece = board[square] & PIECE
    if piece != KING:
        board[SOLDIERS + piece - ATTACKER] -= 1
        put(board, square, EMPTY)


@compiled
def capture(board: Row, landed: int, side: int) -> None:
    for index in range(4):
        way, across = WAYS[index], WAYS[(index + 1) % 4]
        inward = (
            across if board[landed - across] == WALL else -across if board[landed + across] == WALL else 0
        )
        length = wall_length(board, landed, way, inward, side) if inward else 0
        for steps in range(1, max(length, int(is_sandwiched(board, landed, way, side))) + 1):
            remove(board, landed + steps * way)


@compiled
def has_won(board: Row, piece: int, landed: int) -> bool:
    if piece == ATTACKER:
        return takes_king(board, landed) or (board[ENCIRCLES] != 0 and is_encircled(board))
    return (piece == KING and board[landed] & REFUGE != 0) or (board[FORTS] != 0 and has_exit_fort(board))


@compiled
def give_turn(board: Row, side: int) -> None:
    assign(board, TURN, side)
    board[THREAT] = side == ATTACKERS and escapes(board, board[KING_AT]) > 0
    board[REPEATED] = board[ON_REPEAT + side]


@compiled
def play(board: Row, move: int) -> bool:
    side, origin, target = board[TURN], move & 255, move >> 8
    if move == NULL_MOVE:
        if board[SOLDIERS + side] < 3:
            return False
    else:
        piece = board[origin] & PIECE
        put(board, origin, EMPTY)
        put(board, target, piece)
        board[KING_AT] = target if piece == KING else board[KING_AT]
        if piece != KING or board[KING_STRIKES]:
            capture(board, target, side)
        board[LOST] = has_won(board, piece, target)
    give_turn(board, 1 - side)
    return True


@compiled
def loses_if_stuck(board: Row) -> bool:
    return True


def name(board: Row, move: int) -> str:
    places = (divmod(square - cell_at(0, 0), STRIDE) for square in (move & 255, move >> 8))
    return "-".join(f"{'abcdefghijk'[col]}{row + 1}" for row, col in places)
