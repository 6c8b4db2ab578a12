"""The signs that annotators print after a move, with or without a space."""

import re

from games import Actor, IllegalMove
from games.core.scoresheet import Scoresheet
from records.notes import glyphs

VARIANTS = {"TN": 146, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "+/−": 16, "−/+": 17, "+–": 18, "–+": 19}
VARIANTS |= {"+/–": 16, "–/+": 17, "+--": 18, "--+": 19, "≈": 10, "◻": 7, "☐": 7}
VARIANTS |= {"+—": 18, "—+": 19, "+/—": 16, "—/+": 17, "==": 10}
# ChessBase's numbers for a file, a diagonal, the centre, the two wings, a weak point and the ending.
VARIANTS |= {"⇔": 239, "⇗": 240, "⊞": 241, "⟫": 242, "⟪": 243, "✕": 244, "⊥": 245}
# These are printed before their move, such as "with the idea" and "better is".
BEFORE_MOVE = {"∆": 140, "Δ": 140, "△": 140, "∇": 141, "⌓": 142, "≤": 143, "RR": 145}
# PGN has one glyph for the first side, and the next for the second.
ABOUT_MOVER = {"○": 26, "⟳": 32, "↻": 32, "↑": 36, "→": 40, "⇆": 132, "⇄": 132, "⊕": 138}
ABOUT_MOVER |= dict.fromkeys(["=/∞", "=∞", "∞/=", "=/~", "=~", "~/=", "©"], 44)
ABOUT_OPPONENT = {"⊙": 22, "⨀": 22}
PRINTED = frozenset([*glyphs.NUMBERS, *VARIANTS, *BEFORE_MOVE, *ABOUT_MOVER, *ABOUT_OPPONENT])

# An N may also be a promotion, so it is tried later.
STUCK = "|".join(re.escape(sign) for sign in sorted(PRINTED) if not sign.isalpha())
SIGNED_MOVE = re.compile(rf"(.{{2,40}}?)({STUCK})-?")  # +-- is a longer way to print +-
ENDINGS = frozenset(sign[-1] for sign in PRINTED)
NOVELTY = re.compile(r"(.{2,40}?)T?N")


def number_of(sign: str, mover: Actor | None) -> int | None:
    is_second = isinstance(mover, int) and mover % 2 == 1
    if sign in ABOUT_MOVER:
        return ABOUT_MOVER[sign] + is_second
    if sign in ABOUT_OPPONENT:
        return ABOUT_OPPONENT[sign] + (not is_second)
    return VARIANTS.get(sign) or BEFORE_MOVE.get(sign) or glyphs.number_of(sign)


def read_move(sheet: Scoresheet, text: str, number: str) -> tuple[Actor, str, list[str]]:
    """Plays a move such as `Nf3+=` or `Nc6N`, and also gives the signs that are stuck to it."""
    signs: list[str] = []
    while text[-1] in ENDINGS and (signed := SIGNED_MOVE.fullmatch(text)):
        text, signs = signed[1], [signed[2], *signs]
    try:
        actor, move = sheet.read(text, number)
    except IllegalMove:
        if not (novelty := NOVELTY.fullmatch(text)):
            raise
        (actor, move), signs = sheet.read(novelty[1], number), ["N", *signs]
    has_no_check_sign = signs and signs[0] == "+=" and "+" not in text
    if has_no_check_sign and sheet.before_last().write(actor, move).text.endswith("+"):
        signs[0] = "="
    return actor, move, signs
