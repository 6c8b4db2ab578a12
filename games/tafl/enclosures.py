"""The two endings in which one side is walled off from the other."""

from collections.abc import Collection, Iterable, Iterator

from games.core.grid import Square
from games.tafl.field import Field
from games.tafl.rule_sets import ATTACKER, EMPTY, KING, VIKING


def _reached(field: Field, origins: Iterable[Square], barred: Collection[Square]) -> Iterator[Square]:
    """By steps from square to square. The origins are among them."""
    seen = set(waiting := list(origins))
    while waiting:
        yield (square := waiting.pop())
        onward = [one for one in field.beside[square] if one not in seen and one not in barred]
        seen.update(onward)
        waiting += onward


def _holding(cells: str, pieces: str) -> set[Square]:
    return {square for square, piece in enumerate(cells) if piece in pieces}


def _around(field: Field, inside: set[Square]) -> set[Square]:
    return {one for square in inside for one in field.beside[square]} - inside


def encircling(field: Field, cells: str) -> set[Square]:
    """The ring of attackers that keeps every viking from the edge, if there is one."""
    inside = set()
    for square in _reached(field, _holding(cells, VIKING + KING), _holding(cells, ATTACKER)):
        if square in field.edge:
            return set()
        inside.add(square)
    return _around(field, inside)


def exit_fort(field: Field, cells: str) -> set[Square]:
    """The wall that cannot be captured, behind which the king can move on an edge, if there is one."""
    king = cells.index(KING)
    if king not in field.edge or next(field.reach(cells, king), None) is None:
        return set()
    wall = _holding(cells, VIKING)
    while True:
        inside = set(_reached(field, [king], wall))
        if any(cells[square] == ATTACKER for square in inside):
            return set()
        if not (weak := {square for square in wall if _is_weak(field, cells, square, wall | inside)}):
            return _around(field, inside)
        wall -= weak


def _is_weak(field: Field, cells: str, square: Square, sheltered: set[Square]) -> bool:
    def is_exposed(ray: Collection[Square]) -> bool:
        one = next(iter(ray), None)
        if one is None:
            return False
        return one not in sheltered or (cells[one] == EMPTY and field.is_hostile(one, EMPTY, VIKING))

    rays = field.grid.rays[square]
    return any(is_exposed(rays[x, y]) and is_exposed(rays[-x, -y]) for x, y in ((1, 0), (0, 1)))
