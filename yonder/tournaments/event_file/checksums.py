"""Checksums, which show an edit that changes no result, and let two copies of a file be compared."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import orjson

SUMMED = ("entries", "pairings", "decisions")  # each of whose rows has a checksum


def _canonical(value: Any) -> Any:
    """Some programs save 1.0 as 1."""
    if isinstance(value, dict):
        return {name: _canonical(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_canonical, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _sha(fields: Mapping[str, Any], *left_out: str) -> str:
    kept = {name: value for name, value in fields.items() if name not in left_out}
    return sha256(orjson.dumps(_canonical(kept), option=orjson.OPT_SORT_KEYS)).hexdigest()


def of_row(row: Mapping[str, Any]) -> str:
    return _sha(row, "checksum")[:16]


def of_event(event: Mapping[str, Any]) -> str:
    """The records count through their heads, which the pairings have."""
    return _sha(event, "digest", "records")


def of_season(season: Mapping[str, Any]) -> str:
    return _sha({**season, "divisions": [one["digest"] for one in season["divisions"]]}, "digest")
