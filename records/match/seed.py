"""All that derives from a match's secret seed: its commitment, the dice and the hash chain.

docs/record.md describes these for other verifiers. Changing any of them needs a new FORMAT.
"""

import hmac
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import orjson

from records.match.events import LogEvent


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def salt(seed: bytes, seq: int) -> str:
    """Without it, a hidden move could be found by hashing every candidate."""
    return hmac.digest(seed, f"salt:{seq}".encode(), "sha256").hex()


def link(previous: str, salted: str, content: Mapping[str, Any]) -> str:
    canonical = orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    return sha256((previous + salted).encode() + canonical).hexdigest()


def event_hash(seed: bytes, previous: str, event: LogEvent) -> str:
    return link(previous, salt(seed, event.seq), event.content())


class SeededDice:
    """The draws for the n-th chance move of the surviving line, so that a takeback rolls the same again."""

    def __init__(self, seed: bytes, n: int) -> None:
        self.seed, self.n, self.draws = seed, n, 0

    def randrange(self, stop: int, /) -> int:
        digest = hmac.digest(self.seed, f"dice:{self.n}:{self.draws}".encode(), "sha256")
        self.draws += 1
        return int.from_bytes(digest, "big") % stop  # 256 bits leave no bias that could be measured
