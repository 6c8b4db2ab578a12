from games.core.guide import Deed, Guide, Played, Tip, counted, name
from games.rummy.cards import shown
from games.rummy.felt import PILE, STOCK
from games.rummy.round import DISCARD, DRAW, LAY, MELD, TAKE, read
from games.rummy.rules import SCORELESS_ROUNDS, Rummy, State

FEW_CARDS = 2


class RummyGuide(Guide[Rummy]):
    def tell_move(self, played: Played) -> Deed:
        play = read(played.move)
        if play.kind == DRAW:
            return Deed("drew from the stock")
        if play.kind == TAKE:
            return Deed(f"took {shown(played.before.round.discards[-1:])}")
        verb = {MELD: "melded", LAY: "laid off", DISCARD: "discarded"}[play.kind]
        return Deed(f"{verb} {shown(play.cards)}", play.cards)

    def tell_chance(self, played: Played) -> Deed | None:
        return self.allude(played)

    def allude(self, played: Played) -> Deed | None:
        results = played.before.results
        if played.before.is_dealt:
            return Deed("The discards were shuffled into a new stock.")
        if not results:
            return None
        winner, score = results[-1].winner, counted(results[-1].score, "point")
        ending = "had no winner" if winner is None else f"went to {name(winner)}, for {score}"
        return Deed(f"Round {len(results)} {ending}. New cards were dealt.", clears_marks=True)

    def warning(self, state: State) -> str:
        latest = [result.winner for result in state.results[1 - SCORELESS_ROUNDS :]]
        if latest == [None] * (SCORELESS_ROUNDS - 1):
            return "The game ends if this round has no winner either."
        hands = state.round.hands if state.round and state.is_dealt else ()
        return " ".join(
            f"Only {counted(len(hand), 'card')} left for {name(seat)}."
            for seat, hand in enumerate(hands)
            if len(hand) <= FEW_CARDS
        )

    def goal(self, seat: int) -> Tip:
        target = counted(self.game.options["target"], "point")
        return Tip(f"Empty your hand to score what the others still hold. The first to {target} wins.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip(
                "Begin each turn by tapping the stock or the discards. End it by discarding a card.",
                [STOCK, PILE],
            ),
            Tip("In between, lay down melds: three or four of a rank, or a run of three or more in a suit."),
            Tip("You can also add a card to anyone's meld. Tap the card, and then the meld."),
        ]
