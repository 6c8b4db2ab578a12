"""Puts a grid on screen."""

from games.core import svg
from games.core.grid import Grid
from games.core.scene import CELL, Spot
from games.core.svg import Point, Svg


class Layout:
    def __init__(self, grid: Grid, margin: float = 0) -> None:
        self.grid, self.margin = grid, margin
        self.width = grid.cols * CELL + 2 * margin
        self.height = grid.rows * CELL + 2 * margin
        self.middle = (self.width / 2, self.height / 2)
        self.centres = {name: self.point(*grid.place(square)) for square, name in enumerate(grid.names)}

    def point(self, col: float, row: float) -> Point:
        return self.margin + (col + 0.5) * CELL, self.height - self.margin - (row + 0.5) * CELL

    def spots(self) -> list[Spot]:
        return [Spot(name, x, y) for name, (x, y) in self.centres.items()]

    def pieces(self, rows: list[str], sprites: dict[str, str]) -> dict[str, str]:
        """The sprite on each square, from a board drawn as rows of characters."""
        cells = zip(self.grid.names, self.grid.from_rows(rows), strict=True)
        return {name: sprites[cell] for name, cell in cells if cell in sprites}

    def backdrop(self, fill: str) -> Svg:
        return svg.rect(self.middle, self.width, self.height, rx=16, fill=fill)

    def chequers(self, light: str, dark: str) -> Svg:
        return svg.join(
            svg.rect(centre, CELL, CELL, fill=light if sum(self.grid.place(square)) % 2 else dark)
            for square, centre in enumerate(self.centres.values())
        )

    def coordinates(self, colour: str, size: float = 24) -> Svg:
        """Files and ranks in the margin, along the bottom and left whichever way up the board is."""

        def labels(files_at: float, ranks_at: float) -> list[Svg]:
            grid = self.grid
            files = [((self.point(col, 0)[0], files_at), file) for col, file in enumerate(grid.files)]
            ranks = [((ranks_at, self.point(0, row)[1]), str(row + 1)) for row in range(grid.rows)]
            return [svg.text(centre, label, size, fill=colour) for centre, label in files + ranks]

        near = self.margin / 2
        upright = svg.group(*labels(self.height - near, near), data_angle=0)
        turned = svg.group(*labels(near, self.width - near), data_angle=180, display="none")
        return svg.join([upright, turned])
