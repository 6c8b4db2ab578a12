from games.core.strategy import Evaluation
from games.dots_and_boxes.rules import DotsAndBoxes, State

# By the sides that a line's fuller box has already: closing it comes first, and a third side gives it away.
ORDER = (1, 1, 2, 0)


class DotsAndBoxesStrategy(Evaluation[DotsAndBoxes, State]):
    longest_exchange = 100  # a chain is taken to its end

    def candidates(self, state: State, seat: int) -> list[str]:
        def order(line: str) -> int:
            return ORDER[max((state.drawn & sides).bit_count() for _, sides in self.game.paper.beside[line])]

        return sorted(self.game.moves(state, seat), key=order)

    def forcing(self, state: State, seat: int) -> list[str]:
        paper = self.game.paper
        for sides in paper.boxes.values():
            if (missing := sides & ~state.drawn).bit_count() == 1:
                return [line for line, bit in paper.lines.items() if bit == missing]
        return []

    def evaluate(self, state: State, seat: int) -> float:
        scores = self.game.scores(state)
        return 200 * (scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1))
