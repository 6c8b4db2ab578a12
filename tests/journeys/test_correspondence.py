"""The bank, vacations, the next game and notices, through the API."""

from datetime import datetime, timedelta

import pytest
from websockets.sync.client import connect

from records.match.clocks import DAY
from records.verify import verify
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import Event

DAILY = {"days": 1}


@pytest.fixture(scope="module")
def unused(club):
    return club.members(*(f"pen{number}" for number in range(12)))


@pytest.fixture
def pals(unused):
    """Two members with no past."""
    return unused.pop(), unused.pop()


def followed(club, match):
    """Waits for the notices to catch up with the match. Gives how long before its flag they look again."""
    with club.database() as database:
        query = """SELECT m.due_at - min(b.due_at) FROM records_match AS m
            LEFT JOIN records_backlog AS b ON match_id = m.id AND follower = 'notices'
            WHERE m.id = %s GROUP BY m.id HAVING coalesce(min(b.due_at) > now(), true)"""
        return eventually(lambda: database.execute(query, [match]).fetchone())[0]


def notices(member):
    return member.get("notices/").json()["results"][::-1]


def unseen(member):
    return [notice["text"] for notice in notices(member) if not notice["is_seen"]]


def test_a_bank_goes_only_with_days(north, south):
    clocks = north.state(north.create(south, clock={"days": 1, "bank": 7}))["clocks"]
    assert (clocks["remaining"], clocks["banks"]) == ([8 * DAY] * 2, [7 * DAY] * 2)
    assert north.state(north.create(south, clock={"days": 1, "bank": 0}))["clock"] == DAILY
    for clock in {"bank": 7}, {"initial": 60, "bank": 7}, {"days": 1, "bank": -1}:
        reply = north.post("matches/", game="chomp", seats=[{"bot": 1}, {"open": True}], clock=clock)
        assert (refusal(reply), "bank" in reply.json()["detail"]) == ((400, "bad_request"), True)


def test_a_vacation_covers_every_correspondence_match_whenever_it_starts(pals, organisers):
    away, home = pals
    before, live = away.create(home, clock=DAILY), away.create(home, clock={"initial": 600})
    until = datetime.fromisoformat(away.post("vacation/", days=5).json()["until"])
    during, taken = home.create(away, clock=DAILY), home.create({"open": True}, clock=DAILY)
    away.post(f"matches/{taken}/join/")
    [paired] = Event(organisers[0], pals, clock=DAILY).pair(1)
    for match in before, during, taken, *paired["matches"]:
        state = home.state(match)
        [vacation] = state["vacations"]
        assert state["seats"][vacation["seat"]]["user"] == away.name
        assert datetime.fromisoformat(vacation["until"]) == until
    assert (home.state(before)["clocks"]["running"], home.state(live)["clocks"]["running"]) == ([], [0])

    back = away.delete("vacation/").json()
    assert (back["until"], 0 < back["allowance"] - back["left"] < 60_000) == (None, True)
    seq = home.state(before)["seq"]
    assert away.delete("vacation/").json() == back
    assert (home.state(before)["clocks"]["running"], home.state(before)["seq"]) == ([0], seq)
    away.act(before, "resign")
    assert verify(home.get(f"matches/{before}/export/").json()).seed


def test_a_vacation_ends_by_itself_when_the_allowance_is_used(club, pals):
    away, home = pals
    match = away.create(home, clock=DAILY)
    assert "too long" in away.post("vacation/", days=61).json()["detail"]
    with club.database() as database:
        database.execute(  # all but a second is used, whatever today's date
            """INSERT INTO records_vacation (user_id, began, until)
            SELECT id, now() - interval '2 s' - interval '30 days' / 1000 + interval '1 ms',
                now() - interval '2 s'
            FROM accounts_user, generate_series(1, 1000) WHERE username = %s""",
            [away.name],
        )
    assert away.post("vacation/").json()["until"]
    with home.socket(match, "?after=0") as socket:
        socket.wait_for(lambda frame: frame.get("event", {}).get("kind") == "vacation_end")
    assert home.state(match)["clocks"]["running"] == [0]
    assert refusal(away.post("vacation/", days=1)) == (422, "not_allowed")


def test_the_next_game_goes_round_those_that_wait_the_most_urgent_first(club, pals):
    one, other = pals
    unhurried, slow, urgent = (one.create(other, clock=clock) for clock in (None, {"days": 3}, DAILY))
    theirs = other.create(one, clock=DAILY)
    after = {"": urgent, urgent: slow, slow: unhurried, unhurried: urgent, theirs: urgent}
    assert {match: one.get("next-match/", after=match).json()["match"] for match in after} == after
    assert other.get("next-match/", after=theirs).json() == {"match": None, "waiting": 0}
    assert refusal(club.visitor().get("next-match/")) == (401, "not_authenticated")


def test_each_step_of_a_match_is_told_once_and_retired_when_it_is_answered(club, pals):
    host, invited = pals
    address = club.url.replace("http", "ws") + "/ws/notices/"
    with connect(address, additional_headers=invited.headers, proxy=None) as bell:
        match = host.create({"user": invited.name}, clock=DAILY)
        assert "notices" in bell.recv(20)
    assert unseen(invited) == [f"{host.name} challenges you to Drop Four (1 day a move)."]
    invited.post(f"matches/{match}/join/")
    host.move(match, "d")
    assert followed(club, match) == timedelta(hours=6)
    host.act(match, "offer_draw")
    followed(club, match)
    title = f"Drop Four against {host.name}"
    assert unseen(host) == []
    assert sorted(unseen(invited)) == [
        f"It is your turn in {title}.",
        f"{host.name} offers you a draw in {title}.",
    ]
    host.act(match, "resign")
    assert followed(club, match) is None
    with club.database() as database:
        database.execute("INSERT INTO records_backlog (follower, match_id) VALUES ('notices', %s)", [match])
    followed(club, match)
    assert [notice["kind"] for notice in notices(invited)] == ["challenge", "turn", "turn", "result"]
    assert unseen(invited) == [f"You won at Drop Four against {host.name}, by resignation."]
    assert host.post("notices/seen/", path="/").json() == {"unseen": 1, "turns": 0}
    assert host.post("notices/seen/", path=f"/matches/{match}/").json() == {"unseen": 0, "turns": 0}
    assert host.post("notices/seen/", up_to=notices(invited)[-1]["id"]).status_code == 200
    assert unseen(invited)


def test_time_running_low_is_told_when_it_comes_but_not_on_vacation(club, pals, organisers):
    first, second = pals
    second.post("vacation/", days=1)
    [pairing] = Event(organisers[0], pals, clock=DAILY, no_show_minutes=360, legs=2).pair(1)
    for match in pairing["matches"]:
        followed(club, match)
    [low] = [notice for notice in notices(first) if notice["kind"] == "time_low"]
    started = first.events(low["path"].split("/")[2])[-1]["at"]
    assert datetime.fromisoformat(low["about"]) - datetime.fromisoformat(started) == timedelta(hours=6)
    assert not any("running low" in text for text in unseen(second))
    [theirs] = [match for match in pairing["matches"] if match not in low["path"]]
    more = {"player": second.name, "match": theirs, "seconds": 1, "reason": "So that it is not low at once"}
    assert organisers[0].post(f"pairings/{pairing['id']}/time/", **more).is_success
    second.delete("vacation/")
    eventually(lambda: any("running low" in text for text in unseen(second)))


def test_a_kind_can_be_turned_off_and_brings_no_old_news_when_it_is_on_again(club, pals):
    host, invited = pals
    assert invited.patch("preferences/", off_in_page=["challenge"]).json()["off_in_page"] == ["challenge"]
    followed(club, match := host.create({"user": invited.name}))
    invited.patch("preferences/", off_in_page=[])
    invited.act(match, "abort")
    followed(club, match)
    assert (notices(invited), unseen(host)) == ([], [f"{invited.name} declined your challenge to Drop Four."])
    for bad in {"zone": "Mars/Olympus"}, {"browser_zone": "../x"}, {"off_by_mail": ["gossip"]}:
        assert refusal(invited.patch("preferences/", **bad)) == (400, "bad_request")
