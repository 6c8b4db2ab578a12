"""Glyphs are PGN's numbered annotations. The common ones have signs, and the rest are written like $146."""

import re

SIGNS = {
    1: ("!", "Good move"),
    2: ("?", "Mistake"),
    3: ("!!", "Brilliant move"),
    4: ("??", "Blunder"),
    5: ("!?", "Interesting move"),
    6: ("?!", "Dubious move"),
    7: ("□", "Only move"),
    10: ("=", "Level"),
    13: ("∞", "Unclear"),
    14: ("+=", "The first side is slightly better"),
    15: ("=+", "The second side is slightly better"),
    16: ("±", "The first side is better"),
    17: ("∓", "The second side is better"),
    18: ("+-", "The first side is winning"),
    19: ("-+", "The second side is winning"),
    146: ("N", "Novelty"),
}
TYPED = {"⩲": 14, "+/=": 14, "⩱": 15, "=/+": 15, "+/-": 16, "-/+": 17, "+−": 18, "−+": 19, "~": 13}
NUMBERS = {sign: number for number, (sign, _) in SIGNS.items()} | TYPED
LARGEST = 255

Glyph = str | int


def number_of(glyph: object) -> int | None:
    if isinstance(glyph, str):
        glyph = int(glyph[1:]) if re.fullmatch(r"\$[0-9]{1,3}", glyph) else NUMBERS.get(glyph)
    return glyph if type(glyph) is int and 0 <= glyph <= LARGEST else None


def sign_of(glyph: Glyph) -> str:
    number = number_of(glyph)
    return SIGNS[number][0] if number in SIGNS else f"${number}"
