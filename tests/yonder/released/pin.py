"""Wrote the backup in this folder: `TEST_PROGRAM=<0.1.0's yonder> python -m tests.yonder.released.pin`."""

import json
import tempfile
from pathlib import Path

from tests.backups.pin import KEY
from tests.support.club import Club, eventually
from tests.support.commands import succeeds
from tests.support.events import Event
from tests.support.leagues import League

BACKUP = Path(__file__).with_name("events-0.1.0.backup")
NAMES = ("demo-organiser", *"ABCDEF")


def fill(organiser, *players):
    """Returns the id of each case's event. No game is left in play, as its clock would run."""
    a, b = players[:2]
    cases = {}

    def event(case, count, **terms):
        made = Event(organiser, players[:count], name=case, **terms)
        cases[case] = made.id
        return made

    resting = event("a rest round", 3, format="round_robin")
    resting.first_seats_win(resting.pair(1))

    left = event("a bye after leaving", 6, rounds=3)
    left.post("byes/", by=a, round=2).raise_for_status()
    left.first_seats_win(left.pair(1))
    left.post("disqualify/", player="A", reason="Demo").raise_for_status()
    left.first_seats_win(left.pair(2))
    assert left.points()["A"] % 1 == 0.5

    given = event("a given bye", 4, rounds=3)
    given.post("byes/", player="A", round=1, points=0).raise_for_status()

    closed = event("a closed event", 4, is_open=False)
    closed.post("withdraw/", player="A").raise_for_status()

    changed = event("another clock", 4, clock={"initial": 300, "increment": 0})
    assert changed.change(clock={"days": 7})["no_show_minutes"] == 10

    checking = event("check-in", 3, check_in=True, no_show_minutes=0)
    for player in a, b:
        checking.post("check-in/", by=player).raise_for_status()
    checking.pair(1)

    corrected = event("a correction", 2, game="tafl", rated=True, rounds=1)
    [pairing] = corrected.pair(1)
    corrected.lose(pairing["matches"][0], "A")
    corrected.rule(pairing, "A").raise_for_status()

    league = League(organiser, players[:4], name="nothing played")
    league.start(1)
    league.post("seasons/1/close/")
    eventually(lambda: league.get()["seasons"][0]["champion"])
    return cases | {"nothing played": league.get()["id"]}


if __name__ == "__main__":
    assert not BACKUP.exists(), f"{BACKUP} is pinned already"
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        club.environment["YONDER_SECRET_KEY"] = KEY
        people = club.start().members(*NAMES)
        with club.database() as database:
            database.execute("UPDATE accounts_user SET is_organiser = true WHERE username = %s", [NAMES[0]])
        pinned = {"demo_tokens": {one.name: one.token for one in people}, "cases": fill(*people)}
        succeeds(club.run("backup", BACKUP))
    BACKUP.chmod(0o644)
    BACKUP.with_suffix(".json").write_text(json.dumps(pinned) + "\n")
