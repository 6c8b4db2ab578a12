from collections.abc import Sequence
from itertools import combinations_with_replacement

from games.core import svg
from games.core.game import Dice, IllegalMove
from games.core.scene import Sprite

FACES = range(1, 7)
PIPS = ("4", "26", "246", "0268", "02468", "023568")  # by face, as places on a grid of three by three
SPRITES = {face: f"die-{face}" for face in FACES}
ODDS_OF_TWO = {(a, b): (1 if a == b else 2) / 36 for a, b in combinations_with_replacement(FACES, 2)}


def write(faces: Sequence[int]) -> str:
    return "roll:" + ",".join(map(str, faces))


def roll(rng: Dice, count: int = 1) -> str:
    return write([rng.randrange(6) + 1 for _ in range(count)])


def read(move: str, count: int = 1) -> tuple[int, ...]:
    faces = move.removeprefix("roll:").split(",")
    if not move.startswith("roll:") or len(faces) != count or not set(faces) <= set("123456"):
        raise IllegalMove(f"A roll is written like {write([5] * count)}.")
    return tuple(map(int, faces))


def faces_in(move: str) -> list[str]:
    """Empty for a move that is no roll."""
    return move.removeprefix("roll:").split(",") if move.startswith("roll:") else []


def describe(move: str) -> str:
    return "Rolled " + move.removeprefix("roll:").replace(",", " ")


def sprites() -> dict[str, Sprite]:
    """One that appears on a spot with a new id is shown being rolled."""
    body = svg.rect((0, 0), 84, 84, rx=16, fill="#fffdf6", stroke="#3a3026", stroke_width=4)
    return {
        SPRITES[face]: Sprite(
            f"die showing {face}",
            svg.join([body, *(svg.circle((int(n) % 3 * 22 - 22, int(n) // 3 * 22 - 22), 8) for n in pips)]),
            faces=list(SPRITES.values()),
        )
        for face, pips in zip(FACES, PIPS, strict=True)
    }
