from functools import cached_property
from typing import NamedTuple, TypedDict

from games.chinese_checkers.star import AROUND, BY_NAME, NAMES, RAYS, ROWS, STEPS_TO_TIP, Hole, opposite
from games.core import tokens
from games.core.game import PASS, Actor, IllegalMove
from games.core.grid import put
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.options import players
from games.core.outcome import Outcome
from games.core.setups import SETUP, ArrangedGame

EMPTY = "."
HOMES = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
MOST_TURNS = 300
AS_LETTERS = str.maketrans("012345", tokens.LETTERS[:6])
AS_DIGITS = str.maketrans(tokens.LETTERS[:6], "012345")


class State(NamedTuple):
    cells: str  # for each hole, a seat's digit
    turns: int = 0
    last: tuple[Hole, ...] = ()  # every hole that the marble touched
    outcome: Outcome | None = None


class View(TypedDict):
    marbles: dict[str, int]
    last: list[str]


def marbles(cells: str, seat: int) -> list[Hole]:
    digit = str(seat)
    return [hole for hole, cell in enumerate(cells) if cell == digit]


def ways_from(cells: str, origin: Hole) -> dict[Hole, tuple[Hole, ...]]:
    """Each hole that the marble can end on, with the shortest way there."""
    chains: dict[Hole, tuple[Hole, ...]] = {origin: (origin,)}
    queue = [origin]
    for hole in queue:
        for over, behind in AROUND[hole]:
            if behind is not None and cells[over] != EMPTY == cells[behind] and behind not in chains:
                chains[behind] = (*chains[hole], behind)
                queue.append(behind)
    del chains[origin]
    return chains | {near: (origin, near) for near, _ in AROUND[origin] if cells[near] == EMPTY}


class ChineseCheckers(ArrangedGame[State]):
    slug = "chinese-checkers"
    name = "Chinese Checkers"
    summary = "Hop your ten marbles across the star. For two, three, four or six."
    sides = tokens.SIDES[:6]
    declared_options = (players(tuple(HOMES)), SETUP)
    has_forced_pass = True

    @property
    def homes(self) -> tuple[int, ...]:
        return HOMES[self.seats]

    def usual_start(self) -> State:
        seats = {hole: str(seat) for seat, ray in enumerate(self.homes) for hole in RAYS[ray]}
        return State("".join(seats.get(hole, EMPTY) for hole in range(len(NAMES))))

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turns % self.seats,)

    def moves(self, state: State, seat: int) -> list[str]:
        cells = state.cells
        return [f"{NAMES[a]}-{NAMES[b]}" for a in marbles(cells, seat) for b in ways_from(cells, a)] or [PASS]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        seat, cells = state.turns % self.seats, state.cells
        way = self.read(state, seat, move)
        if way:
            cells = put(put(cells, way[0], EMPTY), way[-1], str(seat))
        return State(cells, state.turns + 1, way, self.judge(cells, seat, state.turns + 1))

    def read(self, state: State, seat: int, move: str) -> tuple[Hole, ...]:
        if move == PASS:
            self.check_pass(state, seat)
            return ()
        start, _, end = move.partition("-")
        if start not in BY_NAME or end not in BY_NAME:
            raise IllegalMove("Write the marble's first and last holes, like d1-e5.")
        if state.cells[BY_NAME[start]] != str(seat):
            raise IllegalMove(f"You have no marble on {start}.")
        if state.cells[BY_NAME[end]] != EMPTY:
            raise IllegalMove("A marble must end in an empty hole.")
        if not (way := ways_from(state.cells, BY_NAME[start]).get(BY_NAME[end])):
            raise IllegalMove("No step or chain of jumps leads there.")
        return way

    def distance(self, cells: str, seat: int) -> int:
        return sum(STEPS_TO_TIP[opposite(self.homes[seat])][hole] for hole in marbles(cells, seat))

    def has_arrived(self, cells: str, seat: int) -> bool:
        home = self.homes[seat]
        filled = all(cells[hole] != EMPTY for hole in RAYS[opposite(home)])
        return filled and all(cells[hole] != str(seat) for hole in RAYS[home])

    def judge(self, cells: str, mover: int, turns: int) -> Outcome | None:
        in_turn = ((mover + later) % self.seats for later in range(self.seats))
        winner = next((seat for seat in in_turn if self.has_arrived(cells, seat)), None)
        if winner is None and turns < MOST_TURNS * self.seats:
            return None
        merits = [(seat == winner, -self.distance(cells, seat)) for seat in range(self.seats)]
        return Outcome.ranked(
            merits, f"nearest after {MOST_TURNS} turns" if winner is None else "goal filled"
        )

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    @cached_property
    def notation(self) -> InRows:
        return InRows(ROWS[::-1], tokens.LETTERS[: self.seats], side_to_move(self.sides[: self.seats]))

    def arrangement(self, state: State) -> Arrangement:
        turn = self.side_of(state.turns % self.seats)
        return Arrangement.of_cells(NAMES, state.cells.translate(AS_LETTERS), turn=turn)

    def arranged(self, arrangement: Arrangement) -> State:
        cells, turn = arrangement.cells(NAMES).translate(AS_DIGITS), self.mover_of(arrangement)
        for seat, home in enumerate(self.homes):
            if (count := len(marbles(cells, seat))) != len(RAYS[home]):
                raise ValueError(f"{self.sides[seat]} needs ten marbles, and has {count}")
        return State(cells, turn, outcome=self.judge(cells, turn - 1, turn))

    def view(self, state: State, seat: int | None) -> View:
        placed = {name: int(cell) for name, cell in zip(NAMES, state.cells, strict=True) if cell != EMPTY}
        return {"marbles": placed, "last": [NAMES[hole] for hole in state.last]}
