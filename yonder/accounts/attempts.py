"""Attempts to log in. A classroom shares one address, so typos stop counting once their name is in."""

from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

from yonder.web.limits import LOGINS, LOGINS_FROM_ADDRESS


def _key(address: str, name: str) -> str:
    return LOGINS_FROM_ADDRESS.key(address, name)


def count(address: str, name: str) -> None:
    LOGINS_FROM_ADDRESS.hit(address)
    LOGINS.hit(address, name)
    with suppress(ValueError, RedisError):  # the window has just ended, or nothing is counted
        if not cache.add(_key(address, name), 1, LOGINS_FROM_ADDRESS.seconds):
            cache.incr(_key(address, name))


def forgive(address: str, name: str) -> None:
    """Attempts at other names go on counting, so a login of one's own buys no more guesses."""
    with suppress(RedisError):
        attempts = cache.get(_key(address, name), 0)
        if cache.delete(_key(address, name)):
            LOGINS_FROM_ADDRESS.give_back(address, amount=attempts)
