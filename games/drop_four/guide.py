from games.core.guide import Deed, Guide, Played, Tip
from games.drop_four.rules import GRID, DropFour


class DropFourGuide(Guide[DropFour]):
    def tell_move(self, played: Played) -> Deed:
        return Deed(f"dropped a disc into column {played.move}", [GRID.names[played.after.last]])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, line up four of your discs: across, up and down, or on a diagonal.")

    def tips(self, seat: int) -> list[Tip]:
        return [Tip("Tap a column. Your disc falls to its lowest free place.")]
