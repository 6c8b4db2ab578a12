"""The events of a game that was read from a file."""

from collections.abc import Iterable, Mapping
from typing import Any

from games import Actor, Game
from records.match import imported
from records.match.events import Draft, Time

BEFORE_MOVES = 2  # events: create and start
GIVING_UP = "resigned|resigns|resign|resignation|timeout|timed out|time out|lost on time|loses on time"


def timed(
    game: Game[Any],
    options: Mapping[str, Any],
    moves: Iterable[tuple[Actor, str]],
    clocks: Mapping[int, int],
    day: Time,
    control: tuple[int | None, int],
) -> list[tuple[Draft, Time]]:
    """Up to the last move. Their times follow from the clocks, so that each move took as long as it did."""
    now, (initial, increment) = day, control
    drafts = [(draft, now) for draft in _opening(game, options)]
    lefts: dict[Actor, int] = {}
    began: dict[int, Time] = {}  # by board, each of which has a pair of seats
    for seq, (actor, move) in enumerate(moves, start=BEFORE_MOVES + 1):
        data: dict[str, Any] = {"move": move}
        if seq in clocks and isinstance(actor, int):
            left = data["clock"] = clocks[seq]
            had = lefts[actor] + increment if actor in lefts else initial or left
            began[actor // 2] = began.get(actor // 2, day) + min(max(0, had - left), imported.LONGEST_MOVE)
            now, lefts[actor] = max(now, began[actor // 2]), left
        drafts.append((Draft("move", actor, data), now))
    return drafts


def _opening(game: Game[Any], options: Mapping[str, Any]) -> list[Draft]:
    """With only the options that the file gives, so that a new option changes no hash or fingerprint."""
    create, start = imported.opening(game)
    given = {name: value for name, value in game.options.items() if name in options}
    return [create._replace(data={**create.data, "options": given}), start]


def opponents(game: Game[Any], loser: int) -> list[int] | None:
    """Who wins when this seat gives up. None if several sides are left."""
    others = {game.team(seat) for seat in range(game.seats)} - {game.team(loser)}
    return list(others.pop()) if len(others) == 1 else None
