"""The two-seat formats whose pairings follow from the seeds: round robin and knockout."""

from collections.abc import Sequence

from yonder.pairing.crosstable import Seating


def berger(seeds: Sequence[int], number: int) -> list[Seating]:
    """A round of FIDE's Berger tables. The second cycle repeats the first with the sides swapped."""
    size = len(seeds) + len(seeds) % 2
    cycle, turn = divmod(number - 1, size - 1)
    pivot = turn * size // 2
    boards = [((pivot + n) % (size - 1), (pivot - n) % (size - 1)) for n in range(1, size // 2)]
    top = (size - 1, pivot % (size - 1)) if turn % 2 else (pivot % (size - 1), size - 1)
    tables = [tuple(seeds[place] for place in board if place < len(seeds)) for board in (top, *boards)]
    return sorted((table[::-1] if cycle % 2 else table for table in tables), key=len, reverse=True)


def round_robin_rounds(players: int, seats: int) -> int:
    """Enough for all to meet once. At larger tables they may not quite."""
    return players - 1 + players % 2 if seats == 2 else -(-(players - 1) // (seats - 1))


def knockout_rounds(players: int) -> int:
    return max(1, (players - 1).bit_length())


def bracket(seeds: Sequence[int]) -> list[int | None]:
    """The first round's slots, two to a pairing. The best seeds meet as late as can be, and get the byes."""
    places = [0]
    for _ in range(knockout_rounds(len(seeds))):
        places = [one for place in places for one in (place, 2 * len(places) - 1 - place)]
    return [seeds[place] if place < len(seeds) else None for place in places]
