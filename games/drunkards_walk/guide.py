from games.core.guide import Deed, Guide, Played, Tip, whose
from games.drunkards_walk.rules import NAMES, DrunkardsWalk, read


class DrunkardsWalkGuide(Guide[DrunkardsWalk]):
    def tell_move(self, played: Played) -> Deed:
        walk = read(played.move)
        start, end = NAMES[walk.start], NAMES[walk.end]
        victim = next((seat for seat, pawns in enumerate(played.before.pawns) if walk.end in pawns), None)
        if victim is None:
            text = "brought a pawn home" if walk.end in self.game.home else "moved a pawn"
            return Deed(text, [start, end], [(start, end)])
        back = NAMES[walk.petal or self.game.flowers[victim].heart]
        text = f"bumped {whose(victim)} pawn back to its flower"
        return Deed(text, [start, end, back], [(start, end), (end, back)], [end])

    def goal(self, seat: int) -> Tip:
        home = [NAMES[cell] for cell in sorted(self.game.home)]
        return Tip(
            "To win, bring all six pawns home to the middle. They get in only along an orange arm.", home
        )

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("One die is the direction, as on the compass, and the other the distance. You choose which."),
            Tip("Land on an opponent's pawn to send it back to its flower."),
        ]
