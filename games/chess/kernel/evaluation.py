"""Material, placement, mobility, pawns and the kings' safety, blended between the opening and the ending."""

from games.chess.kernel.board import (
    BISHOP,
    CELLS,
    CREDIT,
    DROPS,
    END_WAY,
    FIRST_WAY,
    KIND,
    KING,
    KINGS,
    KNIGHT,
    NEXT,
    PAWN,
    POCKETS,
    QUEEN,
    QUIET,
    ROOK,
    VARIANT,
    WORTH,
    distance,
)
from games.core.kernel import TURN, Row, compiled

OPENING = 24  # the phase with all pieces on the board
PHASE = [0, 0, 1, 1, 2, 4, 0]
TEMPO = 12
BISHOP_PAIR, OPEN_FILE, DOUBLED, ISOLATED, SUPPORTED = 35, 14, 14, 12, 7
PASSER = [0, 8, 12, 26, 50, 90, 140, 0]  # by rank
# By kind
STEP, USUAL_STEPS = [0, 0, 5, 5, 3, 1, 0], [0, 0, 4, 6, 6, 12, 0]
MENACE = [0, 1, 3, 2, 3, 4, 0]  # of each attack beside the enemy king
IN_HAND = [0, 150, 330, 300, 380, 680, 0]
DISCOUNT = [0, -20, 30, 50, 150, 330, 0]  # with drops, pieces are closer in worth

FILE = sum(1 << 8 * rank for rank in range(7))  # sets of pawns leave out the last rank, and so fit an integer
BESIDE = [sum(FILE << other for other in (file - 1, file + 1) if 0 <= other < 8) for file in range(8)]
# By seat * 64 + square: where an enemy pawn could stop a pawn
IN_THE_WAY = [
    sum(1 << s for s in range(8, 56) if abs(s % 8 - square % 8) <= 1 and (s // 8 - square // 8) * ahead > 0)
    for ahead in (1, -1)
    for square in range(64)
]


def placement(kind: int, square: int, is_ending: bool) -> int:
    """For White."""
    file, rank = square % 8, square // 8
    inward = min(file, 7 - file)
    central = inward + min(rank, 7 - rank)
    if kind == PAWN:
        return 10 + 4 * rank if is_ending else (-2, 0, 4, 10)[inward] * min(rank - 1, 3) - 12 + 2 * rank
    if kind == KING:
        return 11 * central - 30 if is_ending else (20, 35, 10, -10, -5, -5, 40, 20)[file] - 28 * min(rank, 4)
    if kind == ROOK:
        return 18 * (rank == 6) + (20 if is_ending else 4 * inward - 20)
    if kind == QUEEN:
        return 5 * central if is_ending else central - 4 * max(rank - 1, 0)
    return (8 if kind == KNIGHT else 3) * (central - 3) + (
        0 if is_ending else 4 * min(rank, 5) - 8 - 10 * (not rank)
    )


# By kind * 64 + square
EARLY = [WORTH[kind] * (kind != KING) + placement(kind, s, False) for kind in range(7) for s in range(64)]
LATE = [WORTH[kind] * (kind != KING) + placement(kind, s, True) for kind in range(7) for s in range(64)]


@compiled
def pawn_worth(board: Row, square: int, seat: int, own: int, enemy: int, phase: int) -> int:
    file, rank, front = square & 7, square >> 3 ^ 7 * seat, square + 8 - 16 * seat
    worth = -DOUBLED // 2 if own & FILE << file != 1 << square else 0
    if not own & BESIDE[file]:
        worth -= ISOLATED
    elif (own & BESIDE[file]) >> 8 * ((square >> 3) - 1 + seat) & 0xFFFF:
        worth += SUPPORTED
    if not enemy & IN_THE_WAY[seat * 64 + square]:
        escort = 2 * distance(board[KINGS + 1 - seat], front) - distance(board[KINGS + seat], front)
        late = PASSER[rank] * (16 + escort - 6 * (board[CELLS + front] != 0)) // 20
        worth += (PASSER[rank] // 3 * phase + late * (OPENING - phase)) // OPENING
    return worth


@compiled
def shelter(king: int, seat: int, own: int) -> int:
    """What the king lacks in pawns before it, as a loss."""
    loss, rank, middle = 0, king >> 3, min(max(king & 7, 1), 6)
    for file in range(middle - 1, middle + 2):
        cover = own & FILE << file
        if not cover:
            loss += 26
        elif not cover >> 8 * min(max(rank - seat, 0), 6) & 0xFFFF:
            loss += 9 if cover >> 8 * min(max(rank + 2 - 4 * seat, 0), 6) & 0xFF else 18
    return loss


@compiled
def side_worth(board: Row, seat: int, own: int, enemy: int, phase: int) -> int:
    """`own` and `enemy` are sets of pawns."""
    worth = early = late = menace = bishops = 0
    has_drops, target = board[VARIANT] & DROPS != 0, board[KINGS + 1 - seat]
    flanks = (enemy & ~FILE) >> 1 | (enemy & ~(FILE << 7)) << 1
    guarded = (flanks & (1 << 48) - 1) << 8 if seat else flanks >> 8  # by enemy pawns
    for square in range(64):
        piece = board[CELLS + square]
        if not piece or piece >> 3 & 1 != seat:
            continue
        kind = piece & KIND
        early += EARLY[kind * 64 + (square ^ 56 * seat)]
        late += LATE[kind * 64 + (square ^ 56 * seat)]
        worth -= DISCOUNT[kind] * has_drops
        bishops += kind == BISHOP
        if kind == PAWN:
            worth += pawn_worth(board, square, seat, own, enemy, phase)
            menace += MENACE[PAWN] * (distance(square, target) <= 2)
        elif kind != KING:
            steps = -USUAL_STEPS[kind]
            for way in range(FIRST_WAY[kind], END_WAY[kind]):
                other = NEXT[square * 16 + way]
                while other >= 0:
                    met = board[CELLS + other]
                    steps += (not met or met >> 3 & 1 != seat) and not guarded >> other & 1
                    menace += MENACE[kind] * (distance(other, target) <= 1)
                    other = -1 if met or kind == KNIGHT else NEXT[other * 16 + way]
            worth += STEP[kind] * steps
            if kind == ROOK and not own & FILE << (square & 7):
                worth += OPEN_FILE * (1 + (not enemy & FILE << (square & 7)))
    if has_drops:
        for kind in range(PAWN, KING):
            held = board[POCKETS + (kind | seat << 3)]
            worth += IN_HAND[kind] * held
            menace += MENACE[kind] * min(held, 2)
    early += min(menace * menace // 2 + menace, 500) - shelter(board[KINGS + seat], seat, own) * (
        1 + has_drops
    )
    return worth + BISHOP_PAIR * (bishops >= 2) + (early * phase + late * (OPENING - phase)) // OPENING


@compiled
def evaluate(board: Row) -> int:
    white_pawns = black_pawns = phase = officers = 0  # officers: White's lead in them
    for square in range(64):
        piece = board[CELLS + square]
        kind = piece & KIND
        phase += PHASE[kind]
        if piece == PAWN:
            white_pawns |= 1 << square
        elif kind == PAWN:
            black_pawns |= 1 << square
        elif kind != KING:
            officers += -WORTH[kind] if piece & 8 else WORTH[kind]
    phase = OPENING if board[VARIANT] & DROPS else min(phase, OPENING)
    score = side_worth(board, 0, white_pawns, black_pawns, phase) + board[CREDIT]
    score -= side_worth(board, 1, black_pawns, white_pawns, phase)

    if not board[VARIANT] & DROPS:
        leader = 1 if score > 0 else -1
        if officers * leader > WORTH[BISHOP] and phase <= OPENING // 3:
            score += (
                leader * 12 * (7 - distance(board[KINGS], board[KINGS + 1]))
            )  # mate needs the king's help
        elif not (white_pawns if score > 0 else black_pawns) and officers * leader <= WORTH[BISHOP]:
            score //= 8  # a minor piece more does not win by itself
        score = score * max(0, min(100 - board[QUIET], 80)) // 80  # fifty quiet moves draw
    return (-score if board[TURN] else score) + TEMPO
