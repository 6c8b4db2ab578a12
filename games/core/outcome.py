from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `reason` is a short lower-case phrase, such as "king captured"."""

    winners: tuple[int, ...]
    reason: str
    ranks: tuple[int, ...]
    scores: tuple[int, ...] | None = None

    @classmethod
    def win(cls, winners: int | Iterable[int], reason: str, seats: int = 2) -> Self:
        best = {winners} if isinstance(winners, int) else set(winners)
        return cls.ranked([seat in best for seat in range(seats)], reason)

    @classmethod
    def draw(cls, reason: str, seats: int = 2) -> Self:
        return cls((), reason, (1,) * seats)

    @classmethod
    def ranked(cls, merits: Sequence[Any], reason: str, scores: Sequence[int] | None = None) -> Self:
        """Ranks the seats by any comparable merit, highest first. A tie of all seats is a draw."""
        ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
        best = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
        all_tied = len(best) == len(ranks) > 1
        return cls(() if all_tied else best, reason, ranks, None if scores is None else tuple(scores))
