import logging

from games import IllegalMove, catalog
from records import snapshots
from records.seating import read_tables
from yonder.jobs.registry import job, stopping

logger = logging.getLogger(__name__)


@job(snapshots.FOLLOWER.waiting, patience=3)
def make_snapshots(_: str) -> None:
    """Each match leaves the backlog first. If its snapshot is then lost, its next opening asks again."""
    while not stopping.is_set() and (taken := snapshots.FOLLOWER.take(1, match__game__in=catalog.slugs())):
        try:
            for table in read_tables(list(taken)).values():
                snapshots.store(table.id, table.log)
        except (ValueError, IllegalMove):
            logger.exception("Match %s cannot be replayed, so it has no snapshot.", *taken)
