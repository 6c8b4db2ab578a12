"""Letter tiles as sprites."""

from collections.abc import Iterable
from string import ascii_lowercase

from games.core import svg
from games.core.scene import Sprite

IVORY, SHADE, INK = "#fbf1d8", "#b89a64", "#2e241a"


def sprites(
    prefix: str = "tile",
    faces: Iterable[str] = ascii_lowercase,
    paints: tuple[str, str, str] = (IVORY, SHADE, INK),
    corner: float = 13,
) -> dict[str, Sprite]:
    """Named like tile-a. The paints are the top, the edge and the letter."""
    top, edge, ink = paints
    body = svg.join(
        [svg.rect((0, 2), 90, 90, rx=corner, fill=edge), svg.rect((0, -1.5), 90, 87, rx=corner, fill=top)]
    )
    kind = "" if prefix == "tile" else f"{prefix} "
    return {
        f"{prefix}-{face}": Sprite(
            kind + face.upper(),
            svg.join(
                [
                    body,
                    svg.text(
                        (0, -1), face.title(), 58 if len(face) == 1 else 46, fill=ink, font_weight="bold"
                    ),
                ]
            ),
            letters=face,
        )
        for face in faces
    }
