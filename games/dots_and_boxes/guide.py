from games.core.guide import Deed, Guide, Played, Tip
from games.dots_and_boxes.rules import DotsAndBoxes


class DotsAndBoxesGuide(Guide[DotsAndBoxes]):
    def tell_move(self, played: Played) -> Deed:
        owners = zip(self.game.paper.boxes, played.before.owners, played.after.owners, strict=True)
        closed = [box for box, was, now in owners if was != now]
        text = (f"drew the line {played.move}", "closed a box", "closed two boxes at once")[len(closed)]
        return Deed(text, [played.move, *closed])

    def goal(self, seat: int) -> Tip:
        return Tip("To win, take the most boxes. A box is yours when you draw its fourth side.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Tap between two dots to draw a line. If it closes a box, you go again."),
            Tip("Try not to draw the third side of a box: the next player would take it."),
        ]
