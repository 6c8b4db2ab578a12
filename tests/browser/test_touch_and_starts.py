"""Swipes, double taps, and being taken to a game."""

import random
import time

import pytest
from playwright.sync_api import expect

from games import words
from tests.browser.person import PHONE
from tests.support.playing import routes


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slide_finger(player, start, end):
    device = player.context.new_cdp_session(player.page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tap_at(player, locator, moment):
    """The page is told the given time, however loaded the machine is."""
    device, (x, y) = player.context.new_cdp_session(player.page), middle(locator)
    for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment})


@pytest.mark.parametrize("slug", ["chomp", "drop-four", "dots-and-boxes", "black-path"])
def test_a_swipe_scrolls_and_plays_nothing(alone, slug):
    player = alone(slug, PHONE)
    choices = [(taps[0], move) for taps, move in routes(player.state()["scene"]["steps"]) if len(taps) == 1]
    (target, _), (_, meant) = choices[len(choices) // 2], choices[-1] if len(choices) > 2 else choices[0]
    for right, up in (60, 0), (0, -40), (0, 30), (0, 90):
        player.page.evaluate("scrollTo(0, 0)")
        x, y = middle(player.target(target))
        slide_finger(player, (x, y), (x + right, y - up))
    assert player.page.evaluate("scrollY") > 0
    player.page.get_by_label("Type a move").fill(meant)
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_label("Type a move")).to_have_value("")
    expect(player.page.locator("#moves button")).to_have_count(1)


def test_a_finger_still_drags_a_piece_and_a_wobbly_tap_still_counts(alone):
    player = alone("chess", PHONE)
    slide_finger(player, middle(player.spot("e2")), middle(player.spot("e4")))
    player.sees_moves("e4")
    player.tap("e7")
    x, y = middle(player.spot("e5"))
    slide_finger(player, (x, y), (x + 4, y - 4))
    player.sees_moves("e4", "e5")
    assert player.page.evaluate("scrollY") == 0


def test_a_double_tap_on_the_board_plays_one_move(alone):
    player = alone("drop-four", PHONE)
    now = time.time()
    tap_at(player, player.target("d"), now)
    player.sees_moves("d")
    player.ready()
    tap_at(player, player.target("d"), now + 0.15)
    player.tap("a")
    player.sees_moves("d", "a")


def test_play_pressed_twice_spends_one_try(club, pair):
    player, _ = pair("lexi-lane")
    player.ready()
    rack = [spot[5] for spot in player.state()["scene"]["rack"]["letter"]]
    tries = ("".join(random.Random(n).sample(rack, 4)) for n in range(99))
    player.tap("f6")
    player.page.keyboard.type(next(word for word in tries if not words.is_word(word)))
    play = player.page.get_by_role("button", name="Play", exact=True)
    play.dispatch_event("click")
    play.dispatch_event("click")
    player.sees("Tries left: 2", ".notice")
    play.dispatch_event("click")
    player.press("Resign")
    player.page.get_by_role("button", name="Really resign?").click(delay=500)
    player.sees("You lost")
    assert player.state()["view"]["refused"] == 1
    assert len(club.follow(player.match)().state.pending) == 0


@pytest.mark.parametrize("is_member", [True, False])
def test_a_challenger_is_taken_to_the_game_from_another_page_but_not_held_there(
    club, person, south, is_member
):
    host = person(club, **PHONE)
    if is_member:
        host.sign_up("wanderer")
    host.start("drop-four", "A friend, by link", clock="10+5")
    match = host.match
    host.page.goto("/games/tafl/rules/")
    south.post(f"matches/{match}/join/")
    host.page.wait_for_url(f"**/matches/{match}/")
    host.sees("Your turn")
    with host.page.expect_response("**/started-matches/"):
        host.page.goto("/archive/")
    expect(host.page.locator("#starting")).to_be_hidden()
    assert host.page.url.endswith("/archive/")


def test_a_live_game_is_not_left_for_another_and_resumes_when_both_press(club, person, south):
    host, friend = person(club, **PHONE), person(club)
    host.start("chomp", "A friend, by link", clock="10+5")
    other = host.match
    host.start("drop-four", "A friend, by link", clock="10+5")
    friend.follow(host.page.url)
    host.sees("Your turn")
    south.post(f"matches/{other}/join/")
    expect(host.page.get_by_role("link", name="Go to the game")).to_have_attribute(
        "href", f"/matches/{other}/"
    )
    host.check_page(["light"])

    south.act(other, "abort").raise_for_status()  # or a pause here would rightly let the host be taken there
    host.press("Pause")
    friend.press("Accept")
    friend.press("Resume")
    host.sees("is back, and asks to resume", "#offers")
    friend.sees("Paused")
    host.press("Resume")
    host.sees("Your turn")


def test_a_visitors_days_are_those_of_their_device(club, person):
    visitor = person(club, timezone_id="Pacific/Auckland")
    visitor.page.goto("/archive/?since=2020-03-02")
    visitor.page.wait_for_url("**zone=Pacific%2FAuckland")
    visitor.page.goto("/archive/")
    visitor.press("Find")
    visitor.page.wait_for_url("**zone=Pacific%2FAuckland**")
