"""How the pieces move. Seat 0's are capitals."""

from collections.abc import Iterator

from games.core.grid import DIAGONAL, STRAIGHT, Square, grid_of

GRID = grid_of(4, 4)
EMPTY, PAWN, REVERSE_PAWN, MAYOR, LIBRARIAN, GLOW_CLOUD = ".PRMLG"
NAMES = {
    PAWN: "pawn",
    REVERSE_PAWN: "Reverse Pawn",
    MAYOR: "Mayor",
    LIBRARIAN: "Librarian",
    GLOW_CLOUD: "Glow Cloud",
}
PAWNS = PAWN + REVERSE_PAWN
HOME_ROWS = (0, 3)


def owner(piece: str) -> int | None:
    return None if piece == EMPTY else int(piece.islower())


def piece_of(seat: int, kind: str) -> str:
    return kind.lower() if seat else kind


def reach(cells: str, origin: Square, passed: Square | None) -> Iterator[Square]:
    """Where the piece can go. `passed` is the square that an enemy pawn has just stepped over."""
    kind, seat, rays = cells[origin].upper(), owner(cells[origin]), GRID.rays[origin]
    if kind in PAWNS:
        yield from _pawn_reach(cells, origin, passed)
        return
    for direction in DIAGONAL if kind == LIBRARIAN else STRAIGHT + DIAGONAL:
        for square in rays[direction][: 1 if kind == MAYOR else None]:
            if owner(cells[square]) != seat:
                yield square
            if cells[square] != EMPTY:
                break


def _pawn_reach(cells: str, origin: Square, passed: Square | None) -> Iterator[Square]:
    seat, rays = owner(cells[origin]), GRID.rays[origin]
    forward = 1 if (cells[origin].upper() == PAWN) == (seat == 0) else -1
    ahead = rays[0, forward]
    has_set_out = len(ahead) < GRID.rows - 1
    for square in ahead[: 1 if has_set_out else 2]:
        if cells[square] != EMPTY:
            break
        yield square
    for side in -1, 1:
        for square in rays[side, forward][:1]:
            if square == passed or owner(cells[square]) not in (None, seat):
                yield square
