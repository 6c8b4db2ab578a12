"""The table of a series, in which each player's best results count."""

from collections import defaultdict
from typing import Any

from yonder.tournaments import access
from yonder.tournaments.models import Series, Tournament
from yonder.tournaments.progress import Progress
from yonder.web.errors import found

NO_SUCH_SERIES = "There is no such series."


def series_of(series_id: str) -> Series:
    return found(Series.objects.filter(pk=series_id), NO_SUCH_SERIES)


def organises(user: access.Caller, series: Series) -> bool:
    return user.is_staff or (access.may_create(user) and user.pk == series.organiser_id)


def events_of(series: Series) -> list[Tournament]:
    return list(series.tournaments.order_by("created_at"))


def table(series: Series) -> list[dict[str, Any]]:
    """Each row has a result for each event, or None. Equal totals share a rank."""
    events, names = events_of(series), {}
    results: dict[frozenset[int], list[float | None]] = defaultdict(lambda: [None] * len(events))
    for index, progress in enumerate(Progress.of_all(events)):
        for row in progress.standings():
            entry = progress.by_number[row.player.number]
            if entry in progress.ever_paired and entry.players and entry.status != "disqualified":
                who = frozenset(player.pk for player in entry.players)
                names[who], results[who][index] = entry.name, row.player.points
    rows = [_row(names[who], own, series.best) for who, own in results.items()]
    rows.sort(key=lambda row: (-row["points"], row["player"]))
    totals = [row["points"] for row in rows]
    return [{"rank": totals.index(row["points"]) + 1} | row for row in rows]


def _row(name: str, results: list[float | None], best: int | None) -> dict[str, Any]:
    played = {index: points for index, points in enumerate(results) if points is not None}
    counted = sorted(played, key=lambda index: -played[index])[:best]
    return {
        "player": name,
        "points": round(sum(played[index] for index in counted), 6),
        "results": [
            None if points is None else {"points": points, "counts": index in counted}
            for index, points in enumerate(results)
        ],
    }


def shown(series: Series) -> dict[str, Any]:
    return {
        "id": series.id,
        "url": series.get_absolute_url(),
        "name": series.name,
        "best": series.best,
        "tournaments": [one.id for one in events_of(series)],
        "standings": table(series),
    }
