from functools import cached_property

from games.core.strategy import Evaluation
from games.tafl.field import ATTACKER, ATTACKERS, KING, VIKING, VIKINGS
from games.tafl.rules import State, Tafl

ESCAPE = 5_000


class TaflStrategy(Evaluation[Tafl, State]):
    @cached_property
    def corner_posts(self) -> list[int]:
        """The three squares on a diagonal across each corner, which together shut the king out of it."""
        size = self.game.field.size
        depth = [min(line, size - 1 - line) for line in range(size)]
        return [
            row * size + col for row in range(size) for col in range(size) if depth[row] + depth[col] == 2
        ]

    def candidates(self, state: State, seat: int) -> list[str]:
        field, cells = self.game.field, state.cells
        king = cells.index(KING)
        routes = set(field.reach(cells, king))

        def promise(slide: tuple[int, int]) -> int:
            origin, target = slide
            touches_king = origin == king if seat == VIKINGS else target in routes
            return (
                3 * (target in field.refuges) + 2 * bool(field.captures(cells, seat, target)) + touches_king
            )

        slides = sorted(field.slides(cells, seat), key=promise, reverse=True)
        return [f"{field.grid.names[origin]}-{field.grid.names[target]}" for origin, target in slides]

    def evaluate(self, state: State, seat: int) -> float:
        field, cells = self.game.field, state.cells
        king = cells.index(KING)
        routes = list(field.reach(cells, king))
        open_refuges = len(field.refuges.intersection(routes))
        if open_refuges >= (1 if state.turn == VIKINGS else 2):
            for_vikings = ESCAPE
        else:
            # The attackers start with twice as many soldiers, so a viking is worth two of them.
            material = 200 * cells.count(VIKING) - 100 * cells.count(ATTACKER)
            edges = sum(len(field.lines[square]) < 4 for square in routes)
            besiegers = sum(cells[line[0]] == ATTACKER for line in field.lines[king])
            guards = sum(cells[square] == ATTACKER for square in self.corner_posts)
            freedom = 6 * len(routes) + 25 * edges + 120 * open_refuges
            for_vikings = material + freedom - 15 * besiegers**2 - 18 * guards
        return -for_vikings if seat == ATTACKERS else for_vikings
