import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import dice, tokens
from games.core.game import CHANCE, PASS, Actor, IllegalMove
from games.core.hexagon import CORNERS, Cell
from games.core.notation import Arrangement, Listed, side_to_move
from games.core.options import Switch, players
from games.core.outcome import Outcome
from games.core.rolling import RollingGame
from games.core.setups import SETUP, ArrangedGame, check_apart
from games.drunkards_walk.garden import GARDEN, Flower, home, targets

NAMES = GARDEN.names
PAWNS = 6
WALK = re.compile(r"([0-9.]+)-([0-9.]+)(?:>([0-9.]+))?")


class Walk(NamedTuple):
    start: Cell
    end: Cell
    petal: Cell | None = None  # where the victim goes, if its heart is occupied

    def __str__(self) -> str:
        return f"{NAMES[self.start]}-{NAMES[self.end]}" + (f">{NAMES[self.petal]}" if self.petal else "")


class State(NamedTuple):
    pawns: tuple[tuple[Cell, ...], ...]  # by seat, those still on the board
    turn: int = 0
    turns: int = 0
    dice: tuple[int, ...] = ()
    last: tuple[Cell, ...] = ()
    passed: tuple[
        tuple[int, tuple[int, ...]], ...
    ] = ()  # each seat whose last roll was no use, with that roll


class View(TypedDict):
    pawns: list[list[str]]
    turn: int
    turns: int
    dice: list[int]
    last: list[str]
    passed: list[tuple[int, tuple[int, ...]]]


def read(move: str) -> Walk:
    written = WALK.fullmatch(move)
    names = [name for name in written.groups() if name] if written else []
    if not names or not all(name in GARDEN.by_name for name in names):
        raise IllegalMove("A move is two cells, like 4.0-2.0.")
    return Walk(*(GARDEN.by_name[name] for name in names))


class DrunkardsWalk(RollingGame[State], ArrangedGame[State]):
    slug = "drunkards-walk"
    name = "Drunkard's Walk"
    summary = "One die says which way, the other how far. Stagger all six pawns home."
    sides = tokens.SIDES[:6]
    declared_options = (players(range(2, 7)), Switch("hard", "Only the centre is home"), SETUP)
    has_forced_pass = True

    @cached_property
    def flowers(self) -> list[Flower]:
        return [Flower.at(corner) for corner in CORNERS[self.seats]]

    @cached_property
    def hard(self) -> bool:
        return bool(self.options["hard"])

    @cached_property
    def home(self) -> frozenset[Cell]:
        return home(self.hard)

    def usual_start(self) -> State:
        return State(tuple(flower.petals for flower in self.flowers))

    def _targets(self, state: State, start: Cell) -> tuple[Cell, ...]:
        return targets(start, state.dice, self.flowers[state.turn].nudges(start), self.hard)

    def _walks_from(self, state: State, start: Cell) -> Iterator[Walk]:
        owners = {cell: seat for seat, pawns in enumerate(state.pawns) for cell in pawns if cell != start}
        hearts = [flower.heart for seat, flower in enumerate(self.flowers) if seat != state.turn]
        for end in self._targets(state, start):
            victim = owners.get(end)
            if victim == state.turn or end in hearts:
                continue
            if victim is None or self.flowers[victim].heart not in owners:
                yield Walk(start, end)
            else:
                yield from (
                    Walk(start, end, petal) for petal in self.flowers[victim].petals if petal not in owners
                )

    def walks(self, state: State) -> list[Walk]:
        pawns, heart = state.pawns[state.turn], self.flowers[state.turn].heart
        forced = list(self._walks_from(state, heart)) if heart in pawns else []
        return forced or [walk for start in pawns for walk in self._walks_from(state, start)]

    def moves(self, state: State, seat: int) -> list[str]:
        return [str(walk) for walk in self.walks(state)] or [PASS]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE:
            return state._replace(dice=dice.read(move, 2))
        seat, pawns, last = state.turn, state.pawns, state.last
        passed = tuple(entry for entry in state.passed if entry[0] != seat)
        if move == PASS:
            self.check_pass(state, seat)
            passed += ((seat, state.dice),)
        elif (walk := read(move)) in self.walks(state):
            pawns, last = (
                tuple(self._after(walk, owner, cells) for owner, cells in enumerate(pawns)),
                walk[:2],
            )
        else:
            raise IllegalMove(self._why_not(state, walk))
        return State(pawns, (seat + 1) % self.seats, state.turns + 1, (), last, passed)

    def _after(self, walk: Walk, owner: int, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        goes_to = {walk.start: walk.end, walk.end: walk.petal or self.flowers[owner].heart}
        return tuple(sorted({goes_to.get(cell, cell) for cell in cells} - self.home))

    def _why_not(self, state: State, walk: Walk) -> str:
        own, (first, second) = state.pawns[state.turn], state.dice
        if walk.start not in own:
            return f"You have no pawn on {NAMES[walk.start]}."
        if walk.end not in self._targets(state, walk.start):
            if walk.end in self.home:
                return "A pawn gets home only along an orange arm, with dice that take it there."
            return f"A {first} and a {second} do not take that pawn there."
        if walk.end in own:
            return "You cannot land on your own pawn."
        ways = [way for way in self._walks_from(state, walk.start) if way.end == walk.end]
        if walk in ways:
            return "The pawn on your heart can move, so it must."
        if not ways:
            on_heart = any(walk.end == flower.heart for flower in self.flowers)
            return (
                "You cannot land on another's heart."
                if on_heart
                else "That pawn's flower has no room for it."
            )
        return (
            f"Name an empty petal for that pawn, as in {ways[0]}." if ways[0].petal else "No petal is needed."
        )

    def scores(self, state: State) -> list[int]:
        return [PAWNS - len(pawns) for pawns in state.pawns]

    def outcome(self, state: State) -> Outcome | None:
        if all(state.pawns):
            return None
        return Outcome.ranked(self.scores(state), "all six home", self.scores(state))

    @cached_property
    def notation(self) -> Listed:
        return Listed(
            dict.fromkeys(tokens.LETTERS[: self.seats], NAMES), side_to_move(self.sides[: self.seats])
        )

    def arrangement(self, state: State) -> Arrangement:
        pawns = [(NAMES[cell], tokens.LETTERS[seat]) for seat, own in enumerate(state.pawns) for cell in own]
        return Arrangement(pawns, {"turn": self.side_of(state.turn)}, ",".join(map(str, sorted(state.dice))))

    def arranged(self, arrangement: Arrangement) -> State:
        check_apart(arrangement)
        pawns = tuple(
            tuple(sorted(GARDEN.by_name[name] for name in arrangement.places(letter)))
            for letter in tokens.LETTERS[: self.seats]
        )
        for side, own, flower in zip(self.sides, pawns, self.flowers, strict=False):
            if len(own) > PAWNS:
                raise ValueError(f"{side} has more than six pawns")
            if not self.home.isdisjoint(own):
                raise ValueError(f"{side} has a pawn on home, where it would leave the board")
            if any(other.heart in own for other in self.flowers if other != flower):
                raise ValueError(f"{side} has a pawn on another's heart")
        if pawns.count(()) > 1:
            raise ValueError("more than one side has no pawn left")
        return State(pawns, self.mover_of(arrangement))

    def view(self, state: State, seat: int | None) -> View:
        return View(
            pawns=[[NAMES[cell] for cell in pawns] for pawns in state.pawns],
            turn=state.turn,
            turns=state.turns,
            dice=list(state.dice),
            last=[NAMES[cell] for cell in state.last],
            passed=list(state.passed),
        )
