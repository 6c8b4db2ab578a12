from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import tokens
from games.core.game import PASS, Actor, IllegalMove
from games.core.grid import Square
from games.core.notation import Arrangement, Listed, side_to_move
from games.core.options import Number, players
from games.core.outcome import Outcome
from games.core.setups import SETUP, ArrangedGame, check_apart
from games.labyrinth import maze
from games.labyrinth.maze import GRID, SIZE, WALLS, Gaps, squares_where

STARTS = {2: ("e1", "e9"), 4: ("e1", "a5", "e9", "i5")}
GOALS = {
    "e1": squares_where(rank=SIZE - 1),
    "a5": squares_where(file=SIZE - 1),
    "e9": squares_where(rank=0),
    "i5": squares_where(file=0),
}
ALL_WALLS, MOST_TURNS = 20, 200
WAYS = "hv"
CROSSING = {wall: wall[:-1] + "hv"[wall[-1] == "h"] for wall in WALLS}


class State(NamedTuple):
    pawns: tuple[Square, ...]
    stocks: tuple[int, ...]  # walls left
    walls: tuple[str, ...] = ()
    walled: Gaps = Gaps()
    turns: int = 0
    last: tuple[str, ...] = ()  # a wall, or a pawn's two squares
    outcome: Outcome | None = None


class View(TypedDict):
    pawns: list[str]
    stocks: list[int]
    walls: list[str]
    last: list[str]


class Labyrinth(ArrangedGame[State]):
    slug = "labyrinth"
    name = "Labyrinth"
    summary = "Race your pawn across, and put walls in the others' way. For two or four."
    sides = tokens.SIDES[:4]
    declared_options = (players(tuple(STARTS)), SETUP)
    has_forced_pass = True

    @cached_property
    def goals(self) -> list[int]:
        return [GOALS[start] for start in STARTS[self.seats]]

    def usual_start(self) -> State:
        pawns = tuple(GRID.by_name[start] for start in STARTS[self.seats])
        return State(pawns, (ALL_WALLS // self.seats,) * self.seats)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turns % self.seats,)

    def distances(self, state: State) -> list[int]:
        return [maze.distance(state.walled, *way) or 0 for way in zip(state.pawns, self.goals, strict=True)]

    def routes(self, state: State) -> list[Gaps]:
        return [maze.route(state.walled, *way) for way in zip(state.pawns, self.goals, strict=True)]

    def pawn_moves(self, state: State, seat: int) -> list[str]:
        return [
            GRID.names[square] for square in maze.pawn_targets(state.walled, state.pawns[seat], state.pawns)
        ]

    def objection(self, state: State, wall: str, seats: Iterable[int]) -> str | None:
        """Why a wall cannot stand there, minding the ways of these seats."""
        if state.walled.meets(WALLS[wall]):
            return "That wall would overlap another."
        if CROSSING[wall] in state.walls:
            return "That wall would cross another."
        for seat in seats:
            if maze.distance(state.walled.plus(WALLS[wall]), state.pawns[seat], self.goals[seat]) is None:
                return f"That wall would shut {self.sides[seat]} in."
        return None

    def wall_moves(self, state: State, seat: int, walls: Iterable[str] = WALLS) -> list[str]:
        if not state.stocks[seat]:
            return []
        # Only a wall across a pawn's present route can shut it in.
        routes = list(enumerate(self.routes(state)))
        return [
            w for w in walls if not self.objection(state, w, (s for s, way in routes if way.meets(WALLS[w])))
        ]

    def moves(self, state: State, seat: int) -> list[str]:
        return self.pawn_moves(state, seat) + self.wall_moves(state, seat) or [PASS]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        seat = state.turns % self.seats
        if move in WALLS:
            state = self.build(state, seat, move)
        elif move in GRID.by_name:
            state = self.walk(state, seat, move)
        elif move == PASS:
            self.check_pass(state, seat)
        else:
            raise IllegalMove("Write a square, like e2, or a wall, like e3h or e3v.")
        state = state._replace(turns=state.turns + 1)
        if self.goals[seat] >> state.pawns[seat] & 1:
            return self.won(state)
        if state.turns >= MOST_TURNS * self.seats:
            return state._replace(outcome=Outcome.draw(f"{MOST_TURNS} turns each", self.seats))
        return state

    def won(self, state: State) -> State:
        return state._replace(outcome=Outcome.ranked([-d for d in self.distances(state)], "first across"))

    def build(self, state: State, seat: int, wall: str) -> State:
        if not state.stocks[seat]:
            raise IllegalMove("You have no walls left.")
        if objection := self.objection(state, wall, range(self.seats)):
            raise IllegalMove(objection)
        stocks = tuple(stock - (other == seat) for other, stock in enumerate(state.stocks))
        walled = state.walled.plus(WALLS[wall])
        return state._replace(stocks=stocks, walls=(*state.walls, wall), walled=walled, last=(wall,))

    def walk(self, state: State, seat: int, name: str) -> State:
        origin, target = state.pawns[seat], GRID.by_name[name]
        if name not in self.pawn_moves(state, seat):
            if target in state.pawns:
                raise IllegalMove(f"There is a pawn on {name}.")
            if target in GRID.neighbours(origin):
                raise IllegalMove("There is a wall in the way.")
            raise IllegalMove("A pawn steps to a square beside it, or jumps a pawn that stands there.")
        pawns = tuple(target if other == seat else pawn for other, pawn in enumerate(state.pawns))
        return state._replace(pawns=pawns, last=(GRID.names[origin], name))

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    @cached_property
    def notation(self) -> Listed:
        sides, most = self.sides[: self.seats], ALL_WALLS // self.seats
        stocks = [Number(side.lower(), f"{side}'s walls in hand", range(most + 1), most) for side in sides]
        places = dict.fromkeys(tokens.LETTERS[: self.seats], GRID.names) | {
            way: tuple(wall for wall in WALLS if wall.endswith(way)) for way in WAYS
        }
        return Listed(places, side_to_move(sides), stocks)

    def arrangement(self, state: State) -> Arrangement:
        pawns = [(GRID.names[pawn], tokens.LETTERS[seat]) for seat, pawn in enumerate(state.pawns)]
        stocks = {self.side_of(seat): stock for seat, stock in enumerate(state.stocks)}
        walls = [(wall, wall[-1]) for wall in state.walls]
        return Arrangement(pawns + walls, {"turn": self.side_of(state.turns % self.seats), **stocks})

    def arranged(self, arrangement: Arrangement) -> State:
        check_apart(arrangement)
        pawns = [arrangement.places(letter) for letter in tokens.LETTERS[: self.seats]]
        if any(len(own) != 1 for own in pawns):
            raise ValueError("each side needs one pawn")
        stocks = tuple(arrangement.details[self.side_of(seat)] for seat in range(self.seats))
        state = State(tuple(GRID.by_name[name] for [name] in pawns), stocks, turns=self.mover_of(arrangement))
        for wall in (place for place, piece in arrangement.pieces if piece in WAYS):
            if objection := self.objection(state, wall, range(self.seats)):
                raise ValueError(objection.replace("That wall", f"the wall {wall}").rstrip("."))
            state = state._replace(walls=(*state.walls, wall), walled=state.walled.plus(WALLS[wall]))
        if (count := len(state.walls) + sum(stocks)) > ALL_WALLS:
            raise ValueError(
                f"there are {count} walls on the board and in hand, and the game has {ALL_WALLS}"
            )
        if (across := self.distances(state).count(0)) > 1:
            raise ValueError("more than one pawn is across already")
        return self.won(state) if across else state

    def view(self, state: State, seat: int | None) -> View:
        pawns = [GRID.names[pawn] for pawn in state.pawns]
        return {
            "pawns": pawns,
            "stocks": list(state.stocks),
            "walls": list(state.walls),
            "last": list(state.last),
        }
