"""Material, placement, mobility, pawns, threats and the kings' safety, weighed by the stage of the game."""

from math import sqrt

from games.chess.kernel import weights
from games.chess.kernel.board import (
    BISHOP,
    CELLS,
    CREDIT,
    DROPS,
    FILLED,
    KING,
    KING_STEPS,
    KINGS,
    KNIGHT,
    PAWN,
    PAWN_STRIKES,
    POCKETS,
    QUEEN,
    QUIET,
    REACHES,
    ROOK,
    SETS,
    VARIANT,
    WORTH,
    army,
    officers,
    reach,
)
from games.chess.kernel.squares import BIT, around, distance, lowest
from games.chess.kernel.weights import DROP_CHECK, HELD, IN_HAND
from games.core.kernel import TURN, Row, compiled, count_bits, highest_bit

OPENING = 24  # the stage with all pieces on the board. The ending is 0.
WITH_DROPS = OPENING + 1
STAGES = 32  # with room to spare, as a power of two is quicker
PHASE = [0, 0, 1, 1, 2, 4]  # by kind: what it adds to the stage
ANY, TWICE = 0, 7  # in REACHES, in place of a kind
STEEPEST = 400  # the danger beyond which its cost grows no faster
UNSTOPPABLE = 500  # a passed pawn that a bare king cannot catch


def staged(*terms: list[list[int]]) -> list[int]:
    """The terms one after the other, by index * STAGES + stage."""
    return [
        (early * stage + late * (OPENING - stage)) // OPENING if stage <= OPENING else with_drops
        for term in terms
        for early, late, with_drops in zip(*term, strict=True)
        for stage in range(STAGES)
    ]


MATERIAL, MOBILITY, TEMPO = staged(weights.MATERIAL), staged(weights.MOBILITY), staged(weights.TEMPO)
RANKS = staged(
    weights.PAWN_RANK,
    weights.KNIGHT_RANK,
    weights.BISHOP_RANK,
    weights.ROOK_RANK,
    weights.QUEEN_RANK,
    weights.KING_RANK,
)
FILES = staged(
    weights.PAWN_FILE,
    weights.KNIGHT_FILE,
    weights.BISHOP_FILE,
    weights.ROOK_FILE,
    weights.QUEEN_FILE,
    weights.KING_FILE,
)
CONNECTED, WEAK_PAWN = staged(weights.CONNECTED), staged(weights.WEAK_PAWN)
PASSER, FREE_PASSER, ESCORT = staged(weights.PASSER), staged(weights.FREE_PASSER), staged(weights.ESCORT)
BISHOPS, OPEN_FILE, OUTPOST = staged(weights.BISHOPS), staged(weights.OPEN_FILE), staged(weights.OUTPOST)
THREATS, SHELTER, DANGER = staged(weights.THREATS), staged(weights.SHELTER), staged(weights.DANGER)
NEAR_KING, SAFE_CHECK = staged(weights.NEAR_KING), staged(weights.SAFE_CHECK)
ABREAST, STORM, MINOR = staged(weights.ABREAST), staged(weights.STORM), staged(weights.MINOR)
CLEAR_RUN, WITH_PAWNS = staged(weights.CLEAR_RUN), staged(weights.WITH_PAWNS)

# By kind * 32 + its moves, in sixteenths: the first few count most
FREEDOM = [round(16 * (sqrt(moves) - sqrt(usual))) for usual in (0, 0, 4, 6, 6, 12, 0) for moves in range(32)]
DARK = sum(BIT[square] for square in range(64) if (square + square // 8) % 2 == 0)
FILE = [sum(BIT[file::8]) for file in range(8)]
BESIDE = [sum(FILE[other] for other in (file - 1, file + 1) if 0 <= other < 8) for file in range(8)]
# By seat * 64 + square: all before it on its file and those beside, and a king's surroundings
AHEAD = [
    around(s, ((x, way * y) for x in (-1, 0, 1) for y in range(1, 8))) for way in (1, -1) for s in range(64)
]
ZONE = [KING_STEPS[s] | around(s, ((x, 2 * way) for x in (-1, 0, 1))) for way in (1, -1) for s in range(64)]


@compiled
def placement(kind: int, seat: int, square: int, stage: int) -> int:
    rank, inward = square >> 3 ^ 7 * seat, min(square & 7, ~square & 7)
    worth = (
        RANKS[((kind - 1) * 8 + rank) * STAGES + stage] + FILES[((kind - 1) * 4 + inward) * STAGES + stage]
    )
    return worth if kind == KING else worth + MATERIAL[kind * STAGES + stage]


@compiled
def note_reach(board: Row, kind: int, seat: int, reached: int) -> None:
    reaches = REACHES + (seat << 3)
    board[reaches + TWICE] |= board[reaches + ANY] & reached
    board[reaches + ANY] |= reached
    board[reaches + kind] |= reached


@compiled
def begin_reaches(board: Row, seat: int) -> None:
    """With the king's and the pawns'."""
    for kind in range(8):
        board[REACHES + (kind | seat << 3)] = 0
    note_reach(board, KING, seat, KING_STEPS[board[KINGS + seat]])
    pawns = board[SETS + (PAWN | seat << 3)]
    while pawns:
        square = lowest(pawns)
        pawns ^= BIT[square]
        note_reach(board, PAWN, seat, PAWN_STRIKES[seat * 64 + square])


@compiled
def minor_worth(board: Row, kind: int, seat: int, square: int, stage: int) -> int:
    own, enemy = board[SETS + (PAWN | seat << 3)], board[SETS + (PAWN | 8 - 8 * seat)]
    ahead, file = AHEAD[seat * 64 + square], square & 7
    worth = MINOR[stage] * (own & ahead & FILE[file] & KING_STEPS[square] != 0)
    worth += MINOR[STAGES + stage] * (distance(square, board[KINGS + seat]) - 3)
    if square >> 3 ^ 7 * seat >= 3 and board[REACHES + (PAWN | seat << 3)] & BIT[square]:
        worth += OUTPOST[(kind - KNIGHT) * STAGES + stage] * (not enemy & ahead & BESIDE[file])
    if kind == BISHOP:
        worth += BISHOPS[STAGES + stage] * (count_bits(own & (DARK if DARK & BIT[square] else ~DARK)) - 3)
    return worth


@compiled
def officers_worth(board: Row, seat: int, stage: int) -> int:
    """Notes their reaches too."""
    us, them = seat << 3, 8 - 8 * seat
    own, enemy = board[SETS + us + PAWN], board[SETS + them + PAWN]
    room = ~(own | board[SETS + us + KING] | board[REACHES + them + PAWN])
    worth = BISHOPS[stage] * (count_bits(board[SETS + us + BISHOP]) >= 2)
    for kind in range(KNIGHT, KING):
        pieces = board[SETS + us + kind]
        while pieces:
            square = lowest(pieces)
            pieces ^= BIT[square]
            reached, file = reach(kind, seat, square, board[FILLED]), square & 7
            note_reach(board, kind, seat, reached)
            worth += placement(kind, seat, square, stage)
            worth += MOBILITY[kind * STAGES + stage] * FREEDOM[kind * 32 + count_bits(reached & room)] // 16
            worth += WITH_PAWNS[kind * STAGES + stage] * (count_bits(own) - 5)
            if kind <= BISHOP:
                worth += minor_worth(board, kind, seat, square, stage)
            elif kind == ROOK and not own & FILE[file]:
                worth += OPEN_FILE[(not enemy & FILE[file]) * STAGES + stage]
    return worth


@compiled
def passer_worth(board: Row, seat: int, square: int, stage: int) -> int:
    front, at = square + 8 - 16 * seat, (square >> 3 ^ 7 * seat) * STAGES + stage
    contested = board[REACHES + 8 - 8 * seat + ANY] & ~board[REACHES + (seat << 3) + ANY]
    escort = 2 * min(distance(board[KINGS + 1 - seat], front), 5) - min(
        distance(board[KINGS + seat], front), 5
    )
    is_free = not (board[FILLED] | contested) & BIT[front]
    run, end = AHEAD[seat * 64 + square] & FILE[square & 7], square & 7 | 56 - 56 * seat
    worth = PASSER[at] + FREE_PASSER[at] * is_free + ESCORT[at] * (escort - 4)
    if stage == 0 and not board[FILLED] & run:
        head_start = distance(board[KINGS + 1 - seat], end) - (board[TURN] != seat) - min(count_bits(run), 5)
        worth += UNSTOPPABLE * (head_start > 0)
    return worth + CLEAR_RUN[at] * (not (board[FILLED] | contested) & run)


@compiled
def pawns_worth(board: Row, seat: int, stage: int) -> int:
    own = pawns = board[SETS + (PAWN | seat << 3)]
    enemy, worth = board[SETS + (PAWN | 8 - 8 * seat)], 0
    while pawns:
        square = lowest(pawns)
        pawns ^= BIT[square]
        file, ahead, front = square & 7, AHEAD[seat * 64 + square], square + 8 - 16 * seat
        worth += placement(PAWN, seat, square, stage)
        if board[REACHES + (PAWN | seat << 3)] & (BIT[square] | BIT[front]):
            at = (square >> 3 ^ 7 * seat) * STAGES + stage
            worth += CONNECTED[at] + ABREAST[at] * (own & PAWN_STRIKES[(1 - seat) * 64 + front] != 0)
        elif not own & BESIDE[file] & ~ahead:  # no pawn can come to its defence
            worth += WEAK_PAWN[STAGES + stage] * (not own & BESIDE[file])
            worth += WEAK_PAWN[2 * STAGES + stage] * (not enemy & ahead & FILE[file])
        if own & ahead & FILE[file]:
            worth += WEAK_PAWN[stage]
        elif not enemy & ahead:
            worth += passer_worth(board, seat, square, stage)
    return worth


@compiled
def pushes_at_officers(board: Row, seat: int) -> int:
    """How many pawns can attack one with a safe step."""
    pawns, count = board[SETS + (PAWN | seat << 3)], 0
    theirs = REACHES + 8 - 8 * seat
    closed = board[FILLED] | board[theirs + PAWN] | board[theirs + ANY] & ~board[REACHES + (seat << 3) + ANY]
    targets = officers(board, 1 - seat)
    while pawns:
        square = lowest(pawns)
        pawns ^= BIT[square]
        front = square + 8 - 16 * seat
        count += not closed & BIT[front] and PAWN_STRIKES[seat * 64 + front] & targets != 0
    return count


@compiled
def threats_worth(board: Row, seat: int, stage: int) -> int:
    ours, them = REACHES + (seat << 3), 8 - 8 * seat
    queens, loose = board[SETS + them + QUEEN], army(board, 1 - seat) & ~board[REACHES + them + ANY]
    knights, bishops = board[SETS + them + KNIGHT], board[SETS + them + BISHOP]
    by_minors = board[ours + KNIGHT] | board[ours + BISHOP]
    rivals = board[ours + KNIGHT] & bishops | board[ours + BISHOP] & knights
    exposed = (knights | bishops | board[SETS + them + PAWN]) & ~board[REACHES + them + PAWN]
    return (
        THREATS[stage] * count_bits(board[ours + PAWN] & officers(board, 1 - seat))
        + THREATS[STAGES + stage] * count_bits(by_minors & (queens | board[SETS + them + ROOK]))
        + THREATS[2 * STAGES + stage] * (board[ours + ROOK] & queens != 0)
        + THREATS[3 * STAGES + stage] * count_bits(board[ours + ANY] & loose & ~board[SETS + them + KING])
        + THREATS[4 * STAGES + stage] * count_bits(rivals)
        + THREATS[5 * STAGES + stage] * count_bits((by_minors | board[ours + ROOK]) & exposed)
        + THREATS[6 * STAGES + stage] * count_bits(board[ours + KING] & exposed)
        + THREATS[7 * STAGES + stage] * pushes_at_officers(board, seat)
    )


@compiled
def danger_to(board: Row, seat: int, stage: int) -> int:
    """From the other's pieces, on the board and in hand."""
    king, filled, them = board[KINGS + seat], board[FILLED], 8 - 8 * seat
    ours, theirs = REACHES + (seat << 3), REACHES + them
    undefended = ~board[ours + ANY]
    weak = (
        board[theirs + ANY] & ~board[ours + TWICE] & (undefended | board[ours + KING] | board[ours + QUEEN])
    )
    safe = ~army(board, 1 - seat) & (undefended | weak & board[theirs + TWICE])
    danger = DANGER[stage] + DANGER[2 * STAGES + stage] * count_bits(weak & KING_STEPS[king])
    danger += DANGER[STAGES + stage] * (not board[SETS + them + QUEEN] | board[POCKETS + them + QUEEN])
    for kind in range(PAWN, KING):
        checks, at = reach(kind, seat, king, filled), kind * STAGES + stage
        danger += NEAR_KING[at] * count_bits(board[theirs + kind] & ZONE[seat * 64 + king])
        danger += SAFE_CHECK[at] * (kind != PAWN and checks & safe & board[theirs + kind] != 0)
        held = board[POCKETS + them + kind]
        if held:
            danger += HELD[kind] * min(held, 2) + DROP_CHECK[kind] * (
                checks & ~filled & (undefended | weak) != 0
            )
    return danger


@compiled
def king_worth(board: Row, seat: int, stage: int) -> int:
    king = board[KINGS + seat]
    worth, danger = placement(KING, seat, king, stage), danger_to(board, seat, stage)
    middle, way = min(max(king & 7, 1), 6), 8 - 16 * seat
    for file in range(middle - 1, middle + 2):
        square = king & 56 | file
        stormers = board[SETS + (PAWN | 8 - 8 * seat)] & FILE[file] & AHEAD[seat * 64 + square]
        if stormers:
            nearest = highest_bit(stormers) if seat else lowest(stormers)
            is_stopped = board[CELLS + nearest - way] == PAWN | seat << 3
            worth += STORM[(5 * is_stopped + min(distance(nearest, square), 5) - 1) * STAGES + stage]
        if board[SETS + (PAWN | seat << 3)] & FILE[file] & (AHEAD[seat * 64 + square] | BIT[square]):
            steps = 0
            while steps < 3 and board[CELLS + square + steps * way] != PAWN | seat << 3:
                steps += 1
            worth += SHELTER[max(steps, 1) * STAGES + stage]
        else:
            worth, danger = worth + SHELTER[stage], danger + DANGER[3 * STAGES + stage]
    return worth - max(danger, 0) * min(danger, STEEPEST) // 256


@compiled
def with_ending_in_mind(board: Row, score: int, stage: int) -> int:
    """White's lead, given what it takes to win without drops."""
    leader, sign, ahead = int(score < 0), -1 if score < 0 else 1, 0
    for kind in range(KNIGHT, KING):
        ahead += sign * WORTH[kind] * (count_bits(board[SETS + kind]) - count_bits(board[SETS + 8 + kind]))
    bishops = board[SETS + BISHOP] | board[SETS + 8 + BISHOP]
    if ahead > WORTH[BISHOP] and stage <= OPENING // 3:
        score += sign * 12 * (7 - distance(board[KINGS], board[KINGS + 1]))  # mate needs the king's help
    elif ahead <= WORTH[BISHOP] and not board[SETS + (PAWN | leader << 3)]:
        score //= 8  # a minor piece more does not win by itself
    elif stage == 2 and not ahead and bishops & DARK and bishops & ~DARK:
        score //= 2  # bishops on opposite colours
    elif ahead <= WORTH[PAWN] and stage <= OPENING // 3:
        score = score * (10 + 2 * min(count_bits(board[SETS + (PAWN | leader << 3)]), 3)) // 16  # few pawns
    return score * max(0, min(100 - board[QUIET], 80)) // 80  # fifty quiet moves draw


@compiled
def evaluate(board: Row) -> int:
    stage, score = 0, board[CREDIT]
    for kind in range(PAWN, KING):
        stage += PHASE[kind] * count_bits(board[SETS + kind] | board[SETS + 8 + kind])
        score += IN_HAND[kind] * (board[POCKETS + kind] - board[POCKETS + 8 + kind])
    stage = WITH_DROPS if board[VARIANT] & DROPS else min(stage, OPENING)
    for seat in range(2):
        begin_reaches(board, seat)
    for seat in range(2):
        score += (1 - 2 * seat) * officers_worth(board, seat, stage)
    for seat in range(2):
        worth = pawns_worth(board, seat, stage) + threats_worth(board, seat, stage)
        score += (1 - 2 * seat) * (worth + king_worth(board, seat, stage))
    if stage != WITH_DROPS:
        score = with_ending_in_mind(board, score, stage)
    return (-score if board[TURN] else score) + TEMPO[stage]
