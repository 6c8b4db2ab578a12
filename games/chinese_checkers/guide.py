from games.chinese_checkers.rules import ChineseCheckers
from games.chinese_checkers.star import NAMES
from games.core.guide import Deed, Guide, Played, Tip


class ChineseCheckersGuide(Guide[ChineseCheckers]):
    def tell_move(self, played: Played) -> Deed:
        start, *between, end = (NAMES[hole] for hole in played.after.last)
        how = f"hopped a marble {len(between) + 1} times" if between else "moved a marble"
        return Deed(how, [start, end], [(start, *between, end)])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, be the first to bring your ten marbles to the opposite point of the star.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("A marble steps to the next hole, or hops over a marble of any colour. Nothing is captured."),
            Tip("One move can be a whole chain of hops. Tap a marble to see all that it can reach."),
            Tip("Nobody can block you by staying at home: their marbles help to fill your goal."),
        ]
