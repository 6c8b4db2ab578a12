"""`yonder rebuild`: every projection, afresh from the logs and the arbiters' decisions."""

import orjson

from games import IllegalMove, catalog
from records import snapshots
from records.append import projection
from records.log import Log
from records.models import Match
from records.seating import read_unfolded
from yonder.leagues.actions import tables
from yonder.local.errors import CommandError
from yonder.play.actions import imported_names
from yonder.ratings.actions import counting, scoring
from yonder.study.actions import explorer, indexing, rendering
from yonder.tournaments.actions import ratings

BATCH = 100


def rebuild_all() -> str:
    count, mended, last = 0, 0, ""
    in_order = Match.objects.filter(game__in=catalog.slugs()).order_by("id").values_list("id", flat=True)
    while ids := list(in_order.filter(id__gt=last)[:BATCH]):
        count, mended, last = count + len(ids), mended + _mend(ids), ids[-1]
    snapshots.forget_all()
    explorer.forget()
    explorer.tally_all()
    indexing.rebuild()
    imported_names.rebuild()
    rendering.rebuild()
    counting.rebuild(ratings.count_all_rulings)
    scoring.rebuild()
    tables.rebuild()
    missing = Match.objects.exclude(game__in=catalog.slugs()).values_list("game", flat=True).distinct()
    skipped = [f"The game {slug!r} is not installed. Run this again when it is back." for slug in missing]
    return "\n".join([f"Replayed {count:,} matches, and mended the rows of {mended:,}.", *skipped])


def _mend(ids: list[str]) -> int:
    rows, mended = {row["id"]: row for row in Match.objects.filter(id__in=ids).values()}, 0
    for table, events in read_unfolded(list(rows)):
        try:
            columns = projection(Log(events).match)
        except (ValueError, IllegalMove) as error:
            raise CommandError(f"Match {table.id} cannot be replayed: {error}") from None
        columns["outcome"] = orjson.loads(orjson.dumps(columns["outcome"]))
        if any(pair not in rows[table.id].items() for pair in columns.items()):
            # Unless a move has come in since the row was read, and has set it right itself.
            unmoved = Match.objects.filter(id=table.id, seq=rows[table.id]["seq"])
            mended += unmoved.exclude(events__seq__gt=columns["seq"]).update(**columns)
    return mended
