"""How far a job has come. Nobody could read that in the database before its commit."""

from contextlib import suppress

from django.core.cache import cache
from redis import RedisError


def report(name: str, done: int, seconds: int) -> None:
    with suppress(RedisError):
        cache.set(name, done, seconds)


def reading(name: str) -> int | None:
    try:
        done: int | None = cache.get(name)
    except RedisError:
        return None
    return done
