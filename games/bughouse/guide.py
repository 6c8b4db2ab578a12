from dataclasses import replace

from games.bughouse.rules import Bughouse, board_number
from games.chess.guide import tell_on
from games.core.guide import Deed, Guide, Played, Tip, name
from games.crazyhouse.guide import HOW_TO_DROP


class BughouseGuide(Guide[Bughouse]):
    def tell_move(self, played: Played) -> Deed:
        """Of the other board, a player needs to hear only the captures."""
        seat, number = int(played.actor), board_number(played.actor)
        board, move = self.game.house.board(played.before.boards[number]), played.after.boards[number].last
        deed = tell_on(board, move, seat ^ 1, bool(played.after.outcome), f"{'AB'[number]}:")
        return deed if deed.hits else replace(deed, audience=(seat, seat ^ 1))

    def goal(self, seat: int) -> Tip:
        how = "checkmates" if self.game.options["check"] else "captures"
        partner = name(self.game.partner(seat))
        return Tip(f"Your partner is {partner}. You both win when either of you {how} the other king.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("What you capture goes to your partner, and what they capture comes to you."),
            HOW_TO_DROP,
        ]
