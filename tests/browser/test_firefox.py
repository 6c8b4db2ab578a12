"""The main journeys, in Firefox. An error in any script fails the test."""

import pytest

from tests.browser.firefox import FirefoxWindow
from tests.support.accounts import heard, say, send_csrf
from tests.support.client import PASSWORD
from tests.support.club import eventually
from tests.support.events import Event


@pytest.fixture(scope="module")
def window():
    window = FirefoxWindow()
    yield window
    window.driver.quit()


@pytest.fixture
def fox(club, window):
    """A new visitor, on a desktop."""
    window.resize(1280, 800)
    yield window
    window.driver.delete_all_cookies()
    window.driver.get("about:blank")
    errors, window.errors[:] = list(window.errors), []
    assert errors == []


def test_an_error_in_a_script_is_noticed(club, fox):
    fox.driver.get(f"{club.url}/accounts/login/")
    fox.driver.execute_script("document.body.dispatchEvent(new Event('submit'))")  # which is no form
    assert "the submission" in eventually(lambda: fox.errors)[0]
    fox.errors.clear()


def test_signing_up_and_playing_a_bot(club, fox):
    fox.driver.get(club.url)
    fox.press("Sign up")
    fox.type("[name=username]", "vixen")
    fox.type("[type=password]", PASSWORD)
    fox.click("main button.primary")
    fox.sees("vixen", ".own-name")
    fox.press("Play a bot at Chess")
    fox.tap("e2", "e4")
    fox.sees("e4", "#moves")
    fox.has("#moves .second")
    fox.tap("g1", "f3")
    fox.sees("Nf3", "#moves")


def test_a_game_between_two_on_a_phone_with_chat_and_a_rematch(club, fox):
    [host] = club.members("foxs-host")
    match = host.create({"open": True})
    fox.resize(360, 640)
    fox.driver.get(f"{club.url}/matches/{match}/")
    fox.press("Take the seat as a guest")
    fox.sees("Red", "#headline")
    for number in range(1, 4):
        host.move(match, "a")
        fox.tap("b")
        eventually(lambda number=number: host.state(match)["seq"] == 4 + 2 * number)
    say(host, match, "Watch the left")
    fox.sees("Watch the left", "#messages")
    fox.click("#to-chat")
    fox.type("#say input", "Too late")
    fox.press("Send")
    eventually(lambda: heard(host, match) == ["Watch the left", "Too late"])
    host.move(match, "a")
    again = host.post(f"matches/{match}/rematch/").json()["id"]
    assert not fox.scrolls_sideways()
    fox.press("Accept the rematch")
    fox.until(lambda: again in fox.driver.current_url)
    fox.sees("Your turn", "#headline")


def test_the_phones_menu_leads_to_a_tournament(club, admin, fox):
    send_csrf(admin)
    event = Event(admin, club.members("fox-one", "fox-two"), name="Fox Cup", rounds=1)
    event.rule(event.pair(1)[0], "fox-one")
    fox.resize(320, 640)
    fox.driver.get(club.url)
    assert not fox.scrolls_sideways()
    fox.press("Menu")
    fox.press("Tournaments")
    fox.click(f'main a[href="/tournaments/{event.id}/"]')
    fox.sees("Fox Cup", "h1")
    fox.sees("fox-two", "main")
    assert not fox.scrolls_sideways()


def test_stepping_through_a_replay(club, fox):
    white, black = club.members("fox-white", "fox-black")
    match = white.create(black, game="chess")
    for player, move in (white, "f2f3"), (black, "e7e5"), (white, "g2g4"), (black, "d8h4"):
        player.move(match, move)
    fox.driver.get(f"{club.url}/matches/{match}/replay/")
    fox.sees("Qh4#", "#notation")
    for label, square, piece in (
        ("Last position", "h4", "black queen"),
        ("Previous move", "d8", "black queen"),
        ("First position", "f2", "white pawn"),
        ("Next move", "f3", "white pawn"),
    ):
        fox.press(label)
        fox.has(f'[data-spot="{square}"][aria-label*="{piece}"]')
