from collections.abc import Hashable
from functools import cache

from games.black_hole.orbits import HOLE, PAD, RECOVERED, SKY, fly, may_climb, may_fly
from games.black_hole.rules import BlackHole, State, read
from games.core.strategy import Evaluation

TURN = 100
HALF_A_TURN = 150  # of three ships: what it is worth to roll next
SWEEPS = 25
TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
PIP = TURN / 7  # a turn is worth two dice


@cache
def turns_to_go(seat: int) -> dict[int, float]:
    """From each place, the turns that a lone ship with two dice needs on average."""
    places = [*SKY.cells[:0:-1], PAD]
    ends = {
        place: [
            (
                odds,
                [
                    fly(seat, 1, place, total * may_fly(place, total)).end,
                    *([fly(seat, 1, place, total, True).end] if may_climb(place, total) else []),
                ],
            )
            for total, odds in TOTALS.items()
        ]
        for place in places
    }
    turns = dict.fromkeys([*places, HOLE, RECOVERED], 0.0)
    for _ in range(SWEEPS):
        for place in places:
            turns[place] = 1 + sum(
                odds * min(map(turns.__getitem__, options)) for odds, options in ends[place]
            )
        turns[HOLE] = turns[PAD]
    return turns


def lag(fleet: tuple[int, ...], seat: int) -> float:
    """The last ship counts most, as each one that is recovered takes its two dice out of the game."""
    turns = [*map(turns_to_go(seat).__getitem__, fleet)]
    return TURN * (sum(turns) + len(fleet) * max(turns)) / 2


class BlackHoleStrategy(Evaluation[BlackHole, State]):
    """Plans its own turn. There are too many rolls of six dice to look beyond it."""

    lapses = 0.7
    pace = 1.1
    haze = 6
    good_lead = 1400
    depths = {1: (1,), 2: (1,), 3: (1,), 4: (1, 2)}

    def key(self, state: State) -> Hashable:
        return state.fleets, state.turn, tuple(sorted(state.dice)), state.ordered

    def candidates(self, state: State, seat: int) -> list[str]:
        """Those first that gain most for the dice that they use."""
        turns, fleet = turns_to_go(seat), state.fleets[seat]
        pip = PIP if len(state.waiting) > 1 else 0

        def cost(move: str) -> float:
            ship, faces, climbs = read(move)
            end = fly(seat, ship, fleet[ship], sum(faces), climbs).end
            return TURN * (turns[end] - turns[fleet[ship]]) + pip * sum(faces)

        return sorted(self.game.moves(state, seat), key=cost)

    def finishers(self, state: State, seat: int) -> list[str]:
        """A win needs the last ship recovered, or no ship of the other's outside the innermost orbit."""
        is_near = state.fleets[seat].count(RECOVERED) == 2 or set(state.fleets[1 - seat]) <= set(
            SKY.cells[:7]
        )
        return self.game.moves(state, seat) if is_near else []

    def evaluate(self, state: State, seat: int) -> float:
        lags = [lag(state.fleets[owner], owner) for owner in (0, 1)]
        if state.dice:  # the ships that still wait will share what is left
            lags[state.turn] -= 0.5 * PIP * sum(face for face in state.dice if face > 0)
        lags[state.turn] += HALF_A_TURN if state.dice else -HALF_A_TURN
        return lags[1 - seat] - lags[seat]
