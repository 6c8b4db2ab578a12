"""How far a job has come with a table. Nobody could read that in the database before its commit."""

from contextlib import suppress
from typing import Any

from django.core.cache import cache
from redis import RedisError

from yonder.leagues.models import HistoryUpload, League, RosterUpload, Upload


def report(upload: Upload, done: int) -> None:
    with suppress(RedisError):
        cache.set(upload.progress_key, done, 600)


def latest(kind: type[RosterUpload | HistoryUpload], league: League) -> dict[str, Any] | None:
    if not (one := kind.objects.filter(league=league).defer("rows").first()):
        return None
    try:
        done = one.total if one.status == "done" else cache.get(one.progress_key, 0)
    except RedisError:
        done = 0
    return {"status": one.status, "done": done, "total": one.total, "problem": one.problem}
