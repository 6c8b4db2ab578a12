from games.core.guide import Deed, Guide, Played, Tip, in_words, whose
from games.tafl.rule_sets import ATTACKERS, KING, KingFalls
from games.tafl.rules import Tafl

KING_FALLS = {
    KingFalls.BY_FOUR: "surround him on all four sides",
    KingFalls.BY_FOUR_OR_AT_THE_EDGE: "surround him on every side",
    KingFalls.BY_FOUR_NEAR_THE_THRONE: "trap him between two, or near his throne between four",
    KingFalls.BY_TWO: "trap him between two of yours",
}


class TaflGuide(Guide[Tafl]):
    def tell_move(self, played: Played) -> Deed:
        names, last = self.game.field.grid.names, played.after.last
        start, end, taken = names[last[0]], names[last[-1]], [names[n] for n in played.after.captured]
        text = f"moved {'the king ' * (played.before.cells[last[0]] == KING)}from {start} to {end}"
        if taken:
            text += (
                f", capturing {whose(played.after.turn)} piece{'s' * (len(taken) > 1)} on {in_words(taken)}"
            )
        return Deed(text, [start, end], hits=taken)

    def goal(self, seat: int) -> Tip:
        rules, field = self.game.rule_set, self.game.field
        refuge = "an edge" if rules.escapes_at_edge else "a corner"
        refuges = [field.grid.names[square] for square in sorted(field.refuges)]
        if seat == ATTACKERS:
            return Tip(
                f"To win, catch the king before he reaches {refuge}: {KING_FALLS[rules.king_falls]}.", refuges
            )
        return Tip(f"To win, bring your king to {refuge} before he is caught.", refuges)

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Every piece moves like a rook: any distance along a row or a column."),
            Tip("Capture a piece by moving so that it stands between two of yours."),
        ]
