"""Finds the plays that a rack can make with a vocabulary."""

from collections.abc import Iterator, Sequence
from functools import cache

from games.core.grid import Square
from games.lexi_lane.board import ACROSS, CENTRE, EMPTY, LINES, SIDES, Play, Run, fault, run_through
from games.words import first_from


class Finder:
    def __init__(self, letters: str, rack: str, words: Sequence[str], replacements: int) -> None:
        self.letters, self.rack, self.words, self.replacements = letters, rack, words, replacements
        filled = [square for square, letter in enumerate(letters) if letter != EMPTY]
        self.anchors = {other for square in filled for other in (square, *SIDES[square])} or {CENTRE}
        self.fitting = cache(self._fitting)

    def starts(self) -> list[tuple[str, Run]]:
        """Each way with the squares from which a word could reach a tile."""
        return [
            (way, line[n:])
            for way, lines in LINES.items()
            for line in lines
            for n in range(len(line) - 1)
            if (n == 0 or self.letters[line[n - 1]] == EMPTY)
            and self.anchors.intersection(line[n : n + len(self.rack)])
        ]

    def _fitting(self, square: Square, way: str) -> str:
        """The letters of the rack that leave the crossing word whole."""
        run = run_through(self.letters, square, ACROSS[way])

        def fits(letter: str) -> bool:
            word = "".join(letter if other == square else self.letters[other] for other in run)
            return len(run) == 1 or first_from(self.words, word) == word

        return "".join(
            letter for letter in sorted(set(self.rack)) if letter != self.letters[square] and fits(letter)
        )

    def plays(self, way: str, line: Run) -> Iterator[Play]:
        """Those that start on the line's first square."""

        def extend(word: str, rack: str, spare: int) -> Iterator[str]:
            if not (ahead := first_from(self.words, word)):
                return
            there = self.letters[line[len(word)]] if len(word) < len(line) else None
            if ahead == word and there in (None, EMPTY) and self.anchors.intersection(line[: len(word)]):
                yield word
            if there not in (None, EMPTY):
                yield from extend(f"{word}{there}", rack, spare)
            if there == EMPTY or (there and spare):
                for letter in self.fitting(line[len(word)], way):
                    if letter in rack:
                        yield from extend(
                            word + letter, rack.replace(letter, "", 1), spare - (there != EMPTY)
                        )

        plays = (Play(line[0], way, word) for word in extend("", self.rack, self.replacements))
        return (play for play in plays if not fault(self.letters, play))
