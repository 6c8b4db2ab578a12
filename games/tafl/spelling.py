"""Tafl moves as OpenTafl and the tafl sites write them: d1-d4, F4-C4xC5, Kf6-f8xe8/g8."""

import re
from collections.abc import Mapping

from games.core.game import Actor, IllegalMove
from games.core.spelling import Spelling, Winners
from games.lines import Step
from games.tafl.rule_sets import ATTACKERS, KING, VIKINGS
from games.tafl.rules import State, Tafl

KING_CAPTURED = "king captured"
SQUARE = "[a-s][0-9]{1,2}"
PLAIN = str.maketrans("–—−‑×", "----x")
# A letter before a square names the piece. The signs at the end tell of a threat or a win.
MOVE = re.compile(rf"[kt]?({SQUARE})-?({SQUARE})((?:[x/][kt]?{SQUARE})*)(x?)(?:\+{{1,2}}|-{{1,2}}|#)?")
BERSERK = re.compile(rf"[a-z]?{SQUARE}[\^=]{{1,2}}{SQUARE}")
GAP_IN_MOVE = re.compile(rf"(?<=[0-9]) ?([-–—x×/]) ?(?=k?{SQUARE}(?![0-9]| ?[-–—] ?[a-s]))", re.IGNORECASE)


class TaflSpelling(Spelling):
    game: Tafl

    def sides(self) -> Mapping[str, int]:
        attackers = dict.fromkeys(["attackers", "attacker", "black"], ATTACKERS)
        return attackers | dict.fromkeys(["vikings", "defenders", "defender", "white"], VIKINGS)

    def scores(self) -> Mapping[str, Winners]:
        """Black moves first, so 1-0 could mean either side."""
        return {}

    def joined(self, line: str) -> str:
        return GAP_IN_MOVE.sub(r"\1", line)

    def read(self, state: State, text: str) -> tuple[Step, State]:
        text = text.lower().translate(PLAIN)
        if BERSERK.match(text):
            raise IllegalMove("Yonder does not play jumps or berserk moves.")
        if not (found := MOVE.fullmatch(text)):
            raise IllegalMove("Write a move like d1-d4, or like f4-c4xc5 with a capture.")
        move = f"{found[1]}-{found[2]}"
        after = self.game.play(state, state.turn, move)
        if found[3] or found[4]:
            self._check_captures(re.findall(SQUARE, found[3]), after)
        return Step(state.turn, move), after

    def _check_captures(self, listed: list[str], after: State) -> None:
        taken = [name.removeprefix("K") for name in self._captures(after)]
        if missing := [name for name in listed if name not in taken] or ([] if taken else ["anything"]):
            raise IllegalMove(
                f"By these rules it does not capture {missing[0]}. Was the game played by other rules?"
            )

    def _captures(self, after: State) -> list[str]:
        names = self.game.field.grid.names
        taken = [names[square] for square in after.captured]
        if after.outcome and after.outcome.reason == KING_CAPTURED:
            taken.append(f"K{names[after.cells.index(KING)]}")
        return taken

    def write(self, state: State, actor: Actor, move: str) -> tuple[str, State]:
        after = self.game.play(state, actor, move)
        piece = "K" if after.cells[after.last[-1]] == KING else ""
        taken = "/".join(self._captures(after))
        return f"{piece}{move}x{taken}" if taken else f"{piece}{move}", after
