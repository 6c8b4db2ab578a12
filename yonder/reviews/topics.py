"""What a review has the engine look at."""

from typing import Any, NamedTuple

from games import CHANCE
from games.core.claims import VALID
from records.log import Log
from yonder.reviews import history


class Topic(NamedTuple):
    """What one finding is about."""

    seq: int  # of a move
    at: int  # the event after which the position stood
    about: dict[str, Any]


def topics(log: Log) -> list[Topic]:
    """In a race, the words on offer after each new letter. Else the seats' moves, but for refused words."""
    game, moves = log.match.game, history.played(log)
    if game.is_race:
        return [Topic(one.seq, one.seq, {}) for one in moves if one.actor == CHANCE]
    return [
        Topic(one.seq, one.seq - 1, {"seat": one.actor, "move": one.move})
        for one, following in zip(moves, [*moves[1:], None], strict=False)
        if isinstance(one.actor, int)
        and one.actor not in log.at(one.seq).retired  # or else a bot made the move
        and (not game.pending(one.after) or (following and following.move == VALID))
    ]
