"""A rule set in words, for one that has no rules page."""

from games.tafl.field import Field
from games.tafl.rule_sets import ATTACKER, ATTACKERS, KING, VIKING, KingFalls, Repetition, SpecialSquares

NAMES = {ATTACKER: "attackers", VIKING: "vikings", KING: "the king"}
KING_FALLS = {
    KingFalls.BY_FOUR: "on all four sides, so he is safe on an edge",
    KingFalls.BY_FOUR_OR_AT_THE_EDGE: "on every side that he has, even on an edge",
    KingFalls.BY_FOUR_NEAR_THE_THRONE: "on two opposite sides, or on all four when on or beside the throne",
    KingFalls.BY_TWO: "on two opposite sides",
}
REPETITIONS = {
    Repetition.MAKER_LOSES: "Whoever makes a position occur for the third time loses.",
    Repetition.MAKER_WINS: "Whoever makes a position occur for the third time wins.",
    Repetition.VIKINGS_LOSE: "If a position occurs for the third time, the vikings lose.",
    Repetition.DRAWS: "If a position occurs for the third time, the game is drawn.",
    Repetition.NOTHING: "Positions may be repeated.",
}


def _who(pieces: frozenset[str]) -> str:
    return " and ".join(name for piece, name in NAMES.items() if piece in pieces) or "nobody"


def _special(field: Field, name: str, kind: SpecialSquares) -> str:
    where = ", ".join(field.grid.names[square] for square in sorted(kind.squares))
    return (
        f"{name} ({where}) can be entered by {_who(kind.may_stop)}, and passed by {_who(kind.may_pass)}. "
        f"It helps to capture {_who(kind.hostile_when_empty)} when it is empty, "
        f"and {_who(kind.hostile_when_held)} when it is held."
    )


def in_markdown(field: Field) -> str:
    rules = field.rule_set
    lines = [
        f"The {'attackers' if rules.first == ATTACKERS else 'vikings'} move first.",
        "Pieces move like rooks in chess.",
        "A soldier is captured when an enemy moves so that it stands between two enemies.",
        f"The vikings win when the king reaches {'an edge' if rules.escapes_at_edge else 'a refuge'}.",
        f"The attackers win by closing the king in {KING_FALLS[rules.king_falls]}.",
    ]
    for name, kind in ("A refuge", rules.corners), ("The throne", rules.throne):
        if kind.squares:
            lines.append(_special(field, name, kind))
    if not rules.king_strikes:
        lines.append("The king's own move captures nothing.")
    if not rules.king_flanks:
        lines.append("Nobody can be captured against the king.")
    if rules.longest_wall:
        lines.append(
            "A row along the edge is captured when it is shut in at both ends and in front (a shieldwall)."
        )
    if rules.longest_wall and not rules.corner_closes_wall:
        lines.append("A refuge does not close a shieldwall.")
    if rules.front_closes_wall:
        lines.append("The last piece of a shieldwall may come in front of the row.")
    if rules.has_linnaean_capture:
        lines.append(
            "With three attackers round the king on the throne, his last guard can be captured against him."
        )
    if rules.has_encirclement:
        lines.append("The attackers win by cutting every viking off from the edge.")
    if rules.has_exit_fort:
        lines.append(
            "The vikings win if the king can move on an edge, behind a wall that cannot be captured."
        )
    lines += [REPETITIONS[rules.repetition], "Whoever has no legal move loses."]
    return "This match has its own rules.\n\n" + "".join(f"- {line}\n" for line in lines)
