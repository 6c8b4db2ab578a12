"""Background work goes on beside what a hung process or a transaction holds."""

from tests.support.club import eventually
from yonder.local.running import JOBS_AT_ONCE

DUE_SOON = "UPDATE tournaments_tournament SET due_at = now() + interval '1 s' WHERE id = ANY (%s)"
HOLD = "SELECT FROM tournaments_tournament WHERE id = ANY (%s) FOR NO KEY UPDATE"
WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"


def test_a_tournament_starts_while_the_jobs_of_others_wait_for_a_lock(club, event):
    held = [event(2).id for _ in range(JOBS_AT_ONCE)]
    with club.database() as database:
        database.execute(DUE_SOON, [held])
        with database.transaction():
            database.execute(HOLD, [held])
            eventually(lambda: database.execute(WAITING).fetchone()[0] >= JOBS_AT_ONCE, seconds=60)
            free = event(2, starts_at="2020-01-01T00:00:00Z")
            eventually(lambda: free.status() == "running")
