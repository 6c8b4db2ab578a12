from games.chomp.rules import Chomp, State
from games.core.strategy import Strategy


class ChompStrategy(Strategy[Chomp, State]):
    def candidates(self, state: State, seat: int) -> list[str]:
        """Not even a beginner eats the poison while there is anything else."""
        poison = self.game.poison
        return [move for move in self.game.moves(state, seat) if move != poison] or [poison]
