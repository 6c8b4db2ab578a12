"""How a match came to its position, without what was taken back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games import Actor
from games.lines import Step
from records.log import Log


class ReviewedMove(NamedTuple):
    seq: int
    actor: Actor
    move: str
    before: Any
    after: Any


def played(log: Log, at: int | None = None) -> list[ReviewedMove]:
    return [
        ReviewedMove(event.seq, event.actor, event.data["move"], position.previous.state, position.state)
        for position in log.at(at or log.seq).position.backwards()
        if (event := position.move) and event.actor is not None and position.previous
    ][::-1]


def line_to(log: Log, at: int | None = None) -> list[Step]:
    """From the game's start, also where the match played on from a position."""
    steps = [*log.at(1).event.data.get("line", ()), *((one.actor, one.move) for one in played(log, at))]
    return [Step(*step) for step in steps]


def states_to(log: Log, at: int, steps: Sequence[Step] = ()) -> list[Any]:
    """Along `line_to`, and then the steps. The log's own are not played again."""
    game = log.match.game
    states = [game.start()]
    for actor, move in log.at(1).event.data.get("line", ()):
        states.append(game.play(states[-1], actor, move))
    states += [one.after for one in played(log, at)]
    for step in steps:
        states.append(game.play(states[-1], *step))
    return states
