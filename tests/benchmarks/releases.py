"""Runs a club of an earlier release beside one of this, and measures either in the same way."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.club import Club

COMMITS = {"0.1.0": "d13cf1e"}
ROOT = Path(__file__).parents[2]
COMPILING = "from games.bots.kernels import cache; cache.compile_missing()"
MATCHES_DUE = "SELECT FROM records_match WHERE due_at <= now() + interval '3 s'"  # or not started yet
JOBS = """
import json
from yonder.celery import app
app.loader.import_default_modules()
try:
    from yonder.jobs.registry import jobs
    found = jobs()
except ImportError:  # 0.1.0
    from yonder.play.live.jobs import _jobs as found
print(json.dumps([job.waiting for job in found]))
"""


def source_of(release):
    """Its files, which are unpacked once from the repository's history."""
    if not (folder := ROOT / ".tools" / f"yonder-{release}").exists():
        folder.parent.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMITS[release]], cwd=ROOT)
        unpacked = tempfile.mkdtemp(dir=folder.parent)
        subprocess.run(["tar", "-x"], input=archive, cwd=unpacked, check=True)
        Path(unpacked).rename(folder)
    return folder


@contextmanager
def club_of(release=None):
    """A new club that has yet to start. An earlier release runs with the libraries of this one."""
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        if release:
            club.environment["PYTHONPATH"] = str(source_of(release))
        # Or a first start would compile them during the measurement.
        subprocess.run([sys.executable, "-P", "-c", COMPILING], env=club.environment, check=True)
        yield club


def waiting_work(club):
    """SQL that gives a row for as long as any of the club's own jobs has work, or a match is due."""
    asked = club.shell(JOBS)
    assert asked.returncode == 0, asked.stderr
    queries = [*json.loads(asked.stdout), MATCHES_DUE]
    return "SELECT WHERE " + " OR ".join(f"EXISTS ({query})" for query in queries)


def cpu_seconds(pid):
    """With those of its children that have ended."""
    with suppress(psutil.NoSuchProcess):
        return sum(psutil.Process(pid).cpu_times()[:4])
    return 0


def cpu_seconds_of(club):
    """Of all its processes so far, with Postgres and Redis."""
    return sum(map(cpu_seconds, club.family()))
