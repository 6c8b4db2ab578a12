import re
from collections.abc import Mapping
from typing import Final, NamedTuple, TypedDict

from games.core import claims, tokens
from games.core.claims import END, VALID, Claim
from games.core.game import CHANCE, REFEREE, Actor, Dice, Game, IllegalMove, Timer
from games.core.options import Number, players
from games.core.outcome import Outcome
from games.word_hunt import letters
from games.word_hunt.letters import SHORTEST, Tiles

COUNTDOWN: Final = "countdown"
COUNTDOWN_SECONDS = 5
OPEN, COUNTING, CLOSED = "open", "counting", "closed"


class State(NamedTuple):
    found: tuple[tuple[str, ...], ...]  # by seat
    tiles: Tiles = ()
    pending: tuple[Claim, ...] = ()
    phase: str = OPEN

    @property
    def scores(self) -> list[int]:
        return [sum(map(len, words)) for words in self.found]


class View(TypedDict):
    seat: int | None
    tiles: Tiles
    phase: str
    scores: list[int]
    found: list[tuple[str, ...] | None]  # None where they are hidden
    pending: list[str]  # the viewer's
    is_open: bool  # whether the match is over, so that all may be shown


class WordHunt(Game[State]):
    slug = "word-hunt"
    name = "Word Hunt"
    summary = "Everyone at once: trace words through a grid of letters, until the table falls quiet."
    sides = tokens.SIDES
    declared_options = (
        players(range(1, 9)),
        Number("size", "Grid", (4, 5), 4),
        Number(
            "idle_seconds",
            "Quiet seconds",
            range(1, 121),
            20,
            "With no new word for so long, the countdown starts.",
        ),
    )
    has_chance = has_secrets = simultaneous = is_race = True

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.size: int = self.options["size"]

    def start(self) -> State:
        return State(((),) * self.seats)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        if not state.tiles:
            return (CHANCE,)
        if state.phase == CLOSED:
            return (REFEREE,) if state.pending else ()
        return (*range(self.seats), REFEREE)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        return ()

    def roll(self, state: State, rng: Dice) -> str:
        return "grid:" + ",".join(letters.roll(self.size, rng))

    def timer(self, state: State) -> Timer | None:
        if not state.tiles or state.phase == CLOSED:
            return None
        if state.phase == COUNTING:
            return Timer(REFEREE, END, COUNTDOWN_SECONDS)
        return Timer(REFEREE, COUNTDOWN, self.options["idle_seconds"], round=sum(map(len, state.found)))

    def pending(self, state: State) -> tuple[Claim, ...]:
        return state.pending

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return claims.read_word(move, SHORTEST) if isinstance(actor, int) else move

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if isinstance(actor, int):
            return self._claim(state, actor, claims.read_word(move, SHORTEST))
        if actor == CHANCE:
            if not re.fullmatch(rf"grid:(qu|[a-z])(,(qu|[a-z])){{{self.size**2 - 1}}}", move):
                raise IllegalMove(f"A grid is {self.size**2} tiles, each a letter or qu, like grid:c,a,t,s.")
            return state._replace(tiles=tuple(move.removeprefix("grid:").split(",")))
        if (state.phase, move) in ((OPEN, COUNTDOWN), (COUNTING, END)):
            return state._replace(phase=COUNTING if move == COUNTDOWN else CLOSED)
        claim, state = claims.oldest(state.pending, move), state._replace(pending=state.pending[1:])
        if move != VALID:
            return state
        found = tuple(words + claim.words * (seat == claim.seat) for seat, words in enumerate(state.found))
        return state._replace(found=found, phase=CLOSED if state.phase == CLOSED else OPEN)

    def _claim(self, state: State, seat: int, word: str) -> State:
        claim = Claim(seat, word, (word,))
        if word in state.found[seat]:
            raise IllegalMove(f"You have already found {word.upper()}.")
        if claim in state.pending:
            raise IllegalMove(f"You have already found {word.upper()}, and it is being checked.")
        if not letters.trace(state.tiles, self.size, word):
            raise IllegalMove(f"{word.upper()} is not on the grid.")
        return state._replace(pending=claims.queued(state.pending, claim))

    def scores(self, state: State) -> list[int]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        return None if self.to_move(state) else Outcome.ranked(state.scores, "most points", state.scores)

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if isinstance(actor, int):
            return move.upper()
        if move in claims.VERDICTS:
            return f"{state.pending[0].move.upper()} {self.allude(state, actor, move)}"
        return {COUNTDOWN: "The countdown starts", END: "Time is up"}.get(move, "The grid is laid")

    def allude(self, state: State, actor: Actor, move: str) -> str:
        if actor != REFEREE:
            return "A word"
        return f"+{len(state.pending[0].move)}" if move == VALID else "✗"

    def shows_move(self, state: State, actor: Actor, move: str, seat: int | None) -> bool:
        return actor in (CHANCE, REFEREE, seat)

    def position_key(self, state: State) -> object:
        claimed = [(claim.seat, claim.move) for claim in state.pending]
        return state.tiles, [sorted(words) for words in state.found], claimed, state.phase

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            tiles=state.tiles,
            phase=state.phase,
            scores=state.scores,
            found=[
                words if owner == seat or self.outcome(state) else None
                for owner, words in enumerate(state.found)
            ],
            pending=[claim.move for claim in state.pending if claim.seat == seat],
            is_open=False,
        )

    def open_view(self, state: State, seat: int | None) -> View:
        return {**self.view(state, seat), "found": list(state.found), "is_open": True}

    def redraw(self, state: State, seat: int, rng: Dice) -> State:
        """The others' words make no difference to a seat, so they are only blanked out."""
        found = tuple(
            words if owner == seat else tuple("?" * len(word) for word in words)
            for owner, words in enumerate(state.found)
        )
        pending = tuple(
            claim if claim.seat == seat else Claim(claim.seat, "?", ("?",)) for claim in state.pending
        )
        return state._replace(found=found, pending=pending)
