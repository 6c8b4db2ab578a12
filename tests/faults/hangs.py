"""The faults in which something stands still: a process that gets SIGSTOP, or a lock that is held."""

import signal
import threading
import time
from collections import defaultdict
from contextlib import nullcontext, suppress

import psycopg

from tests.faults.cluster import PATIENCE, QUEUES, kill, send, stopped
from tests.support.club import alive, eventually

# By how often they come. Those that last until the process is replaced take longest.
HANGS = {
    "web stopped": 5,
    "web stopped for good": 2,
    "worker stopped": 3,
    "worker stopped for good": 2,
    "supervisor stopped": 1,
    "redis stopped": 2,
    "postgres stopped": 4,
    "backend stopped": 2,
    "rows held": 4,
    "table held": 3,
}
# The time for these must be given back, which takes a club that knows of both its web processes.
STOP_MOVES = ("web stopped", "web stopped for good", "postgres stopped", "rows held", "table held")
LONG = 3.5  # seconds; longer than any gap that counts as lag
UNDER_WAY = 500  # ms, for which a beat that had begun may still get through
REPLACED = "hangs. Replacing it."

SOME_MATCHES = """
SELECT id FROM records_match WHERE id IN (
    SELECT id FROM records_match WHERE status = 'playing' ORDER BY updated_at DESC LIMIT 4
) FOR NO KEY UPDATE
"""
BUSIEST_BACKEND = """
SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
ORDER BY state_change DESC LIMIT 1
"""


class Hangs:
    def __init__(self, cluster, outages):
        self.cluster, self.outages = cluster, outages
        self.replaced_before, self.to_replace = cluster.output().count(REPLACED), 0
        self.replacing = None
        # What the checks read, in milliseconds
        self.spans = []  # of all hangs
        self.holds = defaultdict(list)  # by match

    def strike(self, fault, rng):
        cluster = self.cluster
        if fault in STOP_MOVES:
            cluster.wait_until_steady()
        else:  # so these also strike a club that is still recovering
            eventually(lambda: cluster.base.process.poll() is None and cluster.servers_answer(), PATIENCE)
        web, began = rng.choice(cluster.webs).process.pid, time.time() * 1000
        if fault == "web stopped":
            self.outage(stopped([web]))
        elif fault == "web stopped for good":
            with stopped([web]):
                self.outage(nullcontext())
                kill([web])  # a lone `yonder web` has no supervisor
        elif fault == "worker stopped":
            cluster.stay_down(stopped(self.some_worker(rng)), rng.choice([0.5, LONG]))
        elif fault == "worker stopped for good":
            self.to_replace += 1
            send(signal.SIGSTOP, pids := self.some_worker(rng))
            self.replacing = threading.Thread(target=self.await_replacement, args=[pids, began])
            self.replacing.start()
        elif fault == "supervisor stopped":
            cluster.stay_down(stopped([cluster.base.process.pid]), 1)
        elif fault == "redis stopped":
            cluster.stay_down(cluster.suspended("redis"), rng.choice([0.5, LONG]))
        elif fault == "postgres stopped":
            self.outage(cluster.suspended("postgres"))
        elif fault == "backend stopped":
            cluster.stay_down(stopped(eventually(self.some_backend, PATIENCE)), rng.choice([0.5, LONG]))
        elif fault == "rows held":
            with cluster.holding(SOME_MATCHES) as held:
                span = cluster.stay_down(nullcontext(), LONG)
                for (match,) in held:
                    self.holds[match].append(span)
        else:
            self.outage(cluster.holding(f"LOCK {rng.choice(['records_event', 'records_match'])}"))
        self.spans.append((began, time.time() * 1000))

    def await_replacement(self, pids, began):
        """It takes ten seconds, in which other faults go on."""
        with stopped(pids), suppress(AssertionError):
            eventually(lambda: not alive(pids), PATIENCE)
        self.spans.append((began, time.time() * 1000))

    def settle(self):
        """Before anything else strikes a worker or its supervisor, and at the end."""
        if self.replacing:
            self.replacing.join()

    def outage(self, hang):
        began, ended = self.cluster.stay_down(hang, LONG + UNDER_WAY / 1000)
        self.outages.append((began + UNDER_WAY, ended))

    def some_worker(self, rng):
        """One process: a worker, or the child in which bots think."""
        queue = rng.choice(QUEUES)
        return [rng.choice(eventually(lambda: self.cluster.worker_pids(queue), PATIENCE))]

    def some_backend(self):
        with suppress(psycopg.OperationalError), self.cluster.base.database() as database:
            return database.execute(BUSIEST_BACKEND).fetchone()

    def faults(self):
        replaced = self.cluster.output().count(REPLACED) - self.replaced_before
        if replaced != self.to_replace:
            yield f"{self.to_replace} workers were stopped for good, and {replaced} were replaced."
