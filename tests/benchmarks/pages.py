"""The pages of a league, a class and the register, in two clubs of which one has ten times the people."""

import json
import random
import tempfile
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmarks.releases import waiting_work
from tests.benchmarks.tournament import timed
from tests.support.classes import Class
from tests.support.club import Club, eventually
from tests.support.events import Event, upload
from tests.support.homework import assign, opening_study
from tests.support.leagues import League

TRIES, LEAGUE, CLASS, REGISTER = 15, 40, 10, 200
REGISTERING = """
from yonder.accounts.models import Player
from yonder.tournaments.models import RegisteredPlayer
people = Player.objects.bulk_create(Player(own_name=name) for name in {names!r})
RegisteredPlayer.objects.bulk_create(RegisteredPlayer(player=one, rating=1500) for one in people)
"""
COUNTING = """
from django.db import connection
from django.test import Client, utils
from yonder.accounts.models import User
client, counts = Client(), []
client.force_login(User.objects.get(username="boss"))
for path in {paths!r}:
    client.get(path)
    with utils.CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200, path
    counts.append(sum("accounts_club" not in one["sql"] for one in queries))  # which is cached for a while
print(counts)
"""


def names(count):
    rng = random.Random(1)

    def word():
        return "".join(rng.choice("bdfghklmnprstvw") + rng.choice("aeiou") for _ in range(3)).title()

    return [f"{word()} {word()}" for _ in range(count)]


def fill(club, times):
    """Returns the pages by name. The boss organises the league and plays in it, and coaches the class."""
    players = club.start().members("boss", *(f"player{n}" for n in range(1, LEAGUE * times)))
    club.run("token", "boss", "--staff")
    (boss := players[0]).http.timeout = 600
    league = League(boss, players, division_size=8, promote=2, clock={"days": 3})
    league.start(1)
    invited = League(boss, [])
    roster = "\n".join(["Name", *names(LEAGUE * times)]).encode()
    upload(boss, f"{invited.route}roster/", roster).raise_for_status()
    made = boss.post("classes/", name="Class", pupils=names(CLASS * times)).raise_for_status().json()
    taught, pupils = f"classes/{made['id']}/", [one["name"] for one in made["pupils"]]
    boss.post(f"{taught}boards/", game="drop-four", pupils=pupils).raise_for_status()
    homework = assign(Class(made["id"], boss, []), opening_study(boss)[0])
    assert club.shell(REGISTERING.format(names=names(REGISTER * times))).returncode == 0
    evening = Event(boss, [], game="chess", venue="over_the_board", check_in=True)
    waiting = waiting_work(club)
    with club.database() as database:
        eventually(lambda: not database.execute(waiting).rowcount, 600)
        database.execute("ANALYZE")
    tabs = "members", "seasons", "rules", "news", "conduct", "desk"
    return {
        "a league's tables": f"/{league.route}",
        **{f"its {tab}": f"/{league.route}{tab}/" for tab in tabs},
        "one of its members": f"/{league.route}members/{league.get()['entries'][0]['id']}/",
        "a roster of invitations": f"/{invited.route}roster/",
        "a member's fixtures": "/fixtures/",
        "an arbiter's inbox": "/inbox/",
        "a class": f"/{taught}",
        "its lesson": f"/{taught}lesson/",
        "its homework": f"/{taught}homework/",
        "one homework's results": f"/{homework}",
        "the register": "/register/",
        "one of its people": boss.get("register/").json()["results"][0]["url"],
        "checking in": f"/{evening.route}check-in/",
        "suggestions for a walk-in": f"/api/v1/{evening.route}walk-ins/?q=ba",
    }


def count_queries(club, paths):
    counted = club.shell(COUNTING.format(paths=list(paths)))
    assert counted.returncode == 0, counted.stderr
    return json.loads(counted.stdout)


def main():
    with ExitStack() as stack:
        clubs = [stack.enter_context(Club(stack.enter_context(tempfile.TemporaryDirectory()))) for _ in "ab"]
        pages = [fill(club, times) for club, times in zip(clubs, (1, 10), strict=True)]
        readers, rows = [club.logged_in("boss").http for club in clubs], []
        counts = [count_queries(club, own.values()) for club, own in zip(clubs, pages, strict=True)]
        for name, few, many in zip(pages[0], *counts, strict=True):
            asks = [partial(reader.get, own[name]) for reader, own in zip(readers, pages, strict=True)]
            tries = [[timed(ask)[1] for ask in asks] for _ in range(TRIES)]
            usual, large = map(median, zip(*tries, strict=True))
            rows.append(
                f"| {name} | {usual:.0f} ms | {large:.0f} ms | {large / usual:.2f} | {few} and {many} |"
            )
    print("| page | usual | ten times | ratio | queries |", "|" + "---|" * 5, *rows, sep="\n")


if __name__ == "__main__":
    main()
