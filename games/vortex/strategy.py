from collections.abc import Hashable, Iterable
from functools import cache
from heapq import nlargest

from games.core.game import PASS
from games.core.hexagon import Cell
from games.core.strategy import Evaluation
from games.vortex.rules import FULL_ARMY, QUIET_TURNS, State, Trip, Vortex, travel
from games.vortex.spiral import BOARD, HIGHEST_ROLL, RETURNS, reach

Army = tuple[Cell, ...]

PIECE, SEAT = 100, 900
THREAT = 0.3  # what a chance to capture is worth, against the same danger: the other side moves first
TRIPS_OF_A_KIND = 24
# The odds that two dice make at least so much.
AT_LEAST = [sum(a + b >= total for a in range(1, 7) for b in range(1, 7)) / 36 for total in range(14)]


@cache
def odds_to_hit(start: Cell, may_dive: bool) -> list[float]:
    """By cell, the odds that a roll pays for the cheapest way there, perhaps through the vortex."""
    (ends, dives), cheapest = reach(start), dict[Cell, int]()
    for cost in range(HIGHEST_ROLL, 0, -1):
        returns = (cell for colour in dives[cost] for pair in RETURNS[colour] for cell in pair if may_dive)
        cheapest |= dict.fromkeys([*ends[cost], *returns], cost)
    return [AT_LEAST[cheapest.get(cell, HIGHEST_ROLL + 1)] for cell in BOARD.cells]


def danger(army: Army, enemies: Iterable[Army]) -> float:
    rows = [odds_to_hit(cell, len(enemy) < FULL_ARMY) for enemy in enemies for cell in enemy]
    leader, *pawns = (max([row[cell] for row in rows]) for cell in army)
    return SEAT * leader + PIECE * max(pawns, default=0)


class VortexStrategy(Evaluation[Vortex, State]):
    """Plans its own turn, and weighs the odds of being hit after it."""

    lapses = 0.8
    pace = 1.1
    haze = 6
    good_lead = 220
    good_lead_among_many = 1200
    depths = {1: (1,), 2: (1,), 3: (1, 2), 4: (2, 3)}

    def key(self, state: State) -> Hashable:
        return state.armies, state.turn, state.left, frozenset(state.moved)

    def finishers(self, state: State, seat: int) -> list[str]:
        leaders = {army[0] for other, army in enumerate(state.armies) if army and other != seat}
        if state.quiet >= QUIET_TURNS:
            return self.game.moves(state, seat)
        return [str(trip) for trip in self.game.legal_trips(state) if leaders <= set(trip.landings)]

    def candidates(self, state: State, seat: int) -> list[str]:
        """The trips that look best. Of those to one place, only the cheapest and one that ends the turn."""
        trips = list(self.game.legal_trips(state))  # the dearest first
        cheapest = {(trip.start, trip.landings): trip for trip in trips}
        worth = {way: self.evaluate(travel(state, trip), seat) for way, trip in cheapest.items()}

        def best(kind: Iterable[Trip]) -> list[Trip]:
            return nlargest(TRIPS_OF_A_KIND, kind, key=lambda trip: worth[trip.start, trip.landings])

        closing = best(trip for trip in trips if trip.cost == state.left)
        return [str(trip) for trip in dict.fromkeys(best(cheapest.values()) + closing)] or [PASS]

    def evaluate(self, state: State, seat: int) -> float:
        own = state.armies[seat]
        others = [army for other, army in enumerate(state.armies) if army and other != seat]
        if not own:
            return -SEAT * self.game.seats
        if not others:
            return SEAT * self.game.seats
        material = PIECE * len(own) - sum(SEAT + PIECE * len(army) for army in others) / (self.game.seats - 1)
        threats = max(danger(army, [own]) for army in others)
        return SEAT + material + THREAT * threats - danger(own, others)
