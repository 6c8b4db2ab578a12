"""Asks the jobs worker for what is waiting. All of it follows from the database, so Redis can lose it."""

from cachetools import TTLCache

from yonder.celery import JOBS
from yonder.play.live import runtime
from yonder.play.live.summons import send_task

IMPORT_TASK, TALLY_TASK = "run_import", "tally_openings"
ASK_AGAIN_AFTER = 10  # seconds

WAITING = """
SELECT id FROM study_import WHERE status = 'running' AND updated_at < now() - interval '5 seconds'
UNION ALL
SELECT '' WHERE EXISTS (
    SELECT FROM records_match
    WHERE status = 'finished' AND visibility = 'public' AND fingerprint = '' AND NOT is_tallied)
"""

_asked: TTLCache[str, bool] = TTLCache(10_000, ASK_AGAIN_AFTER)


def ask_for_import(import_id: str) -> None:
    send_task(IMPORT_TASK, (import_id,), queue=JOBS, expires=60)


async def sweep() -> None:
    live = runtime.current()
    for (import_id,) in await live.store.database.rows(WAITING):
        if not import_id:
            live.celery.submit(send_task, TALLY_TASK, (), queue=JOBS, expires=60)
        elif import_id not in _asked:
            _asked[import_id] = True
            live.celery.submit(ask_for_import, import_id)
