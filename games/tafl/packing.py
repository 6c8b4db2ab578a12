"""A rule set and a position as the kernel's board."""

from collections.abc import Callable
from functools import lru_cache

from games.core.kernel import Row
from games.tafl.field import SOLDIERS, Field
from games.tafl.kernel import board as slots
from games.tafl.kernel.moving import give_turn, put
from games.tafl.kernel.squares import toggle
from games.tafl.rule_sets import ATTACKER, EMPTY, KING, VIKING, KingFalls, RuleSet

PIECES = {ATTACKER: slots.ATTACKER, VIKING: slots.VIKING, KING: slots.KING}
HEAD_STARTS = {7: -120, 9: -240, 11: -360}  # by size
STRENGTHS = {KingFalls.BY_TWO: slots.NOWHERE, KingFalls.BY_FOUR_NEAR_THE_THRONE: slots.NEAR_THRONE}


def suits_kernel(rules: RuleSet) -> bool:
    """Only a rules string can ask for more."""
    return rules.size <= slots.LARGEST and not rules.front_closes_wall and not rules.has_linnaean_capture


def _kind_of(field: Field, square: int) -> int:
    rules = field.rule_set
    kinds = {
        slots.CORNER: rules.corners.squares,
        slots.THRONE: rules.throne.squares,
        slots.REFUGE: field.refuges,
    }
    return sum(kind for kind, squares in kinds.items() if square in squares)


def _cells_where(field: Field, holds: Callable[[int, str], bool]) -> int:
    """The set of the cells for whose square and piece it holds."""
    pieces = PIECES | {EMPTY: slots.EMPTY}
    squares = {_kind_of(field, square): square for square in field.grid.squares}
    return sum(
        1 << kind + code
        for kind, one in squares.items()
        for piece, code in pieces.items()
        if holds(one, piece)
    )


def _write_piece(board: list[int], field: Field, piece: str) -> None:
    def stops(square: int, holder: str) -> bool:
        return holder == EMPTY and (square not in field.special or piece in field.special[square].may_stop)

    def passes(square: int, holder: str) -> bool:
        return holder == EMPTY and (square not in field.special or piece in field.special[square].may_pass)

    def flanks(square: int, holder: str) -> bool:
        return field.is_enemy(holder, piece) or field.is_hostile(square, holder, piece)

    def closes(square: int, holder: str) -> bool:
        return flanks(square, holder) and (holder != EMPTY or field.rule_set.corner_closes_wall)

    for slot, holds in (slots.STOPS, stops), (slots.PASSES, passes), (slots.FLANKS, flanks):
        board[slot + PIECES[piece]] = _cells_where(field, holds)
    if piece in SOLDIERS:
        board[slots.CLOSES + 1 - SOLDIERS.index(piece)] = _cells_where(field, closes)
    elif field.rule_set.king_falls == KingFalls.BY_FOUR_OR_AT_THE_EDGE:
        board[slots.FLANKS + slots.KING] |= 1 << slots.WALL


def _write_sets(board: list[int], field: Field) -> None:
    for square in field.grid.squares:
        cell = slots.cell_at(*field.grid.place(square))
        sets = {
            slots.INSIDE: True,
            slots.EDGE: slots.is_on_edge(board, cell),
            slots.REFUGES: square in field.refuges,
            slots.SPECIALS: square in field.special,
        }
        for slot in filter(sets.get, sets):
            toggle(board, slot, cell)


@lru_cache(maxsize=64)
def _bare_board(field: Field) -> tuple[int, ...]:
    board, rules = [0] * slots.CELLS + [slots.WALL] * (slots.SLOTS - slots.CELLS), field.rule_set
    for piece in PIECES:
        _write_piece(board, field, piece)
    board[slots.SIZE], board[slots.LONGEST_WALL] = rules.size, rules.longest_wall
    board[slots.KING_STRIKES], board[slots.EDGE_WINS] = rules.king_strikes, rules.escapes_at_edge
    board[slots.ENCIRCLES], board[slots.FORTS] = rules.has_encirclement, rules.has_exit_fort
    board[slots.STRONG] = STRENGTHS.get(rules.king_falls, slots.EVERYWHERE)
    board[slots.HEAD_START] = HEAD_STARTS.get(rules.size, 0)
    by_size = slots.LARGE if rules.size > 9 else slots.SMALL
    board[slots.STYLE] = slots.TO_THE_EDGE if rules.escapes_at_edge else by_size
    for side in range(2):
        if (winner := rules.repetition.winner(maker=1 - side)) is not None:
            board[slots.ON_REPEAT + side] = 1 if winner == side else -1
    for square in field.grid.squares:
        board[slots.cell_at(*field.grid.place(square))] = _kind_of(field, square)
    _write_sets(board, field)
    return tuple(board)


def packed(field: Field, cells: str, turn: int) -> Row:
    board = list(_bare_board(field))
    for square, piece in enumerate(cells):
        if piece != EMPTY:
            put(board, slots.cell_at(*field.grid.place(square)), PIECES[piece])
    board[slots.KING_AT] = slots.cell_at(*field.grid.place(cells.index(KING)))
    board[slots.SOLDIERS : slots.CELLS] = map(cells.count, SOLDIERS)
    give_turn(board, turn)
    return board
