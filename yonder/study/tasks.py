import threading

from yonder.jobs.registry import job, stopping
from yonder.study.actions import explorer, imports, indexing

importers = threading.Semaphore(3)


@job(
    "SELECT id FROM study_import WHERE status = 'running' AND updated_at < now() - interval '5 s'", patience=5
)
def run_import(import_id: str) -> None:
    if importers.acquire(blocking=False):  # or else the sweep asks again
        try:
            imports.run(import_id, stopping)
        finally:
            importers.release()


@job(explorer.FOLLOWER.waiting, patience=3)
def tally_openings(_: str) -> None:
    while not stopping.is_set() and explorer.tally_some():
        pass


@job(indexing.FOLLOWER.waiting, patience=3)
def index_positions(_: str) -> None:
    while not stopping.is_set() and indexing.add_some():
        pass
