from games.chinese_checkers.rules import ChineseCheckers
from games.chinese_checkers.star import NAMES, RAYS, opposite
from games.core.guide import Deed, Guide, Played, Tip, times


class ChineseCheckersGuide(Guide[ChineseCheckers]):
    def tell_move(self, played: Played) -> Deed:
        start, *between, end = (NAMES[hole] for hole in played.after.last)
        how = f"hopped a marble {times(len(between) + 1)}" if between else "moved a marble"
        seat, after = int(played.actor), played.after
        if after.outcome and self.game.has_arrived(after.cells, seat):
            goal = RAYS[opposite(self.game.homes[seat])]
            if any(after.cells[hole] != str(seat) for hole in goal):
                how += ", and won with none left at home: other players' marbles count in the goal"
        return Deed(how, [start, end], [(start, *between, end)])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, be the first to bring your ten marbles to the opposite point of the star.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("A marble steps to the next hole, or hops over a marble of any colour. Nothing is captured."),
            Tip("One move can be a whole chain of hops. Tap a marble to see all that it can reach."),
            Tip("Nobody can block you by staying at home: their marbles help to fill your goal."),
        ]
