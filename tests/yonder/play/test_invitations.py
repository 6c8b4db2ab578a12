"""From a link to a seat, and what those at the table are told afterwards."""

import re
from html import unescape
from itertools import count

import pytest

from tests.support.accounts import told
from tests.support.club import eventually

numbers = count()


@pytest.fixture
def friends(club):
    return club.members(*(f"friend{next(numbers)}" for _ in range(2)))


def invite(host, game="drop-four", links=1, **more):
    """The match's id, its link, and the address to which the invitation's form is sent."""
    made = host.post("matches/", game=game, seats=[{"user": host.name}, *[{"link": True}] * links], **more)
    match, query = made.json()["id"], f"?invite={made.json()['invite']}"
    return match, f"/matches/{match}/{query}", f"/matches/{match}/join/{query}"


def notices(member):
    return [one["text"] for one in member.get("notices/").json()["results"]]


def test_a_friends_game_without_a_clock_tells_of_the_join_the_turn_and_an_offer(friends):
    host, friend = friends
    match = host.create(friend)
    told(host, f"{friend.name} has joined, so your game of Drop Four against {friend.name} has started.")
    told(host, "It is your turn")
    host.act(match, "offer_draw")
    for player in host, friend, host:
        player.move(match, "a")
    host.act(match, "offer_draw")
    told(friend, f"{host.name} offers you a draw in Drop Four")
    told(friend, "It is your turn")
    eventually(lambda: not any("your turn" in text for text in notices(host)))


def test_in_correspondence_an_offer_outlasts_the_move_and_is_told(friends):
    host, friend = friends
    match = host.create(friend, clock={"days": 1})
    offer = host.act(match, "offer_draw").json()["seq"]
    host.move(match, "a")
    told(friend, f"{host.name} offers you a draw")
    assert friend.act(match, "accept", offer=offer).json()["outcome"]["reason"] == "agreement"


@pytest.mark.parametrize("is_refused_first", [False, True])
def test_a_guest_who_signs_up_for_a_rated_invitation_is_back_at_it(club, friends, is_refused_first):
    (match, link, join), guest = invite(friends[0], rated=True, visibility="private"), club.visitor()
    page = guest.http.get(link)
    if is_refused_first:
        guest.http.headers["Referer"] = club.url + link
        page = guest.submit(link, to=join)
        assert page.status_code == 403
    sign_up = unescape(re.findall(r'href="(/accounts/signup/[^"]*)"', page.text)[-1])
    back = guest.sign_up(f"newcomer{next(numbers)}", sign_up)
    assert (back.url.raw_path.decode(), "Take the seat" in back.text) == (link, True)
    guest.submit(link, to=join)
    assert friends[0].state(match)["status"] == "playing"


def test_an_invitation_names_a_seat_only_when_no_other_is_free(club, friends):
    _, link, join = invite(friends[0], "bughouse", 3, clock={"initial": 300})
    for _ in range(2):
        assert "one of the seats that are still free" in club.visitor().http.get(link).text
        club.visitor().submit(link, to=join)
    assert "You would play" in club.visitor().http.get(link).text


@pytest.mark.parametrize("game", ["drop-four", "black-hole"])
def test_whoever_took_their_own_link_as_a_guest_frees_the_seat_by_logging_in(club, friends, game):
    (host, friend), guest = friends, club.visitor()
    club.logged_in(host.name)
    match, link, join = invite(host, game, visibility="private")
    guest.submit(link, to=join)
    assert host.state(match)["status"] == "playing"
    assert "That seat is free again" in guest.log_in(host.name).text
    club.logged_in(friend.name).submit(link, to=join)
    state = host.state(match)
    assert (state["status"], state["seats"][1]["user"]) == ("playing", friend.name)


def test_a_seat_whose_cards_the_host_has_seen_as_a_guest_goes_to_nobody_else(club, friends):
    host, guest = friends[0], club.visitor()
    club.logged_in(host.name)
    match, link, join = invite(host, "rummy")
    guest.submit(link, to=join)
    assert "Start a new one" in guest.log_in(host.name).text
    assert host.state(match)["status"] == "finished"


def test_a_match_against_a_bot_is_not_headed_rated(club, friends):
    host, friend = friends
    browser = club.logged_in(host.name)
    by_form = browser.submit("/games/chomp/", rated="on").url.path.split("/")[2]
    assert not host.state(by_form)["rated"]
    for other, is_headed in ({"bot": 1}, False), (friend, True):
        page = browser.http.get(f"/matches/{host.create(other, rated=True)}/")
        assert ("· Rated" in page.text) == is_headed


def test_a_rematch_can_be_looked_up_until_it_is_declined(friends):
    host, friend = friends
    match = host.create(friend)
    host.act(match, "resign")
    again = host.post(f"matches/{match}/rematch/").json()["id"]
    assert friend.get(f"matches/{match}/rematch/").json() == {"match": again}
    friend.act(again, "abort")
    assert host.get(f"matches/{match}/rematch/").json() == {"match": None}
