"""Numbers that know how they change with each weight, so that one evaluation gives all its slopes."""

from functools import total_ordering


def parts(number):
    return (number.value, number.slopes) if isinstance(number, Sloped) else (number, 0)


@total_ordering
class Sloped:
    """Its division does not round."""

    __slots__ = ("slopes", "value")
    __hash__ = None

    def __init__(self, value, slopes):
        self.value, self.slopes = value, slopes

    def __add__(self, other):
        if isinstance(other, Sloped):
            return Sloped(self.value + other.value, self.slopes + other.slopes)
        return Sloped(self.value + other, self.slopes)

    def __mul__(self, other):
        if isinstance(other, Sloped):
            return Sloped(self.value * other.value, self.slopes * other.value + other.slopes * self.value)
        return self if other == 1 else other and Sloped(self.value * other, self.slopes * other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __floordiv__(self, divisor):
        return self * (1 / divisor)

    def __eq__(self, other):
        return self.value == parts(other)[0]

    def __lt__(self, other):
        return self.value < parts(other)[0]
