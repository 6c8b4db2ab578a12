"""`python -m tests.backups.pin` writes this release's pinned backup of a demo club. It never replaces one."""

import json
import random
import tempfile
from pathlib import Path

from tests.support.accounts import bot_of, member, say
from tests.support.club import Club, eventually
from tests.support.events import Event
from tests.support.files import pinned
from tests.support.leagues import League
from yonder.version import RELEASE

HERE = Path(__file__).parent
KEY = "the key of a demo club, which is no secret"


def play(match, players, moves):
    rng = random.Random(1)
    for _ in range(moves):
        for player in players:
            if legal := player.state(match)["legal_moves"]:
                assert player.move(match, rng.choice(legal)).status_code == 201


def fill_with_matches(one, two):
    finished = {}
    for game in "chess", "vortex", "rummy":
        finished[game] = match = one.create(two, game=game, rated=True)
        play(match, [one, two], 3)
        two.act(match, "resign")
    play(one.create(two, game="rummy"), [one, two], 2)
    play(one.create(two, game="vortex", clock={"days": 1}), [one, two], 2)
    one.imported(pinned("word-thief") + b"\n")
    one.start_import(b"1. d4 {A comment} d5 (1... Nf6) *")
    line = say(two, finished["chess"], "A demo line:\ttab, \\N, \\. and ♞")
    assert one.post(f"matches/{finished['chess']}/chat/{line}/report/", remark="Demo").is_success
    return finished["chess"]


def fill_with_events(organiser, players):
    cup = Event(organiser, players, name="Demo Cup", rounds=1, rated=True)
    cup.first_seats_win(cup.pair(1))
    league = League(organiser, players, name="Demo League")
    league.start(1)[0].end_in_order([player.name for player in players])
    eventually(lambda: cup.status() == "finished" and league.get()["seasons"][0]["champion"])
    league.start(2)
    return [f"{cup.route}standings/", f"{league.route}seasons/1/"]


def fill(club):
    """Returns what a test should find again."""
    admin = club.visitor()
    admin.sign_up("demo-admin", page=club.admin_link())
    one, two, three = players = [member(club, f"demo-{number}") for number in (1, 2, 3)]
    [organiser] = club.members("demo-admin")
    bot_of(one, "demo")
    match = fill_with_matches(one, two)
    one.note(match, seq=one.state(match)["seq"] - 1, text="A demo note\non two lines", shared_with=[two.name])
    study = one.post("studies/", title="Demo Study", contributors=[two.name], readers=[three.name]).json()
    assert one.post(f"studies/{study['id']}/chapters/", match=match).is_success
    assert one.post(f"matches/{match}/review/").is_success
    eventually(lambda: one.get(f"matches/{match}/review/").json()["status"] == "done", seconds=240)
    routes = fill_with_events(organiser, players)
    routes += [f"matches/{match}/notes/", f"matches/{match}/chat/", f"studies/{study['id']}/"]
    assert three.post("blocks/", player="demo-admin").is_success
    assert one.http.get("/fixtures/").is_success  # makes a calendar's link
    assert admin.submit("/club/", invite="", label="A demo invitation").is_success
    with club.database() as database:
        heads = dict(database.execute("SELECT id, head FROM records_match ORDER BY id").fetchall())
    replies = {route: one.get(route).raise_for_status().json() for route in routes}
    return {"member": one.name, "demo_token": one.token, "heads": heads, "replies": replies}


def pin(name):
    backup = HERE / f"{name}.backup"
    assert not backup.exists(), f"{backup} is pinned already"
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        club.environment["YONDER_SECRET_KEY"] = KEY
        expected = fill(club.start())
        made = club.run("backup", backup)
        assert made.returncode == 0, made.stderr
    backup.chmod(0o644)
    (HERE / f"{name}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    pin(RELEASE)
