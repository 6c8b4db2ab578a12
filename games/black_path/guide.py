from games.black_path.rules import BlackPath
from games.core.guide import Deed, Guide, Played, Tip


class BlackPathGuide(Guide[BlackPath]):
    def tell_move(self, played: Played) -> Deed:
        square = self.game.grid.names[played.after.last]
        ending = ", which ran the path off the grid" * (played.after.end is None)
        return Deed(f"laid a {played.move} on {square}{ending}", [square])

    def goal(self, seat: int) -> Tip:
        return Tip("You both extend one path. To win, make your opponent run it off the edge.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Tap one of the three tiles under the board. It goes on the square at the arrow."),
            Tip("Each tile has a second track. A path that comes back to it runs on along that track."),
        ]
