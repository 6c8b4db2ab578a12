"""The board: where pieces start, how they slide, and what a move captures."""

from collections.abc import Iterator
from functools import cache

from games.core.grid import STRAIGHT, Square, grid_of
from games.tafl.rule_sets import RuleSet

ATTACKERS, VIKINGS = 0, 1
EMPTY, ATTACKER, VIKING, KING = ".avk"
PIECES = (ATTACKER, VIKING + KING)  # by side
SOLDIERS = (ATTACKER, VIKING)


class Field:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rule_set, size = rule_set, rule_set.size
        self.size, self.grid = size, grid_of(size, size)
        self.refuges = frozenset((0, size - 1, size * (size - 1), size * size - 1))
        self.lines = [[rays[way] for way in STRAIGHT if rays[way]] for rays in self.grid.rays]

    def setup(self) -> str:
        cells = [EMPTY] * len(self.grid.squares)
        for piece, names in (ATTACKER, self.rule_set.attackers), (VIKING, self.rule_set.vikings):
            for name in names.split():
                col, row = self.grid.place(self.grid.by_name[name])
                for _ in range(4):
                    cells[row * self.size + col] = piece
                    col, row = self.size - 1 - row, col
        cells[len(cells) // 2] = KING
        return "".join(cells)

    def reach(self, cells: str, origin: Square) -> Iterator[Square]:
        for line in self.lines[origin]:
            for square in line:
                if cells[square] != EMPTY or (square in self.refuges and cells[origin] != KING):
                    break
                yield square

    def slides(self, cells: str, side: int) -> Iterator[tuple[Square, Square]]:
        own = PIECES[side]
        for origin, piece in enumerate(cells):
            if piece in own:
                for target in self.reach(cells, origin):
                    yield origin, target

    def flanks(self, cells: str, square: Square, side: int) -> bool:
        return cells[square] in PIECES[side] or square in self.refuges

    def captures(self, cells: str, side: int, landed: Square) -> set[Square]:
        sandwiched = {
            line[0]
            for line in self.lines[landed]
            if len(line) > 1 and cells[line[0]] == SOLDIERS[1 - side] and self.flanks(cells, line[1], side)
        }
        on_edge = len(self.lines[landed]) == 3
        return sandwiched.union(self.wall_captures(cells, side, landed)) if on_edge else sandwiched

    def wall_captures(self, cells: str, side: int, landed: Square) -> Iterator[Square]:
        rays = self.grid.rays[landed]
        across, up = inward = next((x, y) for x, y in STRAIGHT if not rays[-x, -y])
        for along in rays[up, across], rays[-up, -across]:
            length = next((i for i, s in enumerate(along) if cells[s] not in PIECES[1 - side]), 0)
            row = along[:length]
            if (
                2 <= length <= self.rule_set.longest_wall
                and self.flanks(cells, along[length], side)
                and all(cells[self.grid.rays[square][inward][0]] in PIECES[side] for square in row)
            ):
                yield from (square for square in row if cells[square] != KING)

    def surrounds_king(self, cells: str, landed: Square) -> bool:
        around = [line[0] for line in self.lines[cells.index(KING)]]
        return landed in around and [cells[square] for square in around] == [ATTACKER] * 4


@cache
def field_of(rule_set: RuleSet) -> Field:
    return Field(rule_set)
