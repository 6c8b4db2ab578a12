import time
from collections.abc import Collection
from heapq import heappop, heappush
from random import Random

from games.core.grid import Square
from games.core.strategy import Instinct
from games.lexi_lane.board import AROUND, EDGES, EMPTY, Play
from games.lexi_lane.finder import Finder
from games.lexi_lane.rules import LexiLane, State
from games.words.vocabulary import vocabulary

# By level
STARTS = {1: 4, 2: 10, 3: 25, 4: 70, 5: 250}  # how many places with a play it looks at
REPLACEMENTS = {1: 0, 2: 0, 3: 1, 4: 2, 5: 3}
BLUR = {1: 8.0, 2: 4.0, 3: 2.0, 4: 0.8, 5: 0.2}
DEFENCE = {1: 0.0, 2: 0.2, 3: 0.5, 4: 0.7, 5: 0.7}
EMPTY_COST, RIVAL_COST = 2, 3  # of a square in a lane. A rival's can be won over, with luck.
WON = 1000
LANE_POINT = 20
HALF_A_WORD = 4  # in lane points: what it is worth to be next


def gaps(colours: str, seat: int) -> list[int]:
    """For each pair of edges, the cost of the squares that the seat's best lane still lacks."""
    prices = {str(seat): 0, EMPTY: EMPTY_COST, str(1 - seat): RIVAL_COST}
    costs, found = [prices[colour] for colour in colours], []
    for near, far in EDGES:
        queue, seen = sorted((costs[square], square) for square in near), set(near)
        while (nearest := heappop(queue))[1] not in far:
            for other in AROUND[nearest[1]]:
                if other not in seen:
                    seen.add(other)
                    heappush(queue, (nearest[0] + costs[other], other))
        found.append(nearest[0])
    return sorted(found)


def merit(colours: str, seat: int, won: Collection[Square], level: int) -> float:
    after = "".join(str(seat) if square in won else colour for square, colour in enumerate(colours))
    (near, far), (threat, _) = gaps(after, seat), gaps(after, 1 - seat)
    return WON if near == 0 else DEFENCE[level] * threat - near - 0.2 * far + 0.1 * after.count(str(seat))


class LexiLaneStrategy(Instinct[LexiLane, State]):
    pace = 3
    good_lead = 200
    gravity = 0.5  # nobody sees every word

    def standings(self, state: State, seat: int) -> list[float]:
        return [
            LANE_POINT * (HALF_A_WORD * (owner == state.turn) - gaps(state.colours, owner)[0])
            for owner in range(2)
        ]

    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        finder = Finder(state.letters, state.racks[seat], vocabulary(level), REPLACEMENTS[level])
        starts, rated = finder.starts(), list[tuple[float, Play]]()
        rng.shuffle(starts)
        looked = 0
        for way, line in starts:
            plays = list(finder.plays(way, line))
            rng.shuffle(plays)
            # Plays that put tiles on the same squares win the same squares.
            for play in {tuple(play.placed(state.letters)): play for play in plays}.values():
                won = {square for run in play.laid_on(state.letters)[1] for square in run}
                rated.append((merit(state.colours, seat, won, level) + rng.gauss(0, BLUR[level]), play))
            looked += bool(plays)
            if rated and (looked >= STARTS[level] or time.monotonic() > deadline):
                break
        return str(max(rated)[1]) if rated else self.game.moves(state, seat)[-1]  # all its tiles, or a pass
