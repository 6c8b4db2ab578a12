from games.amazons.rules import Amazons
from games.core.guide import Deed, Guide, Played, Tip


class AmazonsGuide(Guide[Amazons]):
    def tell_move(self, played: Played) -> Deed:
        start, end, burnt = played.move.replace("/", "-").split("-")
        return Deed(f"moved from {start} to {end} and shot at {burnt}", [start, end, burnt], [(start, end)])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, be the last who can move. Fence in more room than your opponent.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("An amazon moves any distance in a straight line or a diagonal, and never captures."),
            Tip("She then shoots an arrow in the same way. Its square burns, and nothing can cross it."),
        ]
