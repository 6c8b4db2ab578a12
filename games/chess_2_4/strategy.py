from collections.abc import Hashable

from games.chess_2_4.pieces import EMPTY, GLOW_CLOUD, LIBRARIAN, MAYOR, PAWN, REVERSE_PAWN, owner
from games.chess_2_4.rules import Chess24, State, steps, uci
from games.core.strategy import Evaluation

WORTH = {EMPTY: 0, PAWN: 100, REVERSE_PAWN: 80, LIBRARIAN: 220, GLOW_CLOUD: 650, MAYOR: 5_000}


class Chess24Strategy(Evaluation[Chess24, State]):
    lapses = 0.8
    good_lead = 130

    def key(self, state: State) -> Hashable:
        return state.cells, state.turn, state.undoable, state.passed

    def candidates(self, state: State, seat: int) -> list[str]:
        return list(dict.fromkeys([*self.forcing(state, seat), *self.game.moves(state, seat)]))

    def evaluate(self, state: State, seat: int) -> float:
        return sum(WORTH[piece.upper()] * (1 if owner(piece) == seat else -1) for piece in state.cells)

    def forcing(self, state: State, seat: int) -> list[str]:
        captures = [(WORTH[state.cells[step.target].upper()], uci(step)) for step in steps(state)]
        return [move for worth, move in sorted(captures, reverse=True) if worth]

    def odds(self, state: State, depth: int) -> dict[str, float]:
        return {"roll:1": 3 / 6, "roll:4": 2 / 6, "roll:6": 1 / 6}
