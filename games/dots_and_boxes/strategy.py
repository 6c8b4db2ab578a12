from collections.abc import Hashable
from functools import cached_property

from games.core.strategy import Evaluation
from games.dots_and_boxes.chains import Chains, chains_of, margin
from games.dots_and_boxes.rules import DotsAndBoxes, State

BOX = 130


class DotsAndBoxesStrategy(Evaluation[DotsAndBoxes, State]):
    lapses = 0.1
    good_lead = 90
    good_lead_among_many = 600
    haze = 1.5
    depths = {3: (1,), 4: (2, 3)}

    @cached_property
    def chains(self) -> Chains:
        return chains_of(self.game.paper)

    def free(self, state: State) -> int:
        return state.drawn ^ (1 << len(self.chains.names)) - 1

    def key(self, state: State) -> Hashable:
        return state.drawn, state.turn, *self.game.scores(state)

    def candidates(self, state: State, seat: int) -> list[str]:
        """For two seats, a best move is always among these. So the search solves an ending."""
        free = self.free(state)
        lines = self.chains.captures(free) or [line for kind in self.chains.split(free) for line in kind]
        return [self.chains.names[line] for line in lines]

    def finishers(self, state: State, seat: int) -> list[str]:
        return self.game.moves(state, seat) if self.free(state).bit_count() == 1 else []

    def glance(self, state: State, seat: int) -> float:
        """The boxes taken, and nothing of the chains."""
        scores = self.game.scores(state)
        return BOX * (scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1))

    def evaluate(self, state: State, seat: int) -> float:
        share = 1 if seat == state.turn else -1 / (self.game.seats - 1)
        return self.glance(state, seat) + BOX * share * margin(self.chains, self.free(state))
