"""Chains of boxes: taking them, declining their last two, and opening them. A line is a bit."""

from collections.abc import Iterator
from functools import cache, lru_cache

from games.dots_and_boxes.paper import Paper

CHAIN_TOLL, LOOP_TOLL = 2, 4  # the boxes given up to make the other open the next chain too


class Chains:
    def __init__(self, paper: Paper) -> None:
        self.boxes = list(paper.boxes.values())
        self.names = {bit: name for name, bit in paper.lines.items()}
        self.beside = {
            paper.lines[name]: [sides for _, sides in boxes] for name, boxes in paper.beside.items()
        }

    def beyond(self, free: int, box: int, line: int) -> int:
        """The free sides of the box across a line from another. 0 at the edge."""
        return (sum(self.beside[line]) - box) & free

    def walk(self, free: int, box: int, line: int) -> Iterator[tuple[int, int]]:
        """From a box across a line, each box with two free sides, with the side that leads on."""
        first = line
        while (ahead := self.beyond(free, box, line)).bit_count() == 2:
            box, line = sum(self.beside[line]) - box, ahead ^ line
            yield box, line
            if line == first:
                return

    def captures(self, free: int) -> list[int]:
        """If a box can be taken: one line that is sure to be right, or each way to take or decline."""
        choices = []
        for box in self.boxes:
            if (line := box & free).bit_count() == 1:
                rest = list(self.walk(free, box, line))
                is_loop = self.beyond(free, *(rest or [(box, line)])[-1]).bit_count() == 1
                if len(rest) != 1 + is_loop:
                    return [line]
                choices += [line, rest[0][1]]
        return list(dict.fromkeys(choices))

    def split(self, free: int) -> tuple[list[int], list[int]]:
        """With no box to take: the lines that give none away, and one of each chain, shortest first."""
        safe, chains, seen = [], [], 0
        for line, boxes in self.beside.items():
            if line & free & ~seen:
                if not (linked := [box for box in boxes if (box & free).bit_count() == 2]):
                    safe.append(line)
                    continue
                lines = {line, other := linked[0] & free ^ line}
                lines.update(side for way in (line, other) for _, side in self.walk(free, linked[0], way))
                seen |= sum(lines)
                # Two boxes are opened between them, so that they cannot be declined.
                inner = (
                    one for one in lines if [(box & free).bit_count() for box in self.beside[one]] == [2, 2]
                )
                chains.append((len(lines), next(inner, line)))
        return safe, [line for _, line in sorted(chains)]

    def closed_by(self, free: int, line: int) -> int:
        return sum(box & free == line for box in self.beside[line])

    def run(self, free: int, line: int) -> tuple[int, int, int]:
        """After an opening line: the boxes that fall, the toll for declining the last, and the lines left."""
        free, taken, toll, exposed = free ^ line, 0, CHAIN_TOLL, [*self.beside[line]]
        for box in exposed:
            if (side := box & free).bit_count() == 1:
                closed = self.closed_by(free, side)
                free, taken, toll = free ^ side, taken + closed, LOOP_TOLL if closed == 2 else CHAIN_TOLL
                exposed += self.beside[side]
        return taken, toll, free


@cache
def chains_of(paper: Paper) -> Chains:
    return Chains(paper)


@lru_cache(maxsize=50_000)
def margin(chains: Chains, free: int) -> int:
    """How many more of the remaining boxes the mover gets, if each opens the cheapest chain when they must.

    While there are safe lines it cannot be told who must open first, so the chains count for neither.
    """
    if captures := chains.captures(free):
        gains = ((chains.closed_by(free, line), margin(chains, free ^ line)) for line in captures)
        return max(closed + rest if closed else -rest for closed, rest in gains)
    safe, openings = chains.split(free)
    if safe or not openings:
        return 0
    taken, toll, left = min((chains.run(free, line) for line in openings), key=lambda run: run[0] - run[1])
    rest = margin(chains, left)
    return -max(taken + rest, taken - 2 * toll - rest) if taken > CHAIN_TOLL else -taken - rest
