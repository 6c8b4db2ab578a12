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
    solves: bool = False  # plays small games perfectly, and proves short wins in others
    selective: bool = False  # leaves out unlikely moves, so as to look deeper
    lapses: bool = False  # often moves without a thought, unless it can win at once


LEVELS = {
    1: Level("Beginner", depths=(1, 1, 2), blur=150, playouts=8, patience=0.3, careful=False, lapses=True),
    2: Level("Casual", depths=(1, 2, 2, 2), blur=80, playouts=40, patience=0.3, careful=False),
    3: Level("Steady", depths=(2, 2, 3), blur=40, playouts=150, patience=0.3, careful=True),
    4: Level("Sharp", depths=(3, 4, 5), blur=20, playouts=900, patience=0.4, careful=True),
    5: Level(
        "Strongest",
        depths=(64,),
        blur=1,
        playouts=200_000,
        patience=0.95,
        careful=True,
        solves=True,
        selective=True,
    ),
}
STRONGEST = max(LEVELS)
