"""Plays a match without any service."""

import json
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

import games
from games import REFEREE, Actor, words
from records import disclosure
from records.formats import json_record
from records.formats.record import Record
from records.log import Log
from records.match.commands import Command
from records.match.consequences import Outage
from records.match.decide import Moment, create, decide
from records.match.events import LogEvent, Time
from records.match.state import MatchState
from yonder.conformance.playing import random_move

NEW_YEAR = 1_798_761_600_000


class Sitting:
    """A started match on a clock that the test winds."""

    def __init__(
        self,
        slug: str,
        options: Mapping[str, object] | None = None,
        seed: bytes = b"seed",
        now: Time | None = None,
        version: int | None = None,
        **terms: Any,
    ) -> None:
        self.game = games.load(slug, options, version)
        self.now, self.seed, self.outages, self.log = now or NEW_YEAR, seed, list[Outage](), Log()
        self._keep(create(self.game, self._moment(), [None] * self.game.seats, **terms))
        for seat in range(self.game.seats):
            self.act(seat, "join")

    def _moment(self) -> Moment:
        return Moment(self.now, self.seed, self.outages)

    def _keep(self, steps: Iterable[MatchState]) -> None:
        for step in steps:
            self.log.adopt(step)

    @property
    def match(self) -> MatchState:
        return self.log.match

    @property
    def events(self) -> list[LogEvent]:
        return [step.event for step in self.log.history]

    def act(self, actor: Actor | None, action: str, **fields: Any) -> None:
        self._keep(decide(self.match, Command(action, actor, **fields), self._moment()))

    def move(self, actor: Actor, move: str, **fields: Any) -> None:
        self.act(actor, "move", move=move, **fields)

    def play(self, moves: str) -> None:
        for move in moves.split():
            self.move(self.match.seats_to_move[0], move)

    def judge(self) -> None:
        """Answers every claim, as the referee's task does."""
        while self.match.awaits_verdict:
            unknown = tuple(w for w in self.game.pending(self.match.state)[0].words if not words.is_word(w))
            self.move(REFEREE, "invalid" if unknown else "valid", unknown=unknown)

    def play_at_random(self, rng: Random, longest: int) -> Iterator[int]:
        """Yields the seat after each move of its own."""
        for _ in range(longest):
            self.wait(rng.random() * (4 if self.game.is_race else 1))
            if self.match.over:
                return
            actors: list[Actor] = [*self.match.seats_to_move]
            if self.match.awaits_verdict:
                actors.append(REFEREE)
            actor = rng.choice(actors)
            if move := random_move(self.game, self.match.state, actor, rng):
                is_refusal = (actor, move) == (REFEREE, "invalid")
                unknown = self.game.pending(self.match.state)[0].words[-1:] if is_refusal else ()
                self.move(actor, move, unknown=unknown)
                if isinstance(actor, int):
                    yield actor

    def agree(self, seat: int, kind: str) -> None:
        self.act(seat, f"offer_{kind}")
        offer = self.match.offers[-1].seq
        for other in sorted(self.match.active - {seat}):
            self.act(other, "accept", offer=offer)

    def wait(self, seconds: float) -> None:
        self.now += round(seconds * 1000)
        self._keep(decide(self.match, None, self._moment()))

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        return disclosure.state(self.log, self.match, seat)

    def export(self) -> bytes:
        return json_record.write(
            Record.of(self.log, self.seed, self.game.sides[: self.game.seats], id="example")
        )

    def record(self) -> Any:
        return json.loads(self.export())
