"""The values in which kinds of tafl differ. The rules and the search kernel both read them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RuleSet:
    size: int
    # The squares at the start. The other three sides repeat them, and the king is in the centre.
    attackers: str
    vikings: str
    longest_wall: int = 3  # the most pieces in a row along the edge that are captured together


BY_SIZE = {
    7: RuleSet(7, "d1 d2", "d3"),
    9: RuleSet(9, "d1 e1 f1 e2", "e3 e4"),
    11: RuleSet(11, "d1 e1 f1 g1 h1 f2", "f4 e5 f5"),
}
