from games.chomp.rules import Chomp, squares
from games.core.guide import Deed, Guide, Played, Tip, counted


class ChompGuide(Guide[Chomp]):
    def tell_move(self, played: Played) -> Deed:
        left = set(squares(self.game.grid, played.after.lengths))
        eaten = [name for name in squares(self.game.grid, played.before.lengths) if name not in left]
        what = counted(len(eaten), "square") if left else "the poison"
        return Deed(f"bit at {played.move} and ate {what}", eaten)

    def goal(self, seat: int) -> Tip:
        return Tip(
            "To win, leave the poisoned square to your opponent. Whoever eats it loses.", [self.game.poison]
        )

    def tips(self, seat: int) -> list[Tip]:
        return [Tip("Tap a square to eat it, with all that lies below it and to its right.")]
