from collections.abc import Hashable

from games.core.strategy import Evaluation
from games.labyrinth.maze import WALLS
from games.labyrinth.rules import Labyrinth, State

STEP, WALL = 100, 120


class LabyrinthStrategy(Evaluation[Labyrinth, State]):
    lapses = 0.9
    haze = 2
    good_lead = 440
    good_lead_among_many = 1050
    depths = {1: (1,), 2: (1, 2), 3: (2,), 4: (3, 4)}

    def key(self, state: State) -> Hashable:
        return state.pawns, state.stocks, frozenset(state.walls), state.turns % self.game.seats

    def variety(self, state: State) -> float:
        return 35 * (state.turns < 2 * self.game.seats)

    def finishers(self, state: State, seat: int) -> list[str]:
        return self.game.pawn_moves(state, seat)

    def candidates(self, state: State, seat: int) -> list[str]:
        """Pawn moves, and the walls that lie across an opponent's shortest way."""
        game = self.game
        routes = (
            [route for other, route in enumerate(game.routes(state)) if other != seat]
            if state.stocks[seat]
            else []
        )
        hindering = [wall for wall, gaps in WALLS.items() if any(route.meets(gaps) for route in routes)]
        return game.pawn_moves(state, seat) + game.wall_moves(state, seat, hindering) or game.moves(
            state, seat
        )

    def evaluate(self, state: State, seat: int) -> float:
        # A step counts for more near the goal, so that a leader is walled before it is too late.
        merits = [
            WALL * stock - STEP * distance + 4 * STEP / distance
            for stock, distance in zip(state.stocks, self.game.distances(state), strict=True)
        ]
        return merits.pop(seat) - (max(merits) + sum(merits) / len(merits)) / 2
