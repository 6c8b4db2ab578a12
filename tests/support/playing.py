"""Plays games and matches without any service."""

import json

import games
from games import CHANCE, REFEREE, bots, pictures, words
from records import disclosure
from records.formats import json_record
from records.formats.record import Record
from records.log import Log
from records.match.commands import Command
from records.match.decide import Moment, create, decide

NEW_YEAR = 1_798_761_600_000


def play(game, moves, state=None):
    """The state after some moves, each made by the first who is to move."""
    state = game.start() if state is None else state
    for move in moves.split():
        state = game.play(state, game.to_move(state)[0], move)
    return state


def has_words(game):
    art = pictures.art(game)
    return bool(art.speller or art.crossword)


def random_move(game, state, actor, rng):
    """None if the actor has nothing to say. No list holds the words, so a bot finds those."""
    if actor == CHANCE:
        return game.roll(state, rng)
    if actor == REFEREE:
        if game.pending(state):
            return rng.choice(["valid"] * 4 + ["invalid"])
        return game.timer(state).move if rng.random() < 0.3 else None
    moves = game.legal_moves(state, actor)
    if has_words(game) and not (moves and rng.random() < 0.2):
        word = bots.choose(game, state, actor, rng.choice([1, 2]), 60, rng)
        return word and game.spell(state, actor, word)
    return rng.choice(moves) if moves else None


def random_line(game, rng, longest=400):
    """Yields (state, actor, move) along a random game."""
    state = game.start()
    for _ in range(longest):
        movers = game.to_move(state)
        if not any(not isinstance(actor, int) or game.legal_moves(state, actor) for actor in movers):
            return
        while not (move := random_move(game, state, actor := rng.choice(movers), rng)):
            pass
        yield state, actor, move
        state = game.play(state, actor, move)


def routes(steps, taps=()):
    """Yields (taps, move) for each way through a scene's steps."""
    for tap, after in steps.items():
        yield from routes(after, (*taps, tap)) if isinstance(after, dict) else [((*taps, tap), after)]


def perft(game, state, depth):
    if not (movers := game.to_move(state)):
        return 0
    moves = game.legal_moves(state, movers[0])
    return (
        len(moves)
        if depth == 1
        else sum(perft(game, game.play(state, movers[0], m), depth - 1) for m in moves)
    )


class Sitting:
    """A started match on a clock that the test winds."""

    def __init__(self, slug="drop-four", options=None, seed=b"seed", now=None, **terms):
        self.game = games.load(slug, options)
        self.now, self.seed, self.outages, self.log = now or NEW_YEAR, seed, [], Log()
        self._keep(create(self.game, self._moment(), [None] * self.game.seats, **terms))
        for seat in range(self.game.seats):
            self.act(seat, "join")

    def _moment(self):
        return Moment(self.now, self.seed, self.outages)

    def _keep(self, steps):
        for step in steps:
            self.log.adopt(step)

    @property
    def match(self):
        return self.log.match

    @property
    def events(self):
        return [step.event for step in self.log.history]

    def act(self, actor, action, **fields):
        self._keep(decide(self.match, Command(action, actor, **fields), self._moment()))

    def move(self, actor, move, **fields):
        self.act(actor, "move", move=move, **fields)

    def play(self, moves):
        for move in moves.split():
            self.move(self.match.seats_to_move[0], move)

    def judge(self):
        """Answers every claim, as the referee's task does."""
        while self.match.awaits_verdict:
            unknown = tuple(w for w in self.game.pending(self.match.state)[0].words if not words.is_word(w))
            self.move(REFEREE, "invalid" if unknown else "valid", unknown=unknown)

    def play_at_random(self, rng, longest):
        """Yields the seat after each move of its own."""
        for _ in range(longest):
            self.wait(rng.random() * (4 if self.game.is_race else 1))
            if self.match.over:
                return
            actor = rng.choice([*self.match.seats_to_move, *[REFEREE] * self.match.awaits_verdict])
            if move := random_move(self.game, self.match.state, actor, rng):
                is_refusal = (actor, move) == (REFEREE, "invalid")
                unknown = self.game.pending(self.match.state)[0].words[-1:] if is_refusal else ()
                self.move(actor, move, unknown=unknown)
                yield from [actor] * (actor != REFEREE)

    def agree(self, seat, kind):
        self.act(seat, f"offer_{kind}")
        offer = self.match.offers[-1].seq
        for other in sorted(self.match.active - {seat}):
            self.act(other, "accept", offer=offer)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self._keep(decide(self.match, None, self._moment()))

    def seen_by(self, seat):
        return disclosure.state(self.log, self.match, seat)

    def export(self):
        return json_record.write(
            Record.of(self.log, self.seed, self.game.sides[: self.game.seats], id="example")
        )

    def record(self):
        return json.loads(self.export())
