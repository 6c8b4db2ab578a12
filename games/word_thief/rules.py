from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypedDict

from games.core import claims, tokens
from games.core.claims import END, VALID, Claim
from games.core.game import CHANCE, REFEREE, Actor, Dice, Game, IllegalMove, Timer
from games.core.options import Number, players
from games.core.outcome import Outcome
from games.words.bag import FULL_BAG, lacking, listed, without

LAST_CALL_SECONDS = 30


class State(NamedTuple):
    banks: tuple[tuple[str, ...], ...]  # by seat
    bag: str = FULL_BAG
    pool: str = ""  # in the order that they came
    pending: tuple[Claim, ...] = ()
    banked: int = 0  # valid words so far
    is_closed: bool = False
    last: int | None = None  # the seat that banked a word, until the next tile

    @property
    def scores(self) -> list[int]:
        return [sum(map(len, bank)) for bank in self.banks]


class View(TypedDict):
    banks: list[tuple[str, ...]]
    scores: list[int]
    bag: int
    pool: str
    pending: list[tuple[int, str]]
    last: int | None


def split(move: str) -> tuple[str, str]:
    """The new word, and the one that it steals or ""."""
    word, _, stolen = move.partition("<")
    return word, stolen


def check_letters(state: State, word: str, stolen: str) -> None:
    if stolen:
        if not any(stolen in bank for bank in state.banks):
            raise IllegalMove(f"No bank holds {stolen.upper()}.")
        if lacking(word, stolen) or len(word) <= len(stolen):
            raise IllegalMove(f"A steal uses every letter of {stolen.upper()}, and at least one more.")
        if stolen in word:
            raise IllegalMove(
                f"{word.upper()} contains the stolen word, {stolen.upper()}. Rearrange its letters."
            )
    if missing := lacking(state.pool + stolen, word):
        source = f", even with {stolen.upper()}" if stolen else ""
        raise IllegalMove(f"The pool lacks {listed(missing)} for {word.upper()}{source}.")


def is_possible(state: State, word: str, stolen: str = "") -> bool:
    with suppress(IllegalMove):
        check_letters(state, word, stolen)
        return True
    return False


def victim(state: State, thief: int, stolen: str) -> int:
    holders = (seat for seat, bank in enumerate(state.banks) if stolen in bank)
    return min(holders, key=lambda seat: (seat == thief, -state.scores[seat], seat))


class WordThief(Game[State]):
    slug = "word-thief"
    name = "Word Thief"
    summary = "Snatch words from a growing pool of letters, and steal the others' by making them longer."
    sides = tokens.SIDES[:6]
    declared_options = (
        players(range(2, 7)),
        Number("min_length", "Shortest word", (3, 4, 5), 3),
        Number("target", "Letters to win", range(10, 101), 40),
        Number("flip_seconds", "Seconds a tile", range(1, 31), 4),
    )
    has_chance = simultaneous = is_race = True

    def start(self) -> State:
        return State(((),) * self.seats)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        if max(state.scores) >= self.options["target"]:
            return ()
        if state.is_closed:
            return (REFEREE,) if state.pending else ()
        others: tuple[Actor, ...] = (CHANCE, REFEREE) if state.pending else (CHANCE,)
        return (*range(self.seats), *(others if state.bag else (REFEREE,)))

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        return ()

    def roll(self, state: State, rng: Dice) -> str:
        return f"letter:{state.bag[rng.randrange(len(state.bag))]}"

    def timer(self, state: State) -> Timer | None:
        if state.bag:
            return Timer(CHANCE, None, self.options["flip_seconds"], round=len(state.bag))
        return None if state.is_closed else Timer(REFEREE, END, LAST_CALL_SECONDS, round=state.banked)

    def pending(self, state: State) -> tuple[Claim, ...]:
        return state.pending

    def why_in_vain(self, state: State, verdict: str, unknown: Sequence[str]) -> str | None:
        word, stolen = split(state.pending[0].move)
        if verdict == VALID and not is_possible(state, word, stolen):
            return f"{word.upper()} came too late: its letters have gone."
        return super().why_in_vain(state, verdict, unknown)

    def _read(self, move: str) -> str:
        word, mark, stolen = move.partition("<")
        shortest = self.options["min_length"]
        return claims.read_word(word, shortest) + (mark + claims.read_word(stolen, shortest) if mark else "")

    def spell(self, state: State, actor: Actor, move: str) -> str:
        """A bare word robs an opponent if it can, else comes from the pool, else grows an own word."""
        if not isinstance(actor, int):
            return move
        if "<" in (word := self._read(move)):
            return word
        banked = [(seat == actor, -len(old), old) for seat, bank in enumerate(state.banks) for old in bank]
        *_, sources = zip(*sorted([*banked, (False, 0, "")]), strict=True)
        stolen = next((old for old in sources if is_possible(state, word, old)), None)
        if stolen is None:
            # The source that lacks the fewest letters gives the most telling refusal.
            within = (old for old in sources if len(old) < len(word) and not lacking(word, old))
            stolen = min(within, key=lambda old: (len(lacking(state.pool + old, word)), bool(old)))
        return f"{word}<{stolen}" if stolen else word

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if isinstance(actor, int):
            word, stolen = split(move := self._read(move))
            check_letters(state, word, stolen)
            return state._replace(pending=claims.queued(state.pending, Claim(actor, move, (word,))))
        if actor == CHANCE:
            letter = move.removeprefix("letter:")
            if letter == move or len(letter) != 1 or letter not in state.bag:
                raise IllegalMove("Chance must draw a tile that is in the bag, like letter:e.")
            return state._replace(bag=without(state.bag, letter), pool=state.pool + letter, last=None)
        if move == END and not state.bag and not state.is_closed:
            return state._replace(is_closed=True)
        claim, state = claims.oldest(state.pending, move), state._replace(pending=state.pending[1:])
        word, stolen = split(claim.move)
        return (
            self._bank(state, claim.seat, word, stolen)
            if move == VALID and is_possible(state, word, stolen)
            else state
        )

    def _bank(self, state: State, thief: int, word: str, stolen: str) -> State:
        banks = [list(bank) for bank in state.banks]
        if stolen:
            banks[victim(state, thief, stolen)].remove(stolen)
        banks[thief].append(word)
        pool = without(state.pool, without(word, stolen))
        return state._replace(banks=tuple(map(tuple, banks)), pool=pool, banked=state.banked + 1, last=thief)

    def scores(self, state: State) -> list[int]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        if self.to_move(state):
            return None
        reached = max(state.scores) >= self.options["target"]
        return Outcome.ranked(state.scores, "target reached" if reached else "most letters", state.scores)

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if actor == CHANCE:
            return f"New tile: {move[-1].upper()}"
        if actor == REFEREE and move == END:
            return "Time is up"
        word, stolen = split(state.pending[0].move if actor == REFEREE else move)
        if actor == REFEREE and not (move == VALID and is_possible(state, word, stolen)):
            return f"{word.upper()} {'came too late' if move == VALID else '✗'}"
        return word.upper() + (f", from {stolen.upper()}" if stolen else "")

    def position_key(self, state: State) -> object:
        claimed = [(claim.seat, claim.move) for claim in state.pending]
        return [sorted(bank) for bank in state.banks], sorted(state.pool), claimed

    def view(self, state: State, seat: int | None) -> View:
        return View(
            banks=list(state.banks),
            scores=state.scores,
            bag=len(state.bag),
            pool=state.pool,
            pending=[(claim.seat, claim.move) for claim in state.pending],
            last=state.last,
        )
