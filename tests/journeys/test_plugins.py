"""The game of docs/add-a-game.md in a whole club, beside a broken one, and then removed."""

import pytest

from tests.support import plugins
from tests.support.accounts import set_member
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.commands import succeeds
from tests.support.events import Event
from tests.support.studies import finished


@pytest.mark.thorough
def test_a_plugged_in_game_is_like_any_other_and_its_matches_outlast_it(new_club, tmp_path):
    installed = str(plugins.install(plugins.install(tmp_path / "plugins"), "faulty", "import_error"))
    new_club.environment["PYTHONPATH"] = installed
    one, other, stranger = new_club.start().members("one", "other", "stranger")
    assert "plug-in 'faulty' is broken" in new_club.output()
    assert "ModuleNotFoundError" in new_club.output()

    against_bot = one.create({"bot": 5}, game="noughts", visibility="private")
    one.move(against_bot, "b2").raise_for_status()
    eventually(lambda: len(one.state(against_bot)["legal_moves"]) == 7)

    set_member(new_club, "one", is_organiser=True)
    cup = Event(one, [one, other], game="noughts", format="round_robin", cycles=2, rated=True)
    [pairing] = cup.pair(1)
    [match], (first, second) = pairing["matches"], map(cup.players.get, pairing["players"])
    eventually(lambda: first.state(match)["status"] == "playing")
    for number, move in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        (first, second)[number % 2].move(match, move).raise_for_status()
    assert cup.points() == {first.name: 1, second.name: 0}
    eventually(lambda: "noughts" in one.get("players/one/").json()["ratings"])
    ratings = one.get("players/one/").json()["ratings"]

    one.note(match, seq=one.state(match)["seq"] - 1, moves=["c3"], text="Slower")
    study = one.post("studies/", title="Rows").json()["id"]
    one.post(f"studies/{study}/chapters/", match=match).raise_for_status()
    record = one.get(f"matches/{match}/export/").content
    assert len(other.imported(record)["matches"]) == 1
    eventually(lambda: one.post(f"matches/{match}/review/").json()["status"] == "done", seconds=120)

    one.create(other, game="noughts", clock={"days": 3})

    new_club.stop()
    del new_club.environment["PYTHONPATH"]
    succeeds(new_club.run("rebuild"))
    new_club.start()
    for route in f"matches/{match}/", f"matches/{against_bot}/", f"matches/{match}/export/", cup.route:
        assert refusal(reply := one.get(route)) == (409, "missing_game")
        assert "'noughts' is not installed" in reply.json()["detail"]
    assert refusal(stranger.get(f"matches/{against_bot}/")) == (404, "not_found")
    assert "is not installed in this club" in one.http.get(f"/matches/{match}/").text
    pages = new_club.logged_in("one").http
    for page in "/", "/archive/", "/tournaments/", "/players/one/":
        assert "noughts (not installed)" in pages.get(page).raise_for_status().text
    for page in "/studies/", "/notices/", "/fixtures/", "/accounts/data/", "/api/v1/matches/":
        pages.get(page).raise_for_status()
    assert one.post("vacation/", days=2).json()["until"]
    with new_club.database() as database:
        database.execute("UPDATE reviews_review SET status = 'running', findings = '[]'")
    another = finished(one, other)
    eventually(lambda: one.post(f"matches/{another}/review/").json()["status"] == "done", seconds=120)
    set_member(new_club, "one", is_staff=True, is_superuser=True)
    assert "not installed" in pages.get("/admin/records/event/").raise_for_status().text
    set_member(new_club, "one", is_staff=False, is_superuser=False)

    new_club.stop()
    new_club.environment["PYTHONPATH"] = installed
    new_club.start()
    assert (one.get(f"matches/{match}/export/").content, one.get("players/one/").json()["ratings"]) == (
        record,
        ratings,
    )
    assert one.move(against_bot, one.state(against_bot)["legal_moves"][0]).status_code == 201
    assert "Traceback" not in new_club.output()
