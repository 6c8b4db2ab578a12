import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import dice, tokens
from games.core.game import CHANCE, PASS, Actor, IllegalMove
from games.core.hexagon import CORNERS, Cell, cell_at
from games.core.notation import Arrangement, Listed, side_to_move
from games.core.options import Switch, Text, players
from games.core.outcome import Outcome
from games.core.rolling import RollingGame
from games.core.setups import SETUP, ArrangedGame, check_apart
from games.vortex.spiral import BOARD, RETURNS, RIM, VORTEX, reach

NAMES = BOARD.names
FULL_ARMY = 5
QUIET_TURNS = 200
FIRST_ROUND = Switch("first-round", "It is the first round, in which no leader can be taken")
OUT = Text("out", "Out already", "In the order in which they fell, such as: green, red", max_length=60)
TRIP = re.compile(r"([0-9.]+)-([0-9.]+)/([1-9][0-9]?)(?:>([0-9.]+),([0-9.]+))?")


class Trip(NamedTuple):
    start: Cell
    cost: int
    landings: tuple[Cell, ...]  # through the vortex, the traveller's cell and then the returning pawn's

    def __str__(self) -> str:
        if len(self.landings) == 1:
            return f"{NAMES[self.start]}-{NAMES[self.landings[0]]}/{self.cost}"
        return f"{NAMES[self.start]}-0.0/{self.cost}>{NAMES[self.landings[0]]},{NAMES[self.landings[1]]}"


class State(NamedTuple):
    armies: tuple[tuple[Cell, ...], ...]  # by seat, the leader first; empty once it has fallen
    turn: int = 0
    turns: int = 0
    dice: tuple[int, ...] = ()
    left: int = 0  # points to spend
    moved: tuple[Cell, ...] = ()  # where the pieces stand that have made their trip
    quiet: int = 0  # turns without a capture, this one included
    fallen: tuple[int, ...] = ()
    last: Trip | None = None


class View(TypedDict):
    armies: list[list[str]]
    turn: int
    turns: int
    dice: list[int]
    left: int
    moved: list[str]
    last: list[str]


def read(move: str) -> Trip:
    written = TRIP.fullmatch(move)
    names = [name for name in written.group(1, 2, 4, 5) if name] if written else []
    if not written or not all(name in BOARD.by_name for name in names):
        raise IllegalMove("A trip is two cells and its cost, like 5.0-4.1/4.")
    start, end, *returns = (BOARD.by_name[name] for name in names)
    if (end == VORTEX) != bool(returns):
        raise IllegalMove(
            "A trip into the vortex, and no other, names two cells to come back on: 1.2-0.0/1>5.10,5.11."
        )
    return Trip(start, int(written[3]), tuple(returns) or (end,))


def travel(state: State, trip: Trip) -> State:
    armies, fallen, quiet = list(state.armies), state.fallen, state.quiet
    for cell in trip.landings:
        for seat, army in enumerate(armies):
            if seat != state.turn and cell in army:
                armies[seat] = () if cell == army[0] else tuple(piece for piece in army if piece != cell)
                fallen, quiet = fallen + (seat,) * (cell == army[0]), 0
    own = (trip.landings[0] if piece == trip.start else piece for piece in armies[state.turn])
    armies[state.turn] = (*own, *trip.landings[1:])
    left, moved = state.left - trip.cost, state.moved + trip.landings
    return State(tuple(armies), state.turn, state.turns, state.dice, left, moved, quiet, fallen, trip)


class Vortex(RollingGame[State], ArrangedGame[State]):
    slug = "vortex"
    name = "Vortex"
    summary = "Spend every point of your roll on a spiral of costs, and hunt down the other leaders."
    sides = tokens.SIDES[:6]
    declared_options = (players(range(2, 7)), SETUP)
    has_forced_pass = True

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        for cell in BOARD.cells[1:]:
            reach(cell)  # once in a process, so that no move waits for it

    def usual_start(self) -> State:
        places = (0, -2, -1, 1, 2)
        return State(tuple(tuple(cell_at(RIM, RIM * c + n) for n in places) for c in CORNERS[self.seats]))

    def _barred(self, state: State) -> set[Cell]:
        sheltered = [army[0] for army in state.armies] if state.turns < self.seats else []
        return {*state.armies[state.turn], *sheltered}

    def _trips(self, state: State, cost: int) -> Iterator[Trip]:
        """Those of one cost, whether or not the turn could go on after them."""
        army, barred = state.armies[state.turn], self._barred(state)
        for start in army:
            if start not in state.moved:
                ends, dives = reach(start)
                yield from (Trip(start, cost, (end,)) for end in ends[cost] if end not in barred)
                for colour in dives[cost] if len(army) < FULL_ARMY else ():
                    pairs = (pair for pair in RETURNS[colour] if barred.intersection(pair) <= {start})
                    yield from (Trip(start, cost, pair) for pair in pairs)

    def _may_stop_at(self, state: State) -> bool:
        """Whether the game is won, or all is spent, or a further legal trip is left."""
        return not state.left or len(state.fallen) == self.seats - 1 or any(self.legal_trips(state))

    def legal_trips(self, state: State) -> Iterator[Trip]:
        yield from self._trips(state, state.left)
        unmoved = len(state.armies[state.turn]) - len(state.moved)
        leaders = {army[0] for army in state.armies if army}
        for cost in range(state.left - 1, 0, -1):
            # Most trips are cleared by one that spends the rest and is not in their way.
            closers = [trip for trip in self._trips(state, state.left - cost) if len(trip.landings) == 1]
            closers = list({trip.start: trip for trip in closers}.values())
            for trip in self._trips(state, cost):
                if unmoved == 1 and leaders.isdisjoint(trip.landings):
                    continue
                cleared = any(c.start != trip.start and c.landings[0] not in trip.landings for c in closers)
                if cleared or self._may_stop_at(travel(state, trip)):
                    yield trip

    def moves(self, state: State, seat: int) -> list[str]:
        return [str(trip) for trip in self.legal_trips(state)] or [PASS]

    def must_pass(self, state: State, seat: int) -> bool:
        return not any(self.legal_trips(state))

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE:
            faces = dice.read(move, 2)
            return state._replace(dice=faces, left=sum(faces), quiet=state.quiet + 1)
        if move == PASS:
            self.check_pass(state, state.turn)
            return self._next_turn(state)
        self._check(state, trip := read(move))
        if not self._may_stop_at(after := travel(state, trip)):
            raise IllegalMove(f"That would leave you {after.left} of your roll, and no way to spend it.")
        return after if after.left or self.outcome(after) else self._next_turn(after)

    def _check(self, state: State, trip: Trip) -> None:
        army = state.armies[state.turn]
        if trip.start not in army:
            raise IllegalMove(f"You have no piece on {NAMES[trip.start]}.")
        if trip.start in state.moved:
            raise IllegalMove("That piece has made its trip for this turn.")
        if trip.cost > state.left:
            raise IllegalMove(f"You have only {state.left} left to spend.")
        ends, dives = reach(trip.start)
        if len(trip.landings) == 1:
            if trip.landings[0] not in ends[trip.cost]:
                raise IllegalMove(f"No way to {NAMES[trip.landings[0]]} costs exactly {trip.cost}.")
        elif len(army) == FULL_ARMY:
            raise IllegalMove("You may enter the vortex only when you have lost a pawn.")
        elif not dives[trip.cost]:
            raise IllegalMove(f"No way into the vortex costs exactly {trip.cost}.")
        elif not any(trip.landings in RETURNS[colour] for colour in dives[trip.cost]):
            raise IllegalMove(
                "Come back on two neighbours in the outer ring, of the colour that you dived from."
            )
        for cell in self._barred(state).intersection(trip.landings) - {trip.start}:
            sheltered = "No leader may be taken until everyone has had a turn."
            raise IllegalMove("You cannot land on your own piece." if cell in army else sheltered)

    def _next_turn(self, state: State) -> State:
        order = (seat % self.seats for seat in range(state.turn + 1, state.turn + self.seats))
        turn = next(seat for seat in order if state.armies[seat])
        return state._replace(turn=turn, turns=state.turns + 1, dice=(), left=0, moved=())

    def outcome(self, state: State) -> Outcome | None:
        won = len(state.fallen) == self.seats - 1
        if not won and (state.dice or state.quiet < QUIET_TURNS):
            return None
        lasted = [
            (len(army), 0 if army else state.fallen.index(seat)) for seat, army in enumerate(state.armies)
        ]
        return Outcome.ranked(
            lasted, "last leader standing" if won else f"{QUIET_TURNS} turns without a capture"
        )

    @cached_property
    def notation(self) -> Listed:
        letters = tokens.LETTERS[: self.seats]
        places = {piece: NAMES[1:] for letter in letters for piece in (letter.upper(), letter)}
        details = (FIRST_ROUND, OUT) if self.seats > 2 else (FIRST_ROUND,)
        return Listed(places, side_to_move(self.sides[: self.seats]), details)

    def arrangement(self, state: State) -> Arrangement:
        pieces = [
            (NAMES[cell], letter.upper() if cell == army[0] else letter)
            for letter, army in zip(tokens.LETTERS, state.armies, strict=False)
            for cell in army
        ]
        details = {
            "turn": self.side_of(state.turn),
            FIRST_ROUND.name: state.turns < self.seats,
            OUT.name: ",".join(map(self.side_of, state.fallen)),
        }
        rolled = [str(state.left), *(NAMES[cell] for cell in sorted(state.moved))]
        return Arrangement(
            pieces, details, ",".join(rolled) if state.dice and not self.outcome(state) else ""
        )

    def arranged(self, arrangement: Arrangement) -> State:
        check_apart(arrangement)
        armies, turn = (
            tuple(self._army(arrangement, seat) for seat in range(self.seats)),
            self.mover_of(arrangement),
        )
        if not armies[turn]:
            raise ValueError("the side to move needs a leader")
        out = {self.side_of(seat): seat for seat, army in enumerate(armies) if not army}
        order = written.lower().split(",") if (written := arrangement.details.get(OUT.name)) else list(out)
        if sorted(order) != sorted(out):
            raise ValueError("those who are out must be just the sides that have no pieces")
        if (is_first := arrangement.details[FIRST_ROUND.name]) and out:
            raise ValueError("nobody can be out in the first round")
        turns = turn if is_first else self.seats + turn
        return State(armies, turn, turns, fallen=tuple(out[side] for side in order))

    def _army(self, arrangement: Arrangement, seat: int) -> tuple[Cell, ...]:
        leaders, pawns = (
            arrangement.places(tokens.LETTERS[seat].upper()),
            arrangement.places(tokens.LETTERS[seat]),
        )
        if len(leaders) > 1 or len(pawns) >= FULL_ARMY:
            raise ValueError(f"{self.sides[seat]} may have one leader and four pawns at most")
        if pawns and not leaders:
            raise ValueError(f"{self.sides[seat]} has pawns, and no leader")
        return tuple(BOARD.by_name[name] for name in leaders + pawns)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            armies=[[NAMES[cell] for cell in army] for army in state.armies],
            turn=state.turn,
            turns=state.turns,
            dice=list(state.dice),
            left=state.left,
            moved=[NAMES[cell] for cell in state.moved],
            last=[NAMES[cell] for cell in (state.last.start, *state.last.landings[::-1])]
            if state.last
            else [],
        )
