"""One club at two sizes, side by side: its pages, and the commands that read all of it."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from records.match.events import to_datetime
from tests.benchmarks.archive import FIRST_DAY, NAMES
from tests.benchmarks.tournament import timed
from tests.support.accounts import cookie
from tests.support.club import Club
from tests.support.events import Event, queries_for
from yonder.cli import between

TRIES, FIELD, ROUNDS = 31, 64, 3
FIRST_WEEK = to_datetime(FIRST_DAY).date() + timedelta(days=7)
PAGES = {
    "lobby": "/",
    "profile": "/players/{name}/",
    "archive": "/archive/",
    "archive, by player": "/archive/?player={name}",
    "archive, by a rare game": "/archive/?game=chomp",
    "archive, by the oldest event": "/archive/?event=cup+0000",
    "archive, by a word in every event": "/archive/?event=cup",
    "archive, by the first week": "/archive/?until={first_week}",
    "archive, by an event that has no matches": "/archive/?event=nowhere",
    "explorer": "/games/chess/explorer/",
    "explorer's moves": "/api/v1/games/chess/position/",
    "standings": "/tournaments/{cup[id]}/",
}


def fill(club, first, end):
    command = [sys.executable, "-m", "tests.benchmarks.archive", str(first), str(end)]
    subprocess.run(command, env=club.environment, check=True)


def hold_a_swiss(club):
    players = club.start().members(*NAMES[:FIELD])
    club.run("token", players[0].name, "--staff")
    cup = Event(players[0], players, rounds=ROUNDS)
    for number in range(1, ROUNDS + 1):
        for pairing in cup.pair(number):
            cup.lose(pairing["matches"][0], pairing["players"][0])
    club.stop()


def cost_of(club, *arguments):
    """Seconds, and the most memory in MB. The club is up, so that its Postgres is not the command's child."""
    began = time.perf_counter()
    command = subprocess.Popen([club.program, *arguments], env=club.environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def cost_of_export(club):
    """Seconds, and the most memory of the web process in MB."""
    began, web, most = time.perf_counter(), psutil.Process(club.process.pid), 0
    with club.visitor().http.stream("GET", f"/api/v1/players/{NAMES[0]}/export/") as reply:
        for _ in reply.raise_for_status().iter_bytes(1 << 16):
            most = max(most, web.memory_info().rss)
    return time.perf_counter() - began, most / 1e6


def print_commands(clubs, folder):
    print("| command | smaller | larger | ratio | memory, smaller | larger |\n" + "|---" * 6 + "|")
    works = {
        "rebuild": lambda club: cost_of(club, "rebuild"),
        "backup": lambda club: cost_of(club, "backup", folder / f"{club.folder.name}.backup"),
        "export": cost_of_export,
    }
    for name, work in works.items():
        (short, least), (long, most) = map(work, clubs)
        print(
            f"| {name} | {short:.1f} s | {long:.1f} s | {long / short:.1f} | {least:.0f} MB | {most:.0f} MB |"
        )


def fetch(client, path):
    if path.endswith("/position/"):
        csrf = {"X-CSRFToken": cookie(client, "csrftoken")[1]}
        return client.http.post(path, json={"explore": True}, headers=csrf).raise_for_status()
    return client.http.get(path).raise_for_status()


def print_pages(clubs):
    [cup] = clubs[0].visitor().get("tournaments/").json()["results"]
    print("\n| page | as | smaller | larger | ratio | a visitor's queries |\n" + "|---" * 6 + "|")
    for name in NAMES[1], NAMES[0]:
        clients = [club.logged_in(name) for club in clubs]
        for title, route in PAGES.items():
            if name == NAMES[0] and route != "/" and "{name}" not in route:
                continue
            path = route.format(name=name, cup=cup, first_week=FIRST_WEEK)
            tries = [[timed(partial(fetch, client, path))[1] for client in clients] for _ in range(TRIES)]
            short, long = map(median, zip(*tries, strict=True))
            queries = "" if "/api/" in path else ", ".join(str(queries_for(club, path)) for club in clubs)
            print(f"| {title} | {name} | {short:.0f} ms | {long:.0f} ms | {long / short:.2f} | {queries} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=between(100, 100_000), default=10_000, help="in the smaller club")
    parser.add_argument("--keep", type=Path, help="a folder in which the clubs stay for the next run")
    parser.add_argument("--only-pages", action="store_true", help="for clubs that were kept")
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = asked.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        clubs = small, large = [stack.enter_context(Club(folder / name)) for name in ("small", "large")]
        if not large.folder.exists():
            fill(small, 0, asked.matches)
            hold_a_swiss(small)
            shutil.copytree(small.folder, large.folder)
            fill(large, asked.matches, 10 * asked.matches)
        for club in clubs:
            club.start("web")
        if not asked.only_pages:
            print_commands(clubs, folder)
        for club in clubs:
            with club.database() as database:
                database.execute("VACUUM ANALYZE")  # as autovacuum would have, over the years
        print_pages(clubs)


if __name__ == "__main__":
    main()
