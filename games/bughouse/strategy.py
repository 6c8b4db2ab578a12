import chess
from chess.variant import CrazyhouseBoard

from games.bughouse.rules import Bughouse, State, board_number
from games.chess import rules as single
from games.chess.kernel import board as slots
from games.chess.kernel.weights import IN_HAND
from games.chess.rules import COLOURS
from games.core.kernel import Row
from games.core.strategy import Strategy
from games.crazyhouse.board import pocket
from games.crazyhouse.rules import Crazyhouse
from games.crazyhouse.strategy import CrazyhouseStrategy

SAFE_CHECK, MATE = 60, 2_000


def use_for(other: chess.Board, colour: chess.Color, kind: chess.PieceType) -> int:
    """What one more such piece in hand is worth to a player on the other board."""
    if pocket(other, colour).count(kind):
        return IN_HAND[kind] * 3 // 4
    # Tried with check, which tells when a king is lost under either rules.
    board = CrazyhouseBoard.from_packed(other.pack(ignore_counters=True))
    board.turn, board.ep_square, worth = colour, None, IN_HAND[kind]
    pocket(board, colour).add(kind)
    for drop in checking_drops(board, kind):
        board.push(drop)
        is_mate, is_safe = board.is_checkmate(), not board.is_attacked_by(not colour, drop.to_square)
        board.pop()
        if is_mate:
            return MATE
        worth = max(worth, IN_HAND[kind] + SAFE_CHECK * is_safe)
    return worth


def checking_drops(board: chess.Board, kind: chess.PieceType) -> list[chess.Move]:
    """Found by putting the piece in the king's place, and seeing where it strikes."""
    king, probe = chess.lsb(board.pieces_mask(chess.KING, not board.turn)), board.copy(stack=False)
    probe.set_piece_at(king, chess.Piece(kind, not board.turn))
    drops = (chess.Move(square, square, drop=kind) for square in probe.attacks(king))
    return [drop for drop in drops if board.is_legal(drop)]


class OneBoard(CrazyhouseStrategy):
    """Crazyhouse in which a captured piece goes to the other board, and counts for what it can do there."""

    good_lead = 1650

    def __init__(self, game: Crazyhouse, other: chess.Board) -> None:
        super().__init__(game)
        self.other = other

    def pack(self, state: single.State) -> Row:
        row = super().pack(state)
        row[slots.VARIANT] |= slots.GIVES_AWAY
        for seat, colour in enumerate(COLOURS):
            for kind in range(chess.PAWN, chess.KING):
                row[slots.GIFTS + (kind | seat << 3)] = use_for(self.other, not colour, kind)
        return row

    def history(self, state: single.State) -> list[int]:
        return []


class BughouseStrategy(Strategy[Bughouse, State]):
    lapses = 0.3
    pace = 3  # or two bots would end the match before the people on the other board had begun

    def focus(self, state: State, seat: int) -> tuple[OneBoard, single.State, int]:
        number, house = board_number(seat), self.game.house
        return OneBoard(house, house.board(state.boards[1 - number])), state.boards[number], seat % 2

    def finishers(self, state: State, seat: int) -> list[str]:
        return CrazyhouseStrategy(self.game.house).finishers(state.boards[board_number(seat)], seat % 2)
