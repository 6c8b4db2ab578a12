"""The lines and boxes of a grid of dots. A set of lines is an int, with a bit for each."""

from functools import cache
from itertools import chain, pairwise

from games.core.grid import grid_of


class Paper:
    def __init__(self, cols: int, rows: int) -> None:
        self.dots = dots = grid_of(cols + 1, rows + 1)
        ends = [(dot, other) for dot in dots.squares for other in dots.neighbours(dot, ((1, 0), (0, 1)))]
        self.lines = {f"{dots.names[a]}-{dots.names[b]}": 1 << index for index, (a, b) in enumerate(ends)}
        bits = dict(zip(ends, self.lines.values(), strict=True))
        # Each box is named by its bottom left dot, and is the set of its four sides.
        self.boxes = {
            dots.names[dot]: bits[dot, dot + 1]
            | bits[dot, above]
            | bits[dot + 1, above + 1]
            | bits[above, above + 1]
            for dot in dots.squares
            if dots.rays[dot][1, 1] and (above := dot + dots.cols)
        }
        sides = list(enumerate(self.boxes.values()))
        # The one or two boxes at each line, as (index, sides)
        self.beside = {line: [box for box in sides if box[1] & bit] for line, bit in self.lines.items()}

    def rows(self) -> list[list[str]]:
        """From the top: the lines across, then the upright lines with the boxes between them, and so on."""
        dots, rows = self.dots.names_in_rows, []
        for above, row in zip([(), *dots], dots, strict=False):
            if above:
                pairs = [(f"{dot}-{top}", dot) for dot, top in zip(row, above, strict=True)]
                rows.append(list(chain(*pairs))[:-1])
            rows.append([f"{left}-{right}" for left, right in pairwise(row)])
        return rows


@cache
def paper_of(cols: int, rows: int) -> Paper:
    return Paper(cols, rows)
