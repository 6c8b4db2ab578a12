import re
from collections import Counter
from functools import cache, cached_property
from itertools import chain, combinations
from typing import NamedTuple, TypedDict

from games.black_hole.notation import BY_NAME, PIECES, PLACES, FleetNotation, name_of, spot_of
from games.black_hole.orbits import (
    HOLE,
    OUTERMOST,
    PAD,
    RECOVERED,
    SHIPS,
    SKY,
    Flight,
    climb,
    drop,
    fly,
    may_climb,
    may_fly,
)
from games.core import dice, tokens
from games.core.game import CHANCE, Actor, IllegalMove
from games.core.hexagon import Cell
from games.core.notation import Arrangement
from games.core.outcome import Outcome
from games.core.rolling import RollingGame
from games.core.setups import ArrangedGame

TURNS_A_SEAT = 200
ORDER = re.compile(r"([1-3]):(?:-|([1-6](?:\+[1-6]){0,5})(\^?))")

Fleets = tuple[tuple[int, ...], ...]  # each ship's place, by seat


class Order(NamedTuple):
    ship: int
    dice: tuple[int, ...] = ()  # ascending
    climbs: bool = False

    def __str__(self) -> str:
        return f"{self.ship + 1}:{'+'.join(map(str, self.dice)) or '-'}{'^' * self.climbs}"


class State(NamedTuple):
    fleets: Fleets = ((PAD,) * 3,) * 2
    turns: int = 0
    dice: tuple[int, ...] = ()  # those not used yet are above 0
    ordered: frozenset[int] = frozenset()
    last: tuple[int, int, tuple[Cell, ...]] | None = None  # a seat, its ship, and the cells that it entered
    outcome: Outcome | None = None

    @property
    def turn(self) -> int:
        return self.turns % 2

    @property
    def waiting(self) -> list[int]:
        """The mover's ships that have yet to get their order."""
        return [n for n in SHIPS if self.fleets[self.turn][n] != RECOVERED and n not in self.ordered]


class View(TypedDict):
    fleets: list[list[str]]
    turns: int
    dice: list[int]
    waiting: list[int]
    last: tuple[int, int, list[str]] | None


@cache
def read(move: str) -> Order:
    if not (written := ORDER.fullmatch(move)):
        raise IllegalMove(
            "An order is a ship and its dice, like 2:3+4. Add ^ to climb, or write 2:- for no dice."
        )
    ship, faces, climbs = written.groups()
    return Order(int(ship) - 1, tuple(sorted(map(int, faces.split("+")))) if faces else (), bool(climbs))


def carry_out(fleets: Fleets, seat: int, order: Order) -> tuple[Flight, Fleets]:
    """The flight, and the fleets once it has bumped all in its way."""
    flight = fly(seat, order.ship, fleets[seat][order.ship], sum(order.dice), order.climbs)

    def place_after(owner: int, ship: int, place: int) -> int:
        if (owner, ship) == (seat, order.ship):
            return flight.end
        if place == HOLE or place not in flight.entered:
            return place
        return climb(place) if owner == seat else drop(place)

    return flight, tuple(
        tuple(place_after(owner, ship, place) for ship, place in enumerate(fleet))
        for owner, fleet in enumerate(fleets)
    )


def decided(fleets: Fleets, mover: int) -> Outcome | None:
    for seat in mover, 1 - mover:
        if set(fleets[seat]) == {RECOVERED}:
            return Outcome.win(seat, "all ships recovered")
        if set(fleets[1 - seat]) == {HOLE}:
            return Outcome.win(seat, "a whole fleet in the hole")
    return None


class BlackHole(RollingGame[State], ArrangedGame[State]):
    slug = "black-hole"
    name = "Black Hole"
    summary = "Share your dice among three ships, and fly them round a hole that drags the slow ones in."
    sides = tokens.SIDES[:2]

    def usual_start(self) -> State:
        return State()

    def dice_to_roll(self, state: State) -> int:
        return 2 * len(state.waiting)

    def moves(self, state: State, seat: int) -> list[str]:
        free = sorted(face for face in state.dice if face > 0)
        shares = dict.fromkeys(share for size in range(len(free) + 1) for share in combinations(free, size))
        return [
            str(Order(ship, share, climbs))
            for ship in state.waiting
            for share in shares
            for climbs in (False, True)
            if (may_climb if climbs else may_fly)(state.fleets[seat][ship], sum(share))
        ]

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return move if actor == CHANCE else str(read(move))

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if actor == CHANCE:
            return super().describe(state, actor, move)
        order = read(move)
        return f"Ship {order.ship + 1}: {sum(order.dice) or 'no dice'}" + ", climbs" * order.climbs

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE:
            return state._replace(dice=dice.read(move, self.dice_to_roll(state)))
        seat, order = state.turn, read(move)
        self._check(state, order)
        flight, fleets = carry_out(state.fleets, seat, order)
        faces = list(state.dice)
        for face in order.dice:
            faces[faces.index(face)] = -face
        last = (seat, order.ship, flight.entered)
        state = State(
            fleets, state.turns, tuple(faces), state.ordered | {order.ship}, last, decided(fleets, seat)
        )
        return state if state.outcome or state.waiting else self._next_turn(state)

    def _check(self, state: State, order: Order) -> None:
        place, total = state.fleets[state.turn][order.ship], sum(order.dice)
        if order.ship not in state.waiting:
            done = "is recovered" if place == RECOVERED else "has had its order"
            raise IllegalMove(f"Ship {order.ship + 1} {done}.")
        if Counter(order.dice) - Counter(state.dice):
            raise IllegalMove("You do not have those dice left.")
        if not may_fly(place, total):
            raise IllegalMove(f"A launch takes a total of {OUTERMOST} or more.")
        if order.climbs and not may_climb(place, total):
            raise IllegalMove(
                f"To climb, a ship must be below orbit {OUTERMOST}, with a total above its orbit."
            )

    def _next_turn(self, state: State) -> State:
        turns = state.turns + 1
        if turns == 2 * TURNS_A_SEAT:
            return state._replace(outcome=Outcome.draw(f"{TURNS_A_SEAT} turns each"))
        fleets = tuple(
            tuple(PAD if place == HOLE and seat == turns % 2 else place for place in fleet)
            for seat, fleet in enumerate(state.fleets)
        )
        return State(fleets, turns, last=state.last)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    @cached_property
    def notation(self) -> FleetNotation:
        return FleetNotation()

    def arrangement(self, state: State) -> Arrangement:
        ships = [
            (spot_of(piece, PLACES[place]), piece)
            for piece, place in zip(chain(*PIECES), chain(*state.fleets), strict=True)
        ]
        free = [str(face) for face in sorted(state.dice) if face > 0]
        rolled = ",".join(free + [PIECES[state.turn][ship] for ship in state.waiting])
        return Arrangement(
            ships, {"turn": self.side_of(state.turn)}, rolled if state.dice and not state.outcome else ""
        )

    def arranged(self, arrangement: Arrangement) -> State:
        if sorted(piece for _, piece in arrangement.pieces) != sorted(chain(*PIECES)):
            raise ValueError("each of the six ships needs one place: a cell, its pad, or recovered")
        places = {piece: BY_NAME[name_of(spot)] for spot, piece in arrangement.pieces}
        fleets, turn = (
            tuple(tuple(places[piece] for piece in fleet) for fleet in PIECES),
            self.mover_of(arrangement),
        )
        outcome = decided(fleets, turn)
        if HOLE in fleets[turn] and not outcome:
            raise ValueError("the side to move has a ship in the hole, which would be back on its pad")
        return State(fleets, turn, outcome=outcome)

    def view(self, state: State, seat: int | None) -> View:
        last = state.last
        return View(
            fleets=[[PLACES[place] for place in fleet] for fleet in state.fleets],
            turns=state.turns,
            dice=list(state.dice),
            waiting=[] if state.outcome else state.waiting,
            last=(last[0], last[1], [SKY.names[cell] for cell in last[2]]) if last else None,
        )
