"""Moves a second against boardgame.io: one load generator, one Postgres, and runs in turn."""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.parse import quote

from tests.support.club import Club, eventually
from yonder.cli import between
from yonder.local.folder import Folder

PEER = Path(__file__).with_name("peer")
MEASURES = ("moves_per_s", "p50_ms", "p99_ms", "opened_per_s")


def install_peer():
    if not shutil.which("npm"):
        sys.exit("The peer needs Node.js 20 or later, with npm.")
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


@contextmanager
def peer_beside(club):
    with club.database() as database:
        database.execute("CREATE DATABASE peer")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"postgres://yonder@localhost/peer?host={quote(f'{Folder(club.folder).short}/postgres/cluster')}"
    command = ["node", "server.js", "--port", str(port), "--seconds", "3600"]
    with subprocess.Popen(
        command, cwd=PEER, env=os.environ | {"DATABASE_URL": url}, stdout=subprocess.DEVNULL
    ) as peer:
        try:
            eventually(lambda: listens(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            peer.terminate()


def load(*flags):
    return json.loads(subprocess.check_output(["node", "load.js", *map(str, flags)], cwd=PEER))


def let_jobs_end(club):
    """Or they would slow the peer."""
    waiting = "SELECT FROM records_backlog WHERE due_at <= now()"
    with club.database() as database:
        eventually(lambda: not database.execute(waiting).rowcount, seconds=300)


def report(matches, runs):
    print(f"\n{matches} at once, medians of {len(runs)} rounds")
    print(f"{'':14}{'Yonder':>9}{'peer':>9}{'ratio':>8}   ratio by round")
    for measure in MEASURES:
        ours, theirs = (median(run[side][measure] for run in runs) for side in (0, 1))
        ratios = [run[0][measure] / run[1][measure] for run in runs]
        print(f"{measure:14}{ours:9.1f}{theirs:9.1f}{median(ratios):8.2f}  ", *(f"{r:.2f}" for r in ratios))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=between(1, 1000), nargs="+", default=[1, 50, 200])
    parser.add_argument("--seconds", type=between(1, 60), default=8)
    parser.add_argument("--rounds", type=between(1, 10), default=3)
    arguments = parser.parse_args()
    install_peer()

    with tempfile.TemporaryDirectory() as folder, Club(folder) as club, peer_beside(club.start()) as peer:
        tokens = ",".join(member.token for member in club.members("p0", "p1"))
        for matches in arguments.matches:
            size, runs = ["--matches", matches, "--seconds", arguments.seconds], []
            for _ in range(arguments.rounds):
                ours = load("--url", club.url, "--tokens", tokens, *size)
                let_jobs_end(club)
                runs.append((ours, load("--url", peer, *size)))
            report(matches, runs)


if __name__ == "__main__":
    main()
