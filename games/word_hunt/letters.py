"""The grid of letters: how it is rolled, and what can be traced on it."""

from collections.abc import Iterator, Sequence
from functools import cache

from games.core.game import Dice, shuffled
from games.core.grid import DIAGONAL, STRAIGHT, grid_of
from games.words import first_from

SHORTEST = 3
Tiles = tuple[str, ...]  # row by row from the top

VOWELS = "a" * 9 + "e" * 14 + "i" * 7 + "o" * 7 + "u" * 2
COMMON = "s" * 9 + "t" * 8 + "r" * 8 + "n" * 6 + "l" * 6 + "d" * 4
OTHERS = [*("p" * 9 + "m" * 8 + "c" * 8 + "g" * 7 + "b" * 6 + "h" * 6 + "fwky" * 4 + "vvxzj"), "qu"]
MOST_ALIKE = 2


@cache
def neighbours(size: int) -> list[list[int]]:
    grid = grid_of(size, size)
    return [grid.neighbours(square, STRAIGHT + DIAGONAL) for square in grid.squares]


def roll(size: int, rng: Dice) -> Tiles:
    """Three tiles in eight are vowels, one or two a row. As many are common consonants, near the middle."""
    squares = size * size
    share = 3 * squares // 8
    rows = [shuffled(range(row * size, (row + 1) * size), rng) for row in shuffled(range(size), rng)]
    vowels = [row[turn] for turn in range(2) for row in rows][:share]
    rest = shuffled(set(range(squares)) - set(vowels), rng)
    places = vowels + sorted(rest, key=lambda square: -len(neighbours(size)[square]))
    sources: list[Sequence[str]] = ["e", "a", *[VOWELS] * (share - 2), "s", "tr", *[COMMON] * (share - 2)]
    sources += [OTHERS] * (squares - len(sources))
    tiles: dict[int, str] = {}
    for place, source in zip(places, sources, strict=True):
        so_far, most = list(tiles.values()), 1 if source is OTHERS else MOST_ALIKE + (size > 4)
        choices = [tile for tile in source if so_far.count(tile) < most]
        tiles[place] = choices[rng.randrange(len(choices))]
    return tuple(tiles[place] for place in range(squares))


def trace(tiles: Tiles, size: int, word: str) -> tuple[int, ...] | None:
    """The tiles of one way to spell the word."""
    failed: set[tuple[int, frozenset[int]]] = set()  # or a grid of one letter would take for ever

    def extend(way: tuple[int, ...], rest: str) -> tuple[int, ...] | None:
        if not rest:
            return way
        for square in neighbours(size)[way[-1]] if way else range(len(tiles)):
            if (
                square not in way
                and rest.startswith(tiles[square])
                and (step := (square, frozenset(way))) not in failed
            ):
                if found := extend((*way, square), rest[len(tiles[square]) :]):
                    return found
                failed.add(step)
        return None

    letters = "".join(tiles)
    return (
        extend((), word) if all(word.count(letter) <= letters.count(letter) for letter in set(word)) else None
    )


def solve(tiles: Tiles, size: int, words: Sequence[str]) -> list[str]:
    """All of the sorted words that are on the grid."""

    def extend(square: int, used: int, spelt: str) -> Iterator[str]:
        if ahead := first_from(words, spelt):
            if ahead == spelt and len(spelt) >= SHORTEST:
                yield spelt
            for other in neighbours(size)[square]:
                if not used >> other & 1:
                    yield from extend(other, used | 1 << other, spelt + tiles[other])

    return sorted({word for square, tile in enumerate(tiles) for word in extend(square, 1 << square, tile)})
