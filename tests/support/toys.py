"""Tiny games that use the parts of the protocol which the real ones may not."""

from typing import NamedTuple

from games import CHANCE, REFEREE, Game, IllegalMove, Outcome
from games.core.claims import Claim
from games.core.game import Timer
from games.core.kit import Kit
from games.core.options import Number
from games.core.scene import Art, Artist, Scene


class RaceState(NamedTuple):
    places: tuple
    turn: int = 0
    die: int | None = None


class Race(Game):
    """Each turn starts with a secret roll. Go that far or only one step; on a 1, pass. First to 30 wins."""

    slug, name, summary = "race", "Race", ""
    sides = ("A", "B", "C", "D")
    declared_options = (Number("players", "Players", range(1, 5), 2),)
    has_chance = has_secrets = has_forced_pass = True

    def start(self):
        return RaceState((0,) * self.seats)

    def to_move(self, state):
        return () if max(state.places) >= 30 else (state.turn,) if state.die else (CHANCE,)

    def moves(self, state, seat):
        return ["pass"] if state.die == 1 else ["go", "step"]

    def roll(self, state, rng):
        return f"roll:{rng.randrange(6) + 1}"

    def advance(self, state, actor, move):
        if actor == CHANCE:
            return state._replace(die=int(move.removeprefix("roll:")))
        if move not in self.moves(state, actor):
            raise IllegalMove("Go or step.")
        steps = {"go": state.die, "step": 1, "pass": 0}[move]
        places = tuple(place + steps * (seat == actor) for seat, place in enumerate(state.places))
        return RaceState(places, (actor + 1) % self.seats)

    def outcome(self, state):
        return None if self.to_move(state) else Outcome.ranked(state.places, "first home", state.places)

    def view(self, state, seat):
        return {"places": state.places, "die": state.die if seat == state.turn else None}

    def open_view(self, state, seat):
        return {"places": state.places, "die": state.die}

    def redraw(self, state, seat, rng):
        return state if seat == state.turn or not state.die else state._replace(die=rng.randrange(6) + 1)


class Relay(Race):
    slug, teams, declared_options = "relay", ((0, 3), (1, 2)), ()


class ShoutState(NamedTuple):
    scores: tuple = (0, 0)
    claims: tuple = ()
    ended: bool = False


class Shout(Game):
    """Both shout words at once. Ten seconds without a valid one end the game."""

    slug, name, summary = "shout", "Shout", ""
    sides = ("A", "B")
    simultaneous = True

    def start(self):
        return ShoutState()

    def to_move(self, state):
        return () if state.ended else (0, 1, REFEREE)

    def moves(self, state, seat):
        return []

    def advance(self, state, actor, move):
        if actor != REFEREE:
            return state._replace(claims=(*state.claims, (actor, move)))
        if move == "end":
            return state._replace(ended=True)
        (claimant, _), *waiting = state.claims
        scores = tuple(n + (seat == claimant and move == "valid") for seat, n in enumerate(state.scores))
        return ShoutState(scores, tuple(waiting))

    def pending(self, state):
        return [Claim(seat, word, (word,)) for seat, word in state.claims]

    def timer(self, state):
        return Timer(REFEREE, "end", 10, round=state.scores)

    def outcome(self, state):
        return Outcome.ranked(state.scores, "most words", state.scores) if state.ended else None

    def view(self, state, seat):
        return {"scores": state.scores}


class Nim(Game):
    """Take one to three of 13 sticks. Taking the last one wins."""

    slug, name, summary = "nim", "Nim", ""
    sides = ("A", "B")

    def start(self):
        return 13, 0

    def to_move(self, state):
        return (state[1],) if state[0] else ()

    def moves(self, state, seat):
        return [str(count) for count in (1, 2, 3) if count <= state[0]]

    def advance(self, state, actor, move):
        return state[0] - int(move), 1 - actor

    def outcome(self, state):
        return None if state[0] else Outcome.win(1 - state[1], "last stick")

    def view(self, state, seat):
        return {"sticks": state[0]}


class Blank(Artist):
    def art(self):
        return Art([], {}, [])

    def scene(self, view, moves):
        return Scene({})


KITS = {rules.slug: Kit(rules, Blank) for rules in (Race, Relay, Shout, Nim)}
