from games.core import svg
from games.core.game import Dice, IllegalMove
from games.core.scene import Sprite

PIPS = ("4", "26", "246", "0268", "02468", "023568")  # by face, as places on a grid of three by three


def roll(rng: Dice, count: int = 1) -> str:
    return "roll:" + ",".join(str(rng.randrange(6) + 1) for _ in range(count))


def read(move: str, count: int = 1) -> list[int]:
    faces = move.removeprefix("roll:").split(",")
    if not move.startswith("roll:") or len(faces) != count or not set(faces) <= set("123456"):
        raise IllegalMove(f"A roll is written like roll:{','.join('5' * count)}.")
    return [int(face) for face in faces]


def sprites() -> dict[str, Sprite]:
    """Named die-1 to die-6."""
    body = svg.rect((0, 0), 84, 84, rx=16, fill="#fffdf6", stroke="#3a3026", stroke_width=4)
    return {
        f"die-{face}": Sprite(
            f"die showing {face}",
            svg.join([body, *(svg.circle((int(n) % 3 * 22 - 22, int(n) // 3 * 22 - 22), 8) for n in pips)]),
        )
        for face, pips in enumerate(PIPS, start=1)
    }
