from games.core.claims import VALID
from games.core.game import CHANCE, REFEREE
from games.core.guide import Deed, Guide, Played, Tip, ends_after, in_words, whose
from games.lexi_lane.board import CENTRE, GRID, read
from games.lexi_lane.rules import SWAP, WORDLESS_TURNS, LexiLane, State

WARN_AFTER = 2  # turns in a row without a word


def refused(played: Played, word: str) -> Deed:
    is_last_try = played.after.turn != played.before.turn
    return Deed(f"had {word} refused" + ", losing the turn" * is_last_try)


class LexiLaneGuide(Guide[LexiLane]):
    def tell_move(self, played: Played) -> Deed:
        return Deed(f"swapped {in_words(played.move.removeprefix(SWAP).upper())}")

    def tell_chance(self, played: Played) -> None:
        return None

    def tell_verdict(self, played: Played) -> Deed:
        before, after = played.before, played.after
        word = read(before.pending[0].move).word.upper()
        if played.move != VALID:
            return refused(played, word)
        won = [n for n, colour in enumerate(after.colours) if colour != before.colours[n]]
        taken = [GRID.names[n] for n in won if before.colours[n] == str(after.turn)]
        text = f"played {word}"
        if taken:
            text += f", taking {len(taken)} of {whose(after.turn)} squares"
        return Deed(text, [GRID.names[n] for n in (*after.last, *won)], hits=taken)

    def allude(self, played: Played) -> Deed | None:
        if played.actor == CHANCE:
            return None
        return refused(played, "a word") if played.actor == REFEREE else Deed("swapped tiles")

    def warning(self, state: State) -> str:
        if state.wordless < WARN_AFTER:
            return ""
        return f"{ends_after(WORDLESS_TURNS - state.wordless, ' without a word')} Most squares then wins."

    def goal(self, seat: int) -> Tip:
        return Tip("To win, join two opposite edges with tiles of your colour. Corners count as touching.")

    def tips(self, seat: int) -> list[Tip]:
        return [
            Tip(
                "Tap a tile and then its square, and press Play. The first word covers the star.",
                [GRID.names[CENTRE]],
            ),
            Tip("Every word that you make takes your colour, even the letters that were your opponent's."),
        ]
