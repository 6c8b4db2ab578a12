"""Tie-breaks by FIDE's codes, as records 202 and 212 list them."""

import re
from collections.abc import Iterable

RECORDS = ("202", "212")
CODES = {
    "direct_encounter": "DE",
    "buchholz": "BH",
    "buchholz_cut1": "BH/C1",
    "sonneborn_berger": "SB",
    "wins": "WIN",
}


def read(records: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those that Yonder has, in order, and the codes of the others."""
    listed = " ".join(line[3:].upper() for line in records if line.startswith(RECORDS))
    codes = dict.fromkeys(re.findall(r"[^\s,;]+", re.sub(r"\bBH[-:]C1\b", "BH/C1", listed)))
    names = {code: name for name, code in CODES.items()}
    others = [code for code in codes if code not in names and code != "PTS"]
    return [names[code] for code in codes if code in names], others


def records(names: Iterable[str]) -> list[str]:
    codes = [CODES[name] for name in names if name in CODES]
    return [f"202 {','.join(codes)}"] if codes else []
