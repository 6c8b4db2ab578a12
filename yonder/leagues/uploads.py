"""How far a job has come with a table."""

from typing import Any

from yonder.jobs import meters
from yonder.leagues.models import HistoryUpload, League, RosterUpload, Upload


def report(upload: Upload, done: int) -> None:
    meters.report(upload.progress_key, done, 600)


def latest(kind: type[RosterUpload | HistoryUpload], league: League) -> dict[str, Any] | None:
    if not (one := kind.objects.filter(league=league).defer("rows").first()):
        return None
    done = one.total if one.status == "done" else meters.reading(one.progress_key) or 0
    return {"status": one.status, "done": done, "total": one.total, "problem": one.problem}
