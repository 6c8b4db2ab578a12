from games.chomp.rules import Chomp, State
from games.core.strategy import Solvable


class ChompStrategy(Solvable[Chomp, State]):
    lapses = 0.6
    depths = {1: (1,), 2: (2,), 3: (3, 4), 4: (5, 6, 7)}

    def candidates(self, state: State, seat: int) -> list[str]:
        """Not even a beginner eats the poison while there is anything else."""
        poison = self.game.poison
        return [move for move in self.game.moves(state, seat) if move != poison] or [poison]

    def key(self, state: State) -> tuple[int, ...]:
        return state.lengths
