"""The board: how pieces slide, and what a move captures."""

from collections.abc import Iterator
from functools import lru_cache

from games.core.grid import STRAIGHT, Square, grid_of
from games.tafl.rule_sets import ATTACKER, ATTACKERS, EMPTY, KING, VIKING, KingFalls, RuleSet

PIECES = (ATTACKER, VIKING + KING)  # by side
SOLDIERS = (ATTACKER, VIKING)


class Field:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rule_set, size = rule_set, rule_set.size
        self.size, self.grid = size, grid_of(size, size)
        self.lines = [[rays[way] for way in STRAIGHT if rays[way]] for rays in self.grid.rays]
        self.beside = [[line[0] for line in lines] for lines in self.lines]
        self.edge = frozenset(square for square in self.grid.squares if len(self.beside[square]) < 4)
        self.special = {one: kind for kind in (rule_set.throne, rule_set.corners) for one in kind.squares}
        self.refuges = self.edge if rule_set.escapes_at_edge else rule_set.corners.squares

    def check(self, cells: str) -> None:
        """ValueError says why the pieces cannot stand so."""
        start = self.rule_set.start
        if cells.count(KING) != 1:
            raise ValueError("there must be one king")
        for piece, name in (ATTACKER, "attackers"), (VIKING, "vikings beside the king"):
            if cells.count(piece) > start.count(piece):
                raise ValueError(f"these rules have only {start.count(piece)} {name}")
        for square, special in self.special.items():
            if cells[square] not in (EMPTY, start[square], *special.may_stop):
                raise ValueError(f"that piece may not stand on {self.grid.names[square]}")

    def reach(self, cells: str, origin: Square) -> Iterator[Square]:
        piece = cells[origin]
        for line in self.lines[origin]:
            for square in line:
                if cells[square] != EMPTY:
                    break
                special = self.special.get(square)
                if not special or piece in special.may_stop:
                    yield square
                if special and piece not in special.may_pass:
                    break

    def slides(self, cells: str, side: int) -> Iterator[tuple[Square, Square]]:
        own = PIECES[side]
        for origin, piece in enumerate(cells):
            if piece in own:
                for target in self.reach(cells, origin):
                    yield origin, target

    def is_hostile(self, square: Square, holder: str, victim: str) -> bool:
        if not (special := self.special.get(square)):
            return False
        return victim in (special.hostile_when_empty if holder == EMPTY else special.hostile_when_held)

    def is_enemy(self, piece: str, victim: str) -> bool:
        if victim == ATTACKER:
            return piece == VIKING or (piece == KING and self.rule_set.king_flanks)
        return piece == ATTACKER

    def flanks(self, cells: str, square: Square, victim: str) -> bool:
        return self.is_enemy(cells[square], victim) or self.is_hostile(square, cells[square], victim)

    def strikes(self, piece: str) -> bool:
        return piece != KING or self.rule_set.king_strikes

    def sandwiched(self, cells: str, side: int, landed: Square) -> set[Square]:
        victim = SOLDIERS[1 - side]
        return {
            line[0]
            for line in self.lines[landed]
            if len(line) > 1
            and cells[line[0]] == victim
            and (self.flanks(cells, line[1], victim) or self._is_linnaean(cells, line[1], side))
        }

    def _is_linnaean(self, cells: str, beyond: Square, side: int) -> bool:
        if not (self.rule_set.has_linnaean_capture and side == ATTACKERS and cells[beyond] == KING):
            return False
        besiegers = sum(cells[square] == ATTACKER for square in self.beside[beyond])
        return beyond in self.rule_set.throne.squares and besiegers == 3

    def walled_in(self, cells: str, side: int, landed: Square) -> set[Square]:
        """The soldiers of each row along the edge that the move has shut in."""
        rays, found = self.grid.rays[landed], set[Square]()
        for across, up in STRAIGHT if self.rule_set.longest_wall else ():
            inward, outward, ways = (across, up), rays[-across, -up], ((up, across), (-up, -across))
            if not outward:
                for way in ways:
                    found.update(self._wall(cells, side, landed, way, inward))
            elif len(outward) == 1 and self.rule_set.front_closes_wall:
                ends = (
                    one for one in self.grid.rays[outward[0]][ways[0]] if cells[one] not in PIECES[1 - side]
                )
                if (end := next(ends, None)) is not None and self._closes_wall(cells, end, side):
                    row = self._wall(cells, side, end, ways[1], inward)
                    found.update(row if outward[0] in row else ())
        return {square for square in found if cells[square] != KING}

    def _wall(
        self, cells: str, side: int, end: Square, way: tuple[int, int], inward: tuple[int, int]
    ) -> tuple[Square, ...]:
        along = self.grid.rays[end][way]
        length = next((n for n, square in enumerate(along) if cells[square] not in PIECES[1 - side]), 0)
        row = tuple(along[:length])
        is_shut = (
            2 <= length <= self.rule_set.longest_wall
            and self._closes_wall(cells, along[length], side)
            and all(self.is_enemy(cells[self.grid.rays[one][inward][0]], SOLDIERS[1 - side]) for one in row)
        )
        return row if is_shut else ()

    def _closes_wall(self, cells: str, square: Square, side: int) -> bool:
        closes = self.flanks(cells, square, SOLDIERS[1 - side])
        return closes and (cells[square] != EMPTY or self.rule_set.corner_closes_wall)

    def is_king_strong(self, king: Square) -> bool:
        """Whether two attackers are too few there."""
        falls = self.rule_set.king_falls
        if falls == KingFalls.BY_FOUR_NEAR_THE_THRONE:
            return not self.rule_set.throne.squares.isdisjoint([king, *self.beside[king]])
        return falls != KingFalls.BY_TWO

    def takes_king(self, cells: str, landed: Square) -> bool:
        """By an attacker that has just landed."""
        around = self.beside[king := cells.index(KING)]
        if landed not in around:
            return False
        if not self.is_king_strong(king):
            line = next(line for line in self.lines[landed] if line[0] == king)
            return len(line) > 1 and self.flanks(cells, line[1], KING)
        may_fall = len(around) == 4 or self.rule_set.king_falls == KingFalls.BY_FOUR_OR_AT_THE_EDGE
        return may_fall and all(self.flanks(cells, square, KING) for square in around)


@lru_cache(maxsize=64)
def field_of(rule_set: RuleSet) -> Field:
    return Field(rule_set)
