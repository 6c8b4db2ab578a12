from functools import lru_cache

import chess

from games.chess import kernel
from games.chess.kernel import board as slots
from games.chess.rules import COLOURS, Chess, State
from games.core.kernel import KEY, THREAT, TURN, Row, assign
from games.core.repetition import Seen
from games.core.strategy import Kernelled, Opinion

OPENING_MOVES = 4


def packed(board: chess.Board) -> Row:
    """The kernel's board, but for pockets and all that only the variants have."""
    row, turn = [0] * kernel.SLOTS, COLOURS.index(board.turn)
    assign(row, TURN, turn)
    for seat, colour in enumerate(COLOURS):
        for kind in chess.PIECE_TYPES:
            for square in chess.scan_forward(board.pieces_mask(kind, colour)):
                slots.put(row, square, kind | seat << 3)
        king = row[slots.KINGS + seat] = chess.lsb(board.pieces_mask(chess.KING, colour)) % 64
        for rook in chess.scan_forward(board.clean_castling_rights() & board.occupied_co[colour]):
            assign(row, slots.ROOKS + 2 * seat + (rook > king), rook + 1)
    if board.ep_square and board.has_pseudo_legal_en_passant():
        assign(row, slots.PASSED, board.ep_square)
    row[THREAT] = slots.is_attacked(row, row[slots.KINGS + turn], 1 - turn)
    return row


class ChessStrategy(Kernelled[Chess, State]):
    lapses = 0.2
    good_lead = 160
    good_outside_lead = 230
    kernel = kernel

    def pack(self, state: State) -> Row:
        row = packed(self.game.board(state))
        row[slots.VARIANT], row[slots.QUIET] = slots.WILD_CASTLING * self.game.chess960, state.quiet
        return row

    def history(self, state: State) -> list[int]:
        return [_key(type(self), self.game, position) for position in state.seen]

    def finishers(self, state: State, seat: int) -> list[str]:
        board = self.game.board(state)
        return [move.uci() for move in board.generate_legal_moves() if board.gives_check(move)]

    def variety(self, state: State) -> float:
        return 12 * (state.number <= OPENING_MOVES and self.game.board(state).occupied.bit_count() == 32)

    def consult(self, state: State, seconds: float) -> Opinion | None:
        from games.chess import stockfish  # it loads asyncio, which the rules do without

        return stockfish.consult(self.game.board(state), seconds)


@lru_cache(maxsize=8192)
def _key(strategy: type[ChessStrategy], game: Chess, position: bytes) -> int:
    """Kept, as each move of a match asks for the same positions again."""
    return strategy(game).pack(State(position, 0, 0, 1, Seen(), None, None))[KEY]
