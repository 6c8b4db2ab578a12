from games.bughouse.rules import Bughouse, State, board_number
from games.chess import rules as single
from games.core.strategy import Strategy
from games.crazyhouse.strategy import CrazyhouseStrategy


class BughouseStrategy(Strategy[Bughouse, State]):
    pace = 3  # or two bots would end the match before the people on the other board had begun

    def focus(self, state: State, seat: int) -> tuple[CrazyhouseStrategy, single.State, int]:
        """The bot's own board, as Crazyhouse."""
        return CrazyhouseStrategy(self.game.house), state.boards[board_number(seat)], seat % 2
