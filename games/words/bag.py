"""Tiles are letters, and any number of them is a string."""

from string import ascii_lowercase

COUNTS = (11, 3, 4, 6, 17, 3, 4, 4, 10, 1, 2, 6, 4, 9, 10, 4, 1, 9, 8, 9, 5, 2, 3, 1, 3, 1)
FULL_BAG = "".join(letter * count for letter, count in zip(ascii_lowercase, COUNTS, strict=True))


def lacking(tiles: str, wanted: str) -> str:
    """The wanted letters that the tiles cannot supply."""
    return "".join(letter * (wanted.count(letter) - tiles.count(letter)) for letter in sorted(set(wanted)))


def without(tiles: str, taken: str) -> str:
    """The rest keep their order. Of equal tiles, the last go first."""
    rest = tiles[::-1]
    for letter in taken:
        rest = rest.replace(letter, "", 1)
    return rest[::-1]


def together(*parts: str) -> str:
    return "".join(sorted("".join(parts)))


def listed(letters: str) -> str:
    return ", ".join(letters.upper())
