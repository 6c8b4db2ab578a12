"""Leagues that need workers or sockets."""

import hmac
import json
import re

import pytest
from icalendar import Calendar

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.leagues import LIVE, Fixture, League, Teams, hence
from tests.support.receiver import receiving


def test_a_substitution_keeps_the_opponents_move_and_clock_and_ends_the_old_players_say(club, organisers):
    postal = Teams(club, organisers[0], {"days": 3})
    match = postal.fixture.get()["matches"][1]
    postal.by["e"].move(match, "d")
    before = postal.by["e"].state(match)
    with postal.by["b"].socket(match) as socket:
        assert postal.substitute(2, "c").json()["matches"][1] == match
        assert postal.by["e"].state(match)["seq"] == before["seq"]
        socket.send(type="move", move="a", key="late")
        assert socket.answer()["code"] == "no_seat"
    assert postal.by["c"].move(match, "c").status_code == 201


@pytest.fixture
def listener():
    with receiving(failures=1) as receiver:
        yield receiver


def test_results_reach_the_webhook_in_order_signed_and_after_a_failure(club, league, listener):
    (url, posts), ladder, (boss,) = listener, league(2, clock=LIVE), club.members("hook-admin")
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_staff = true WHERE username = 'hook-admin'")
        assert refusal(ladder.post("webhook/", url=url)) == (403, "forbidden")
        assert refusal(ladder.post("webhook/", boss, url="not an address")) == (400, "bad_request")
        secret = ladder.post("webhook/", boss, url=url).json()["secret"]
        assert secret not in json.dumps(ladder.get())
        ladder.start(1)[0].end_in_order("BA")
        troubles = "SELECT 1 FROM leagues_league WHERE id = %s AND webhook_trouble LIKE '%%500%%'"
        eventually(lambda: database.execute(troubles, [ladder.id]).fetchone())
        database.execute("UPDATE leagues_delivery SET due_at = now()")
    eventually(lambda: len(posts) == 4)
    bodies = [json.loads(body) for *_, body in posts]
    assert [body["type"] for body in bodies] == [
        "season_started",
        "season_started",
        "result",
        "season_closed",
    ]
    assert bodies[0] == bodies[1]
    assert bodies[2]["pairing"]["result"]["winners"] == ["B"]
    for path, headers, body in posts:
        assert path == "/results?key=1"
        assert headers["X-Yonder-Signature"] == "sha256=" + hmac.digest(secret.encode(), body, "sha256").hex()


def test_what_a_restore_takes_back_gives_no_webhook_id_or_calendar_uid_again(club, organisers, listener):
    (url, posts), pair = listener, club.members("restored-first", "restored-second")
    member = club.logged_in("restored-first")
    address = re.search(r'id="calendar">([^<]+)', member.http.get("/fixtures/").text)[1]
    (boss,), uids = club.members("restore-admin"), []
    hurry = "UPDATE leagues_delivery SET due_at = now() WHERE due_at > now()"
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_staff = true WHERE username = 'restore-admin'")
        for number in 1, 2:
            database.execute("SELECT setval(pg_get_serial_sequence('leagues_delivery', 'id'), 1000)")
            ladder = League(organisers[0], pair, clock=LIVE)
            ladder.post("webhook/", boss, url=url)
            fixture = Fixture(club, ladder.start(1)[0], *ladder.players)
            fixture.agree(hence(days=number), *ladder.players)
            uids.append(Calendar.from_ical(member.http.get(address).content).events[-1]["uid"])
            assert uids[-1].startswith(fixture.division.id)  # which is random
            eventually(lambda count=number: database.execute(hurry) and len(posts) > 2 * count)
    failed, retried, _, later, _ = (json.loads(body)["id"] for *_, body in posts)
    assert (type(later), failed == retried < later < 2**53) == (int, True)
