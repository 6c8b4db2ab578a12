"""The match: round after round, until someone reaches the target."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple, TypedDict

from games.core import tokens
from games.core.game import CHANCE, Actor, Dice, Game, IllegalMove, shuffled
from games.core.options import Number, players
from games.core.outcome import Outcome
from games.rummy.cards import DECK, Cards, ordered, points, shown
from games.rummy.round import DISCARD, DRAW, LAY, MELD, TAKE, Play, Round, read

TURNS_A_SEAT = 150
RESHUFFLES = 3
SCORELESS_ROUNDS = 5


class Result(NamedTuple):
    """How a round ended. The hands are then shown to all."""

    hands: tuple[Cards, ...]
    winner: int | None = None
    went_rummy: bool = False

    @property
    def score(self) -> int:
        return 0 if self.winner is None else points(chain(*self.hands)) * (2 if self.went_rummy else 1)


class State(NamedTuple):
    scores: tuple[int, ...]
    results: tuple[Result, ...] = ()
    round: Round | None = None  # it stays on the table until the next deal
    is_dealt: bool = False
    last: tuple[int, Play] | None = None  # a taken card is filled in, and a drawn one is not


class View(TypedDict):
    seat: int | None
    scores: list[int]
    results: list[dict[str, Any]]  # the fields of each Result
    hands: list[Cards | int]  # only the size of one that is hidden
    stock: Cards | int
    discards: Cards
    melds: tuple[Cards, ...]
    turn: int | None
    turns: int
    picked: str | None
    last: tuple[int, str, Cards] | None  # the seat, the kind of play and its cards


class Rummy(Game[State]):
    slug = "rummy"
    name = "Rummy"
    summary = "Draw, meld and discard. Empty your hand, and score all that the others still hold."
    sides = tokens.SIDES[:6]
    declared_options = (players(range(2, 7)), Number("target", "Points to win", range(1, 1001), 100))
    has_chance = has_secrets = True

    def start(self) -> State:
        return State((0,) * self.seats)

    def _in_play(self, state: State) -> Round | None:
        return state.round if state.is_dealt else None

    def to_move(self, state: State) -> tuple[Actor, ...]:
        if table := self._in_play(state):
            return (table.turn if table.stock or table.picked else CHANCE,)
        return () if self.outcome(state) else (CHANCE,)

    def moves(self, state: State, seat: int) -> list[str]:
        return [str(play) for play in state.round.plays()] if state.round else []

    def _to_shuffle(self, state: State) -> tuple[str, Cards]:
        table = self._in_play(state)
        return ("stock:", table.discards[:-1]) if table else ("deck:", DECK)

    def roll(self, state: State, rng: Dice) -> str:
        kind, cards = self._to_shuffle(state)
        return kind + ",".join(shuffled(cards, rng))

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return move if actor == CHANCE else str(read(move))

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE or not state.round:
            return self._shuffle(state, move)
        state.round.check(play := read(move))
        table = state.round.after(play)
        seen = Play(TAKE, state.round.discards[-1:]) if play.kind == TAKE else play
        state = state._replace(round=table, last=(table.turn, seen))
        if not table.hand:
            return self._score(state, Result(table.hands, table.turn, table.turn not in table.opened))
        if play.kind != DISCARD:
            return state
        state = state._replace(round=(table := table.next_turn()))
        if table.turns == TURNS_A_SEAT * self.seats or (not table.stock and table.reshuffles == RESHUFFLES):
            return self._score(state, Result(table.hands))
        return state

    def _shuffle(self, state: State, move: str) -> State:
        kind, wanted = self._to_shuffle(state)
        cards = tuple(move.removeprefix(kind).split(","))
        if not move.startswith(kind) or sorted(cards) != sorted(wanted):
            raise IllegalMove(
                f"Chance must play {kind} and each of the {len(wanted)} cards to shuffle, once."
            )
        if table := self._in_play(state):
            table = table._replace(stock=cards, discards=table.discards[-1:], reshuffles=table.reshuffles + 1)
            return state._replace(round=table)
        return State(
            state.scores, state.results, Round.dealt(cards, self.seats, len(state.results) % self.seats), True
        )

    def _score(self, state: State, result: Result) -> State:
        scores = tuple(
            score + result.score * (seat == result.winner) for seat, score in enumerate(state.scores)
        )
        return state._replace(scores=scores, results=(*state.results, result), is_dealt=False)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        if max(state.scores) >= self.options["target"]:
            return Outcome.ranked(state.scores, "target reached", state.scores)
        if [result.winner for result in state.results[-SCORELESS_ROUNDS:]] == [None] * SCORELESS_ROUNDS:
            return Outcome.ranked(state.scores, "five rounds without a score", state.scores)
        return None

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if actor == CHANCE or not state.round:
            return self.allude(state, actor, move)
        play = read(move)
        cards = state.round.discards[-1:] if play.kind == TAKE else play.cards
        verb = {DRAW: "Draw", TAKE: "Take", MELD: "Meld", LAY: "Lay off", DISCARD: "Discard"}[play.kind]
        return f"{verb} {shown(cards)}".strip()

    def allude(self, state: State, actor: Actor, move: str) -> str:
        return "The discards are shuffled" if state.is_dealt else f"Round {len(state.results) + 1} is dealt"

    def shows_move(self, state: State, actor: Actor, move: str, seat: int | None) -> bool:
        return actor != CHANCE

    def has_revealed(self, earlier: State, later: State) -> bool:
        return len(later.results) > len(earlier.results)  # the end of a round shows every hand

    def position_key(self, state: State) -> object:
        leader = len(state.results) % self.seats
        if not (table := self._in_play(state)):
            return state.scores, leader
        cards = table.hands, table.stock, table.discards, table.melds
        turn = table.turn, table.picked, table.was_taken, table.has_tabled
        return state.scores, leader, cards, turn, sorted(table.opened), table.reshuffles

    def view(self, state: State, seat: int | None) -> View:
        shown_hands = range(self.seats) if not state.is_dealt else () if seat is None else (seat,)
        return self._view(state, seat, shown_hands)

    def open_view(self, state: State, seat: int | None) -> View:
        return {
            **self._view(state, seat, range(self.seats)),
            "stock": state.round.stock if state.round else len(DECK),
        }

    def _view(self, state: State, seat: int | None, shown_hands: Iterable[int]) -> View:
        table, visible = state.round or Round(((),) * self.seats, DECK, (), 0), set(shown_hands)
        return View(
            seat=seat,
            scores=list(state.scores),
            results=[result._asdict() for result in state.results],
            hands=[hand if owner in visible else len(hand) for owner, hand in enumerate(table.hands)],
            stock=len(table.stock),
            discards=table.discards,
            melds=table.melds,
            turn=table.turn if state.is_dealt else None,
            turns=table.turns,
            picked=table.picked if table.was_taken or table.turn in visible else None,
            last=(state.last[0], state.last[1].kind, state.last[1].cards) if state.last else None,
        )

    def redraw(self, state: State, seat: int, rng: Dice) -> State:
        if not (table := self._in_play(state)):
            return state
        known = {*table.hands[seat], *table.exposed}
        unseen = iter(shuffled((card for card in chain(table.stock, *table.hands) if card not in known), rng))
        hands = tuple(
            ordered(card if card in known else next(unseen) for card in hand) for hand in table.hands
        )
        picked = (
            table.picked
            if not table.picked or table.turn == seat or table.was_taken
            else hands[table.turn][0]
        )
        return state._replace(round=table._replace(hands=hands, stock=tuple(unseen), picked=picked))
