"""Writes a rule set as an OpenTafl rules string, as nearly as one can say it."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from games.core.grid import grid_of
from games.tafl import otn
from games.tafl.notation import AS_LETTERS, LETTERS
from games.tafl.rule_sets import ATTACKERS, EMPTY, Repetition, RuleSet, SpecialSquares, corners_of, throne_of

Value = TypeVar("Value")

DEFAULTS = {"esc:c", "surf:y", "tfr:d", "ka:y", "ks:s", "sw:n", "swf:y", "efe:n", "linc:n"}


def _code(meanings: Mapping[str, Value], value: Value) -> str:
    return next(code for code, meant in meanings.items() if meant == value)


def write_position(cells: str, size: int) -> str:
    ranks = (cells[start : start + size] for start in range(0, size * size, size))
    record = "/".join(ranks).translate(AS_LETTERS)
    return "/" + re.sub(f"[{EMPTY}]+", lambda gap: str(len(gap[0])), record) + "/"


def write_rules(rules: RuleSet, name: str = "") -> str:
    # The nearest that a string can say, and what OpenTafl's own Copenhagen has.
    repetition = Repetition.MAKER_WINS if rules.repetition == Repetition.VIKINGS_LOSE else rules.repetition
    wall = "s" if rules.corner_closes_wall else "w"
    settings = [
        f"dim:{rules.size}",
        *([f"name:{name}"] if name else []),
        f"esc:{'e' if rules.escapes_at_edge else 'c'}",
        f"surf:{_code(otn.YES_OR_NO, rules.has_encirclement)}",
        f"atkf:{_code(otn.YES_OR_NO, rules.first == ATTACKERS)}",
        f"tfr:{_code(otn.REPETITIONS, repetition)}",
        f"ka:{_code(otn.ARMS, (rules.king_strikes, rules.king_flanks))}",
        f"ks:{_code(otn.KING_FALLS, rules.king_falls)}",
        *_special_squares("cor", rules.corners, corners_of(rules.size), rules.size),
        *_special_squares("cen", rules.throne, throne_of(rules.size), rules.size),
        f"sw:{wall if rules.longest_wall else 'n'}",
        f"swf:{_code(otn.YES_OR_NO, not rules.front_closes_wall)}",
        f"efe:{_code(otn.YES_OR_NO, rules.has_exit_fort)}",
        f"linc:{_code(otn.YES_OR_NO, rules.has_linnaean_capture)}",
        f"start:{write_position(rules.start, rules.size)}",
    ]
    return " ".join(setting for setting in settings if setting not in DEFAULTS)


def _special_squares(key: str, kind: SpecialSquares, usual: SpecialSquares, size: int) -> Iterator[str]:
    if kind.squares != usual.squares:
        yield f"{key}:" + "".join(f"{grid_of(size, size).names[square]}," for square in sorted(kind.squares))
    lists = {"s": "may_stop", "p": "may_pass", "h": "hostile_when_held"}
    if key == "cen":
        lists["he"] = "hostile_when_empty"
    for ending, name in lists.items():
        if kind.squares and (pieces := getattr(kind, name)) != getattr(usual, name):
            yield f"{key}{ending}:" + "".join(letter for piece, letter in LETTERS.items() if piece in pieces)
