import random

import games
from games import bots
from tests.browser.person import NETWORK_NOISE, PHONE
from tests.support.club import eventually


def test_two_friends_finish_tafl_and_a_visitor_plays_a_bot_through_a_crash(new_club, person):
    club = new_club.start()
    host, friend, visitor = person(club), person(club, **PHONE), person(club)

    host.sign_up("host")
    host.start("tafl", "A friend, by link", option_size=7, clock="10+5")
    friend.follow(host.page.locator("#link").input_value())
    host.play("d2-a2")
    friend.play("d3-g3")
    friend.press("Take back")
    host.sees("asks to take back", "#offers")
    host.press("Accept")
    for one in host, friend:
        one.sees_moves("d2-a2")
    friend.play("d3-b3")

    # From the home page to a first move in three clicks
    visitor.page.goto("/")
    visitor.press("Play a bot at Chess")
    visitor.tap("f2", "f3")
    visitor.reaches(5)

    for one in host, friend, visitor:
        one.expected = NETWORK_NOISE
    club.kill()
    for one in host, friend, visitor:
        one.page.wait_for_selector("#offline:visible")
    club.start()

    for mover, move in (
        (host, "a2-a3"),
        (friend, "d4-d2"),
        (host, "d6-e6"),
        (friend, "d2-g2"),
        (host, "e6-f6"),
    ):
        mover.play(move)
    friend.play("g2-g1")
    friend.sees("You won")
    host.sees("King escaped", "#prompt")

    def visitors_turn():
        state = visitor.state()
        return (state["legal_moves"] or state["outcome"]) and state

    while not (state := eventually(visitors_turn))["outcome"]:
        game = games.load("chess", {"fen": state["view"]["fen"]})
        visitor.play(bots.choose(game, game.start(), 0, level=4, seconds=0.2, rng=random.Random(1)))
    visitor.page.wait_for_selector("text=Rematch")

    for one in host, visitor:
        one.sees("The record verifies", "#seal")
        one.page.get_by_role("link", name="Replay and annotate").click()
        one.press("Share")
        with one.page.expect_download() as download:
            one.page.get_by_role("link", name="JSON").click()
        assert "hashes and dice checked" in club.run("verify", download.value.path()).stdout
