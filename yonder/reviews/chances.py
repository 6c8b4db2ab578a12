"""The graph of a review. A finding has only its mover's chances, and this gives every seat's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from records.log import Log

Side = tuple[int, ...]


def along(log: Log, findings: Sequence[Mapping[str, Any]]) -> Iterator[list[float]]:
    """After each move. Seats see different things, and each search leans one way, so all get a say."""
    game = log.match.game
    sides = list(dict.fromkeys(map(game.team, range(game.seats))))
    unheard = dict.fromkeys(range(game.seats), 1 / len(sides))
    unheard |= {one["seat"]: min(1, one["chances"] + one["loss"]) for one in reversed(findings)}
    hopes: dict[int, float] = {}  # each seat's latest opinion of its own chances
    for finding in findings:
        own, chances = game.team(finding["seat"]), finding["chances"]
        for seat, hope in hopes.items():
            gain = -finding["loss"] if seat in own else finding["loss"] / (len(sides) - 1)
            hopes[seat] = min(1, max(0, hope + gain))
        hopes[finding["seat"]] = chances
        # Among three or more, a search expects all to unite against it, so its despair proves nothing.
        if chances == 1 or (chances == 0 and len(sides) == 2):
            hopes = {seat: chances if seat in own else 1 - chances for seat in unheard}
        left = {game.team(seat) for seat in log.at(finding["seq"]).retired}
        shares = _shares(unheard | hopes, [side for side in sides if side not in left])
        yield [round(shares.get(game.team(seat), 0), 3) for seat in range(game.seats)]


def _shares(hopes: Mapping[int, float], sides: Collection[Side]) -> dict[Side, float]:
    """Together the sides hope for more or less than the one win that there is. Each bears as much of that."""
    claimed = {side: fmean(hopes[seat] for seat in side) for side in sides}
    excess = (sum(claimed.values()) - 1) / len(sides)
    shares = {side: max(0, claim - excess) for side, claim in claimed.items()}
    return {side: share / sum(shares.values()) for side, share in shares.items()}
