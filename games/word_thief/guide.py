from games.core.claims import VERDICTS
from games.core.guide import Deed, Guide, Played, Tip, whose
from games.word_thief.rules import State, WordThief, split, victim
from games.word_thief.scene import tile_spots


class WordThiefGuide(Guide[WordThief]):
    def tell_chance(self, played: Played) -> None:
        return None

    def tell_verdict(self, played: Played) -> Deed | None:
        before = played.before
        if played.move not in VERDICTS or played.after.banked == before.banked:
            return None
        seat, (word, stolen) = before.pending[0].seat, split(before.pending[0].move)
        if not stolen:
            text = f"made {word.upper()}"
        elif (owner := victim(before, seat, stolen)) == seat:
            text = f"grew {stolen.upper()} into {word.upper()}"
        else:
            text = f"stole {whose(owner)} {stolen.upper()} to make {word.upper()}"
        return Deed(text, tile_spots(seat, played.after.banks[seat]))

    def warning(self, state: State) -> str:
        return "" if state.bag else "The bag is empty. The game ends when no more words come."

    def goal(self, seat: int) -> Tip:
        return Tip(
            f"To win, be the first with {self.game.options['target']} letters in your row. All play at once."
        )

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip("Letters appear in the pool, at the top. Tap or type a word made of them, and press OK."),
            Tip("Steal a word by adding letters from the pool and rearranging it: RATE and S make STARE."),
        ]
