from games.core.claims import VALID, VERDICTS
from games.core.guide import Deed, Guide, Played, Tip
from games.word_hunt.rules import COUNTING, State, WordHunt


class WordHuntGuide(Guide[WordHunt]):
    def tell_chance(self, played: Played) -> None:
        return None

    def tell_verdict(self, played: Played) -> Deed | None:
        if played.move not in VERDICTS:
            return None
        return Deed(f"found {played.before.pending[0].move.upper()}") if played.move == VALID else None

    def allude(self, played: Played) -> Deed | None:
        return Deed("found a word") if played.move == VALID else None

    def warning(self, state: State) -> str:
        return "The game is about to end, unless someone finds a word." if state.phase == COUNTING else ""

    def goal(self, seat: int) -> Tip:
        return Tip("To win, score the most: a point for each letter of each word. All play at once.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Slide your finger through three or more tiles that touch, also by a corner."),
            Tip("The game ends when nobody has found a word for a while."),
        ]
