import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypedDict

from games.core import claims, tokens
from games.core.claims import VALID, Claim
from games.core.game import CHANCE, PASS, REFEREE, Actor, Dice, Game, IllegalMove, shuffled
from games.core.grid import Square
from games.core.outcome import Outcome
from games.lexi_lane.board import EMPTY, GRID, Run, fault, lane, read
from games.words.bag import FULL_BAG, lacking, listed, together, without

RACK = 7
TRIES = 3
WORDLESS_TURNS = 6
SWAP, TILES = "swap:", "tiles:"


class State(NamedTuple):
    letters: str = EMPTY * len(GRID.squares)
    colours: str = EMPTY * len(GRID.squares)
    racks: tuple[str, ...] = ("", "")
    bag: str = FULL_BAG
    returning: str = ""  # goes into the bag after the refill
    refills: tuple[int, ...] = (0, 1)  # the seats that chance must serve first
    turn: int = 0
    pending: tuple[Claim, ...] = ()
    refused: int = 0  # in this turn
    wordless: int = 0  # turns in a row
    last: Run = ()
    replaced: tuple[tuple[Square, str], ...] = ()  # by the last word, with the letters that were there
    lane: Run = ()


class View(TypedDict):
    seat: int | None
    letters: list[str]
    colours: list[str]
    racks: list[str | int]  # only the size of one that is hidden
    bag: str | int
    turn: int
    pending: str | None
    refused: int
    last: list[str]
    replaced: dict[str, str]
    lane: list[str]


class LexiLane(Game[State]):
    slug = "lexi-lane"
    name = "Lexi Lane"
    summary = "Lay words in your colour, write over your rival's, and join two edges of the board."
    sides = tokens.SIDES[:2]
    has_chance = has_secrets = True

    def start(self) -> State:
        return State()

    def to_move(self, state: State) -> tuple[Actor, ...]:
        if self.outcome(state):
            return ()
        return (CHANCE if state.refills else REFEREE if state.pending else state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        rack = state.racks[seat] if len(state.bag) >= RACK else ""
        swaps = (
            SWAP + "".join(tiles) for size in range(1, len(rack) + 1) for tiles in combinations(rack, size)
        )
        return [PASS, *dict.fromkeys(swaps)]

    def _wanted(self, state: State) -> int:
        return min(RACK - len(state.racks[state.refills[0]]), len(state.bag))

    def roll(self, state: State, rng: Dice) -> str:
        bag = list(state.bag)
        return TILES + together(*(bag.pop(rng.randrange(len(bag))) for _ in range(self._wanted(state))))

    def pending(self, state: State) -> tuple[Claim, ...]:
        return state.pending

    def why_in_vain(self, state: State, verdict: str, unknown: Sequence[str]) -> str | None:
        why, left = super().why_in_vain(state, verdict, unknown), TRIES - state.refused - 1
        return (
            why and f"{why} {f'Tries left: {left}.' if left else 'That was the last try: the turn passes.'}"
        )

    def concerns(self, state: State, actor: Actor) -> int | None:
        return state.refills[0] if actor == CHANCE else super().concerns(state, actor)

    def spell(self, state: State, actor: Actor, move: str) -> str:
        if not isinstance(actor, int):
            return move
        plain = move.strip().lower()
        if plain.startswith(SWAP):
            return SWAP + together(claims.read_word(plain.removeprefix(SWAP), 0))
        return PASS if plain == PASS else str(read(move))

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE:
            return self._refill(state, move)
        if actor == REFEREE:
            claim, state = claims.oldest(state.pending, move), state._replace(pending=())
            if move == VALID:
                return self._lay(state, claim.move)
            return (
                state._replace(refused=state.refused + 1) if state.refused + 1 < TRIES else self._pass(state)
            )
        move = self.spell(state, actor, move)
        if move == PASS:
            return self._pass(state)
        return (
            self._swap(state, move.removeprefix(SWAP)) if move.startswith(SWAP) else self._claim(state, move)
        )

    def _refill(self, state: State, move: str) -> State:
        seat, tiles, wanted = state.refills[0], move.removeprefix(TILES), self._wanted(state)
        if not re.fullmatch(f"{TILES}[a-z]{{{wanted}}}", move) or lacking(state.bag, tiles):
            raise IllegalMove(f"Chance must draw {wanted} tiles from the bag, like tiles:aeinrst.")
        racks = tuple(
            together(rack, tiles) if owner == seat else rack for owner, rack in enumerate(state.racks)
        )
        bag = together(without(state.bag, tiles), state.returning)
        return state._replace(racks=racks, bag=bag, returning="", refills=state.refills[1:])

    def _spend(self, state: State, tiles: str) -> State:
        if missing := lacking(state.racks[state.turn], tiles):
            raise IllegalMove(f"Your rack lacks {listed(missing)}.")
        racks = tuple(
            without(rack, tiles) if seat == state.turn else rack for seat, rack in enumerate(state.racks)
        )
        return state._replace(racks=racks, refills=(state.turn,))

    def _pass(self, state: State) -> State:
        return state._replace(turn=1 - state.turn, refused=0, wordless=state.wordless + 1)

    def _swap(self, state: State, tiles: str) -> State:
        if len(state.bag) < RACK:
            raise IllegalMove(f"You may swap only while the bag holds {RACK} tiles.")
        if not tiles:
            raise IllegalMove("Name the tiles to swap, like swap:qvv.")
        return self._pass(self._spend(state, tiles)._replace(returning=tiles))

    def _claim(self, state: State, move: str) -> State:
        if reason := fault(state.letters, play := read(move)):
            raise IllegalMove(reason)
        self._spend(state, "".join(play.placed(state.letters).values()))
        letters, runs = play.laid_on(state.letters)
        words = tuple("".join(letters[square] for square in run) for run in runs)
        return state._replace(pending=(Claim(state.turn, move, words),))

    def _lay(self, state: State, move: str) -> State:
        play, seat = read(move), state.turn
        placed, (letters, runs) = play.placed(state.letters), play.laid_on(state.letters)
        won = {square for run in runs for square in run}
        colours = "".join(
            str(seat) if square in won else colour for square, colour in enumerate(state.colours)
        )
        replaced = tuple(
            (square, state.letters[square]) for square in placed if state.letters[square] != EMPTY
        )
        state = self._spend(state, "".join(placed.values()))
        returning = "".join(letter for _, letter in replaced)
        return State(
            letters,
            colours,
            state.racks,
            state.bag,
            returning,
            state.refills,
            1 - seat,
            last=runs[0],
            replaced=replaced,
            lane=lane(colours, seat),
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.lane:
            return Outcome.win(int(state.colours[state.lane[0]]), "two edges joined")
        if state.wordless < WORDLESS_TURNS and EMPTY in state.letters:
            return None
        squares = [state.colours.count(seat) for seat in "01"]
        return Outcome.ranked(squares, "more squares" if len(set(squares)) > 1 else "equal squares", squares)

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if actor == CHANCE or move.startswith(SWAP):
            return f"{'New tiles' if actor == CHANCE else 'Swap'} {move.partition(':')[2].upper()}"
        if move == PASS:
            return "Pass"
        play = read(state.pending[0].move if actor == REFEREE else move)
        where = GRID.names[play.start] + {"h": "→", "v": "↓"}[play.way]
        return f"{play.word.upper()} {'✗' if move == claims.INVALID else where}"

    def allude(self, state: State, actor: Actor, move: str) -> str:
        others: dict[Actor, str] = {CHANCE: "New tiles", REFEREE: "A word ✗"}
        return others.get(actor, "Swap" if move.startswith(SWAP) else "A word")

    def shows_move(self, state: State, actor: Actor, move: str, seat: int | None) -> bool:
        return state.refills[0] == seat if actor == CHANCE else move == PASS or actor in (seat, REFEREE)

    def shows_claim(self, claim: Claim, verdict: str | None, seat: int | None) -> bool:
        return claim.seat == seat or verdict == VALID

    def position_key(self, state: State) -> object:
        tiles = state.letters, state.colours, state.racks, state.bag, sorted(state.returning)
        return tiles, state.turn, state.refills, [claim.move for claim in state.pending], state.refused

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            letters=GRID.to_rows(state.letters),
            colours=GRID.to_rows(state.colours),
            # A rack that waits for its refill counts as full, or its size would tell how many were swapped.
            racks=[
                rack if owner == seat else RACK if owner in state.refills else len(rack)
                for owner, rack in enumerate(state.racks)
            ],
            bag=len(state.bag),
            turn=state.turn,
            pending=next((claim.move for claim in state.pending if claim.seat == seat), None),
            refused=state.refused,
            last=[GRID.names[square] for square in state.last],
            replaced={GRID.names[square]: letter for square, letter in state.replaced},
            lane=[GRID.names[square] for square in state.lane],
        )

    def open_view(self, state: State, seat: int | None) -> View:
        pending = next((claim.move for claim in state.pending), None)
        return {**self.view(state, seat), "racks": list(state.racks), "bag": state.bag, "pending": pending}

    def redraw(self, state: State, seat: int, rng: Dice) -> State:
        """For a seat that is to move, so that no tile is on its way anywhere."""
        other = state.racks[1 - seat]
        unseen = "".join(shuffled(other + state.bag, rng))
        racks = tuple(
            rack if owner == seat else together(unseen[: len(other)])
            for owner, rack in enumerate(state.racks)
        )
        return state._replace(racks=racks, bag=together(unseen[len(other) :]))
