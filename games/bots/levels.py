from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """Weak levels err as people do: they look a short way ahead, and misjudge what they see."""

    name: str
    depths: tuple[int, ...]  # how many moves ahead it looks: one of these, drawn for each move
    blur: float  # the spread of its misjudgement, where 100 is a pawn's worth
    playouts: int  # the most that it samples, in games without an evaluation
    patience: float  # the share of its time that it may use
    careful: bool  # sees exchanges through, and never overlooks a win or a loss in one


LEVELS = {
    1: Level("Beginner", depths=(1, 1, 2), blur=140, playouts=12, patience=0.2, careful=False),
    2: Level("Casual", depths=(1, 2, 2, 2), blur=55, playouts=60, patience=0.3, careful=False),
    3: Level("Steady", depths=(2, 3), blur=25, playouts=300, patience=0.4, careful=True),
    4: Level("Sharp", depths=(4, 5), blur=10, playouts=1_500, patience=0.6, careful=True),
    5: Level("Strongest", depths=(64,), blur=2, playouts=200_000, patience=0.95, careful=True),
}
