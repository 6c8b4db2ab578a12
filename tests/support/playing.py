"""Plays games and matches without any service."""

import json

import games
from games import CHANCE
from records import disclosure
from records.formats import json_record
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


def random_line(game, rng, longest=400):
    """Yields (state, actor, move) along a random game."""
    state = game.start()
    for _ in range(longest):
        movers = [a for a in game.to_move(state) if a == CHANCE or game.legal_moves(state, a)]
        if not movers:
            return
        actor = rng.choice(movers)
        move = game.roll(state, rng) if actor == CHANCE else rng.choice(game.legal_moves(state, actor))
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

    def __init__(self, slug="drop-four", options=None, seed=b"seed", **terms):
        self.game = games.load(slug, options)
        self.now, self.seed, self.outages, self.log = NEW_YEAR, seed, [], Log()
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
        return json_record.write("example", self.log, self.seed, list(self.game.sides[: self.game.seats]))

    def record(self):
        return json.loads(self.export())
