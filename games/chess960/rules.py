from collections.abc import Mapping

import chess

from games.chess.packing import pack
from games.chess.rules import FEN, Chess, State
from games.core.game import CHANCE, Actor, Dice, IllegalMove
from games.core.options import Number, bad_option
from games.core.setups import SETUP

POSITIONS = range(960)
DRAWS = {f"position:{number}": number for number in POSITIONS}
UNDRAWN = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"
PAWNS_ONLY = pack(chess.Board(UNDRAWN))


class Chess960(Chess):
    slug = "chess960"
    name = "Fischer Random Chess"
    summary = "Chess from a shuffled back row, so that no opening can be learnt by heart."
    declared_options = (
        Number(
            "position",
            "Back row",
            POSITIONS,
            hint="0 to 959, or empty to draw one.",
            is_setup=True,
            only_if={SETUP.name: None},
        ),
        FEN,
        SETUP,
    )
    chess960 = draws_only_its_start = True

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        if "position" in self.options and "fen" in self.options:
            raise bad_option("position", "give either it or 'fen', not both")
        if "position" in self.options:
            self.opening.set_chess960_pos(self.options["position"])
        self.has_chance = "position" not in self.options and not self.is_set_up

    @property
    def is_set_up(self) -> bool:
        return super().is_set_up and UNDRAWN not in self.options.values()

    def set_opening(self, fen: str, option: str) -> None:
        if fen != UNDRAWN:
            super().set_opening(fen, option)

    def start(self) -> State:
        return super().start()._replace(position=PAWNS_ONLY) if self.has_chance else super().start()

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return (CHANCE,) if state.position == PAWNS_ONLY else super().to_move(state)

    def roll(self, state: State, rng: Dice) -> str:
        return f"position:{rng.randrange(len(POSITIONS))}"

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor != CHANCE:
            return super().advance(state, actor, move)
        if move not in DRAWS:
            raise IllegalMove("Chance draws position:0 to position:959.")
        return self.state_of(chess.Board.from_chess960_pos(DRAWS[move]))

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return move if actor == CHANCE else super().spell(state, actor, move)

    def describe(self, state: State, actor: Actor, move: str) -> str:
        return f"Position {DRAWS[move]}" if actor == CHANCE else super().describe(state, actor, move)
