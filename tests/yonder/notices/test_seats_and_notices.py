"""What players are told, and what an old page, a repeated form or a stranger cannot do."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import count

import pytest

from tests.support.accounts import told
from tests.support.client import refusal

DAILY, LIVE = {"days": 1}, {"initial": 600}
numbers = count()


@pytest.fixture
def trio(club):
    return club.members(*(f"sitter{next(numbers)}" for _ in range(3)))


def hidden_fields(page):
    fields = {}
    for tag in re.findall(r'<input type="hidden"[^>]*>', page.text):
        value = re.search(r'value="(.*?)"', tag)
        values = fields.setdefault(re.search(r'name="(.*?)"', tag)[1], [])
        values += {unescape(value[1]) if value else ""}.difference(values)
    return fields


def pause(match, *players):
    for player in players:
        assert player.act(match, "offer_pause").is_success


def test_the_others_hear_of_a_resumption_an_abort_and_a_cancellation(trio):
    one, other, third = trio
    match = one.create(other, clock=DAILY)
    pause(match, one, other)
    assert other.act(match, "resume").json()["status"] == "playing"
    told(one, f"{other.name} has resumed Drop Four against {other.name}. It is your turn.")
    other.act(match, "abort")
    told(one, f"was aborted by {other.name}.")
    waiting = one.create(third, {"open": True}, game="rummy", options={"players": 3})
    one.act(waiting, "abort")
    told(third, f"was aborted by {one.name}.")


def test_a_paused_live_match_waits_for_the_other_who_is_told(trio):
    one, other, _ = trio
    match = one.create(other, clock=LIVE)
    for player in one, other:
        player.move(match, "d")
    pause(match, one, other)
    assert other.act(match, "resume").json()["clocks"]["running"] == []
    told(one, f"{other.name} is back, and asks you to resume")
    assert one.act(match, "resume").json()["clocks"]["running"] == [0]
    told(other, f"Your game of Drop Four against {one.name} has resumed.")
    assert [found["match"] for found in other.get("started-matches/").json()["results"]] == [match]


def test_whoever_holds_both_seats_resumes_with_one_request(trio):
    alone = trio[0]
    match = alone.create({"user": alone.name}, clock=LIVE)
    for seat in 0, 1:
        alone.act(match, "offer_pause", seat=seat)
    assert alone.state(match)["status"] == "paused"
    assert alone.act(match, "resume", seat=0).json()["status"] == "playing"


def test_a_vacation_covers_a_game_that_was_taken_as_a_guest(club, trio):
    away, home, _ = trio
    club.logged_in(away.name)
    away.post("vacation/", days=3)
    match, browser = home.create({"open": True}, clock=DAILY), club.visitor()
    browser.submit(f"/matches/{match}/", to=f"/matches/{match}/join/")
    home.move(match, "d")
    browser.log_in(away.name)
    state = home.state(match)
    assert ([one["seat"] for one in state["vacations"]], state["clocks"]["running"]) == ([1], [])
    told(away, "It is your turn")


def test_a_draw_of_two_is_told_and_found_as_a_draw_and_as_the_thirds_loss(trio):
    one, other, leaver = trio
    match = one.create(other, leaver, game="rummy", options={"players": 3})
    leaver.act(match, "resign")
    for player in one, other:
        player.act(match, "offer_draw")
    for player, verb, result in (one, "drew", "draw"), (leaver, "lost", "loss"):
        told(player, f"You {verb} at Rummy")
        found = [
            wanted
            for wanted in ("win", "draw", "loss")
            if player.get("matches/", player=player.name, result=wanted).json()["results"]
        ]
        assert found == [result]


@pytest.mark.parametrize(("more", "status"), [([], "playing"), ([{"open": True}], "waiting")])
def test_decline_does_nothing_once_the_invitation_is_accepted(club, trio, more, status):
    host, invited, _ = trio
    match = host.create({"user": invited.name}, *more, game="rummy", options={"players": 2 + len(more)})
    browser = club.logged_in(invited.name)
    old = hidden_fields(browser.http.get(f"/matches/{match}/"))
    invited.post(f"matches/{match}/join/")
    reply = browser.http.post(f"/matches/{match}/decline/", data=old, follow_redirects=True)
    assert ("accepted this invitation already" in reply.text, host.state(match)["status"]) == (True, status)


def test_an_action_chosen_earlier_does_not_do_something_else(trio):
    host, invited, _ = trio
    match = host.create({"user": invited.name})
    waiting = host.state(match)["seq"]
    invited.post(f"matches/{match}/join/")
    assert refusal(host.act(match, "abort", seq=waiting)) == (409, "stale")
    seen = host.move(match, "a").json()["seq"]
    invited.move(match, "a")
    host.move(match, "b")
    assert refusal(host.act(match, "offer_takeback", seq=seen)) == (409, "stale")

    host.act(match, "resign")
    host.act(host.post(f"matches/{match}/rematch/").json()["id"], "abort")
    assert refusal(invited.post(f"matches/{match}/rematch/", only_accept=True)) == (409, "no_offer")

    until = host.post("vacation/", days=9, replaces=None).json()["until"]
    assert refusal(host.post("vacation/", days=1, replaces=None)) == (409, "stale")
    until = host.post("vacation/", days=8, replaces=until).json()["until"]
    host.delete("vacation/")
    assert refusal(host.post("vacation/", days=1, replaces=until)) == (409, "stale")


def test_an_old_page_of_preferences_changes_only_what_was_changed_on_it(club, trio):
    member = trio[0]
    browser = club.logged_in(member.name)
    old = browser.http.get("/notices/preferences/")
    ticked = set(re.findall(r'name="in_page" value="(\w+)"', old.text)) - {"league"}
    member.patch("preferences/", off_in_page=["turn"])
    browser.http.post("/notices/preferences/", data=hidden_fields(old) | {"in_page": sorted(ticked)})
    assert member.get("preferences/").json()["off_in_page"] == ["turn", "league"]


def test_a_seat_kept_for_a_link_needs_the_link(club, trio):
    host, stranger, other = trio
    mix = {"option-players": 3, "opponent": "mixed", "seat-1": "link", "seat-2": "open"}
    page = club.logged_in(host.name).submit("/games/rummy/", **mix)
    match, link = page.url.path.split("/")[2], re.search(r'id="link" readonly value="(.*?)"', page.text)[1]
    assert refusal(stranger.post(f"matches/{match}/join/", seat=1)) == (409, "seat_taken")
    assert stranger.post(f"matches/{match}/join/").json()["seat"] == 2
    assert refusal(other.post(f"matches/{match}/join/", invite="guess")) == (409, "seat_taken")
    code = link.partition("invite=")[2]
    for onlooker in club.visitor(), club.logged_in(stranger.name):
        assert code not in onlooker.http.get(f"/matches/{match}/").text
    assert match not in re.sub(r'(?s)id="other-tables".*', "", club.visitor().http.get("/").text)
    club.visitor().submit(link, to=f"/matches/{match}/join/?invite={code}")
    assert host.state(match)["status"] == "playing"

    made = host.post(
        "matches/", game="rummy", options={"players": 3}, seats=[{"bot": 1}, {"open": True}, {"link": True}]
    ).json()
    assert other.post(f"matches/{made['id']}/join/", invite=made["invite"]).json()["seat"] == 2


def test_a_seat_stays_kept_when_a_cancelled_match_is_offered_again(trio):
    host, stranger, friend = trio
    match = host.create({"link": True})
    host.act(match, "abort")
    again = host.post(f"matches/{match}/rematch/").json()
    assert refusal(stranger.post(f"matches/{again['id']}/join/")) == (409, "seat_taken")
    assert friend.post(f"matches/{again['id']}/join/", invite=again["invite"]).json()["status"] == "playing"


def post_twice(client, address, fields):
    """At once, and with the cookies that the browser had before either reply."""
    request = [client.http.build_request("POST", address, data=fields) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        return {reply.headers["location"] for reply in pool.map(client.http.send, request)}


@pytest.mark.parametrize("is_member", [True, False])
def test_a_form_sent_twice_makes_one_match_and_takes_one_seat(club, trio, is_member):
    def arrive():
        return club.logged_in(trio[0].name) if is_member else club.visitor()

    browser = arrive()
    [page] = post_twice(browser, "/games/chomp/", hidden_fields(browser.http.get("/")))
    assert browser.state(page.split("/")[2])["seat"] == 0
    assert page not in post_twice(browser, "/games/chomp/", hidden_fields(browser.http.get("/")))

    browser = arrive()
    match = trio[1].create({"open": True}, {"open": True}, game="rummy", options={"players": 3})
    post_twice(browser, f"/matches/{match}/join/", hidden_fields(browser.http.get(f"/matches/{match}/")))
    assert (browser.state(match)["seat"], browser.state(match)["status"]) == (1, "waiting")
