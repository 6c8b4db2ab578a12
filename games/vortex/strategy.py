from collections.abc import Hashable
from functools import cache

from games.core.game import PASS
from games.core.hexagon import Cell
from games.core.strategy import Evaluation
from games.vortex.rules import QUIET_TURNS, State, Trip, Vortex
from games.vortex.spiral import BOARD, HIGHEST_ROLL, reach

PIECE, SEAT = 100, 900
THREAT = 0.3  # what a chance to capture is worth, against the same danger: the other side moves first
PLAIN_TRIPS = 40
# The odds that two dice make at least so much.
AT_LEAST = [sum(a + b >= total for a in range(1, 7) for b in range(1, 7)) / 36 for total in range(14)]


@cache
def odds_to_hit(start: Cell) -> list[float]:
    """By cell, the odds that a roll pays for the cheapest way there."""
    cheapest = {cell: cost for cost in range(HIGHEST_ROLL, 0, -1) for cell in reach(start).ends[cost]}
    return [AT_LEAST[cheapest.get(cell, HIGHEST_ROLL + 1)] for cell in BOARD.cells]


def danger(army: tuple[Cell, ...], enemies: list[Cell]) -> float:
    rows = [odds_to_hit(enemy) for enemy in enemies]
    leader, *pawns = (max(row[cell] for row in rows) for cell in army)
    return SEAT * leader + PIECE * max(pawns, default=0)


class VortexStrategy(Evaluation[Vortex, State]):
    """Plans its own turn, and weighs the odds of being hit after it."""

    pace = 1.1

    def key(self, state: State) -> Hashable:
        return state.armies, state.turn, state.left, frozenset(state.moved)

    def finishers(self, state: State, seat: int) -> list[str]:
        leaders = {army[0] for other, army in enumerate(state.armies) if army and other != seat}
        if state.quiet >= QUIET_TURNS:
            return self.game.moves(state, seat)
        return [str(trip) for trip in self.game.legal_trips(state) if leaders <= set(trip.landings)]

    def candidates(self, state: State, seat: int) -> list[str]:
        """Every capture, every trip that ends the turn, and a spread of the rest."""
        prey = {cell: SEAT if cell == army[0] else PIECE for army in state.armies for cell in army}

        def gain(trip: Trip) -> int:
            return sum(prey.get(cell, 0) for cell in trip.landings if cell != trip.start)

        trips = sorted(self.game.legal_trips(state), key=gain, reverse=True)
        sharp = [trip for trip in trips if gain(trip) or trip.cost == state.left]
        plain = [trip for trip in trips if not gain(trip) and trip.cost < state.left]
        return [str(trip) for trip in sharp + plain[:: len(plain) // PLAIN_TRIPS + 1]] or [PASS]

    def evaluate(self, state: State, seat: int) -> float:
        own = state.armies[seat]
        others = [army for other, army in enumerate(state.armies) if army and other != seat]
        if not own:
            return -SEAT * self.game.seats
        material = PIECE * len(own) - sum(SEAT + PIECE * len(army) for army in others) / (self.game.seats - 1)
        threats = max(danger(army, list(own)) for army in others)
        return SEAT + material + THREAT * threats - danger(own, [cell for army in others for cell in army])
