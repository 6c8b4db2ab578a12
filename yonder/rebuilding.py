"""`yonder rebuild`: every projection, afresh from the logs and the arbiters' decisions."""

import orjson

from records.append import projection
from records.models import Match
from records.seating import read_table
from yonder.leagues import tables
from yonder.ratings import counting
from yonder.study import explorer
from yonder.tournaments import deciding


def rebuild_all() -> str:
    count = mended = 0
    for match_id in Match.objects.values_list("id", flat=True).iterator():
        columns = projection(read_table(match_id).log.match)
        columns["outcome"] = orjson.loads(orjson.dumps(columns["outcome"]))
        row = Match.objects.filter(id=match_id)
        if row.values(*columns).first() != columns:
            # Unless a move has come in since the replay, and has set the row right itself.
            mended += row.exclude(events__seq__gt=columns["seq"]).update(**columns)
        count += 1
    explorer.forget()
    explorer.tally_all()
    counting.rebuild(deciding.rate_all_rulings)
    tables.rebuild()
    return f"Replayed {count:,} matches, and mended the rows of {mended:,}."
