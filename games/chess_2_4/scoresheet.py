from games.core.scoresheet import Scoresheet


class Chess24Sheet(Scoresheet):
    """A roll is written as a move of its own, as in "3. a4 roll:5"."""

    variants = ("Chess 2^4", "Chess 2⁴")
