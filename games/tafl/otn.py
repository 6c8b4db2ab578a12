"""Reads an OpenTafl rules string, such as "dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from games.core.grid import grid_of
from games.tafl.rule_sets import (
    ANY_LENGTH,
    ATTACKER,
    ATTACKERS,
    EMPTY,
    KING,
    VIKING,
    VIKINGS,
    KingFalls,
    Repetition,
    RuleSet,
    SpecialSquares,
    corners_of,
    throne_of,
)

Value = TypeVar("Value")

SIZES = range(5, 20)
PIECES = {"t": ATTACKER, "T": VIKING, "K": KING}
SPECIAL_PIECES = {
    "n": "knights",
    "c": "commanders",
    "m": "mercenaries",
    "g": "guards",
    "k": "an attacking king",
}
YES_OR_NO = {"y": True, "n": False}
KING_FALLS = {
    "s": KingFalls.BY_FOUR,
    "y": KingFalls.BY_FOUR,
    "m": KingFalls.BY_FOUR_OR_AT_THE_EDGE,
    "c": KingFalls.BY_FOUR_NEAR_THE_THRONE,
    "w": KingFalls.BY_TWO,
    "n": KingFalls.BY_TWO,
}
ARMS = {"y": (True, True), "h": (True, False), "a": (False, True), "n": (False, False)}  # strikes, flanks
REPETITIONS = {
    "d": Repetition.DRAWS,
    "w": Repetition.MAKER_WINS,
    "l": Repetition.MAKER_LOSES,
    "i": Repetition.NOTHING,
}
# Each with the values that turn it off
UNSUPPORTED = {
    "ber": ("berserk moves", ("n",)),
    "kj": ("a king that jumps", ("n",)),
    "afor": ("fortresses", ("",)),
    "dfor": ("fortresses", ("",)),
}
# These are about pieces and squares that no supported game has.
HARMLESS = re.compile(r"name|[ncmg]j|[ad]for(h|p|s|re)")


class _Settings(dict[str, str]):
    """Each is taken out as it is read, so that those which are left are unknown."""

    def choice(self, key: str, meanings: Mapping[str, Value], default: str) -> Value:
        if (value := self.pop(key, default)) not in meanings:
            raise ValueError(f"{key}: must be one of {', '.join(meanings)}")
        return meanings[value]

    def pieces(self, key: str, default: frozenset[str]) -> frozenset[str]:
        if (letters := self.pop(key, None)) is None:
            return default
        if not re.fullmatch("[tcnkmg]*", letters.lower()):
            raise ValueError(f"{key}: must be letters of pieces, such as tTK")
        return frozenset(PIECES[letter] for letter in letters if letter in PIECES)

    def special_squares(self, key: str, size: int, usual: SpecialSquares) -> SpecialSquares:
        squares, by_name = usual.squares, grid_of(size, size).by_name
        if (listed := self.pop(key, "default")) != "default":
            names = set(filter(None, listed.split(",")))
            if not names <= by_name.keys():
                raise ValueError(
                    f"{key}: names {min(names - by_name.keys())}, which is no square of this board"
                )
            squares = frozenset(by_name[name] for name in names)
        may_stop, held = (
            self.pieces(f"{key}s", usual.may_stop),
            self.pieces(f"{key}h", usual.hostile_when_held),
        )
        may_return = self.pieces(f"{key}re", may_stop)
        if key == "cen" and len(squares) > 1 and not may_stop <= may_return:
            raise ValueError(
                "Yonder does not play a throne of several squares that cannot be entered again (cenre:)"
            )
        empty = self.pieces("cenhe", usual.hostile_when_empty) if key == "cen" else held
        return SpecialSquares(
            squares, may_stop & may_return, self.pieces(f"{key}p", usual.may_pass), empty, held
        )


def read_rules(text: str) -> RuleSet:
    """ValueError names what is malformed, or the rule that Yonder does not play."""
    settings = _Settings()
    for entry in text.split():
        key, colon, value = entry.partition(":")
        if not colon or key in settings:
            raise ValueError(f"{entry[:30]!r} must be a setting such as dim:11, and be there only once")
        if not HARMLESS.fullmatch(key):
            settings[key] = value
    size = settings.choice("dim", {str(size): size for size in SIZES}, "")
    _refuse_unsupported(settings, size)
    strikes, flanks = settings.choice("ka", ARMS, "y")
    wall = settings.choice("sw", {"n": None, "w": False, "s": True}, "n")
    rule_set = RuleSet(
        size,
        _read_start(settings, size),
        settings.special_squares("cor", size, corners_of(size)),
        settings.special_squares("cen", size, throne_of(size)),
        first=settings.choice("atkf", {"y": ATTACKERS, "n": VIKINGS}, "y"),
        escapes_at_edge=settings.choice("esc", {"c": False, "e": True}, "c"),
        king_falls=settings.choice("ks", KING_FALLS, "s"),
        king_strikes=strikes,
        king_flanks=flanks,
        front_closes_wall=not settings.choice("swf", YES_OR_NO, "y") and wall is not None,
        has_linnaean_capture=settings.choice("linc", YES_OR_NO, "n"),
        has_encirclement=settings.choice("surf", YES_OR_NO, "y"),
        has_exit_fort=settings.choice("efe", YES_OR_NO, "n"),
        repetition=settings.choice("tfr", REPETITIONS, "d"),
    )
    if settings:
        raise ValueError(f"Yonder does not know the setting {min(settings)[:30]}:")
    return rule_set if wall is None else replace(rule_set, longest_wall=ANY_LENGTH, corner_closes_wall=wall)


def _refuse_unsupported(settings: _Settings, size: int) -> None:
    for key, (name, off) in UNSUPPORTED.items():
        if settings.pop(key, off[0]) not in off:
            raise ValueError(f"Yonder does not play {name} ({key}:)")
    if any(not _is_no_limit(speed, size) for speed in _speeds_that_count(settings.pop("spd", ""))):
        raise ValueError("Yonder does not play speed limits (spd:)")


def _speeds_that_count(listed: str) -> list[str]:
    """A long list has a speed for each of the attackers' pieces, "tcnk…", and then for the vikings'."""
    speeds = list(filter(None, listed.split(",")))
    vikings = len(speeds) // 2
    return [speeds[0], speeds[vikings], speeds[vikings + 3]] if len(speeds) >= 8 else speeds


def _is_no_limit(speed: str, size: int) -> bool:
    return speed == "-1" or (bool(re.fullmatch("[0-9]{1,3}", speed)) and int(speed) >= size - 1)


def _read_start(settings: _Settings, size: int) -> str:
    if ("start" in settings) == ("starti" in settings):
        raise ValueError("it needs one starting position, as start: or starti:")
    if "start" in settings:
        return read_position(settings.pop("start"), size)
    return read_position("/".join(reversed(settings.pop("starti").split("/"))), size)


def read_position(record: str, size: int) -> str:
    """A position record, which begins with rank 1."""
    if special := next((one for one in record if one not in PIECES and one.lower() in SPECIAL_PIECES), None):
        raise ValueError(f"Yonder does not play special pieces, such as {SPECIAL_PIECES[special.lower()]}")
    rows = record.strip("/").split("/")
    if len(rows) != size:
        raise ValueError(f"the position has {len(rows)} ranks, and the board has {size}")
    cells = ""
    for row in rows:
        parts = re.findall("[0-9]{1,2}|.", row)
        rank = "".join(
            EMPTY * int(part) if part.isascii() and part.isdigit() else PIECES.get(part, "?")
            for part in parts
        )
        if len(rank) != size or "?" in rank:
            raise ValueError(
                f"the rank {row[:30]!r} must have {size} squares, written with t, T, K and numbers"
            )
        cells += rank
    if cells.count(KING) != 1 or ATTACKER not in cells:
        raise ValueError("the position needs one king, and at least one attacker")
    return cells
