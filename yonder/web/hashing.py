"""Hashing a password takes a core for a good part of a second, so a crowd that logs in takes turns."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from django.contrib.auth.hashers import PBKDF2PasswordHasher, get_hasher
from django.db import connection

NICENESS = 5
LIGHTER = 25  # times, for a password that nobody chose


def _give_way() -> None:
    """Each web process has its own hashers, and together they could still take every core."""
    if sys.platform == "linux":  # elsewhere, this would slow the whole process
        os.nice(NICENESS)


def _spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, cores - 1)


_hashers = ThreadPoolExecutor(_spare_cores(), "hasher", initializer=_give_way)


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's own hash. Checking a password comes through `encode` too."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            connection.close()  # back to the pool; the next query takes another
        return _hashers.submit(super().encode, password, salt, iterations).result()


def hash_random(password: str) -> str:
    """A random password is in no list of likely ones and opens nothing else, so fewer rounds protect it."""
    hasher = cast(QueuedHasher, get_hasher())
    return hasher.encode(password, hasher.salt(), hasher.iterations // LIGHTER)
