from collections.abc import Callable, Hashable, Iterable

from games.black_path.matching import can_pair_off
from games.black_path.rules import BlackPath, State, follow
from games.core.grid import STRAIGHT, Square
from games.core.strategy import Solvable

Links = dict[Square, list[Square]]  # for each empty square, those that a tile on it may lead to


def reachable(start: Square, onward: Callable[[Square], Iterable[Square]]) -> Links:
    links, queue = Links(), [start]
    for square in queue:
        if square not in links:
            links[square] = list(onward(square))
            queue += links[square]
    return links


def without(links: Links, gone: Square) -> Links:
    return {
        square: [other for other in others if other != gone]
        for square, others in links.items()
        if square != gone
    }


class BlackPathStrategy(Solvable[BlackPath, State]):
    lapses = 0.7
    depths = {1: (1,), 2: (2, 2, 2, 3), 3: (3,), 4: (4, 4, 5)}

    def key(self, state: State) -> Hashable:
        return self.game.grid.cols, state.cells

    def onward(self, cells: str, square: Square) -> list[Square]:
        grid, rays = self.game.grid, self.game.grid.rays[square]
        ends = ([*follow(grid, cells, rays[way][0], way)][-1][0] for way in STRAIGHT if rays[way])
        return [end for end in ends if end is not None and end != square]

    def mover_wins(self, state: State) -> bool | None:
        """If the squares pair off like dominoes, whoever always leads on to the partner is never stuck."""
        start = state.end
        assert start is not None
        links = reachable(start, lambda square: self.onward(state.cells, square))
        # Whoever plays next to a dead end wins, so leading there is as bad as leaving the grid.
        while traps := [
            others[0] for square, others in links.items() if len(others) == 1 and square != start
        ]:
            if start in traps:
                return True
            links = reachable(start, without(links, traps[0]).__getitem__)
        if len(links) % 2 == 0:
            return True if can_pair_off(links) else None
        return False if can_pair_off(without(links, start)) else None
