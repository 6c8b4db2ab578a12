"""Every page, in light on a desktop and in dark on a phone."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.sample import each_game
from tests.support.client import PASSWORD

devices = pytest.mark.parametrize(
    ("device", "schemes"), [({}, ["light"]), (PHONE, ["dark"])], ids=["desktop", "phone"]
)
# Measuring contrast is slow, and hundreds of cards differ only in their words. Other rules see them all.
CONTRAST_ONCE_FOR_EACH_KIND_OF_CARD = """() => {
  const seen = new Set();
  for (const card of document.querySelectorAll(".card")) {
    const parts = [...card.querySelectorAll("*")].map((node) => `${node.tagName}.${node.className}`);
    const kind = [...new Set(parts)].join();
    card.toggleAttribute("data-repeat", seen.has(kind));
    seen.add(kind);
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: ":not([data-repeat] *)" }] });
}"""


@devices
def test_a_visitors_pages(club, person, north, south, device, schemes):
    visitor, playing, waiting = person(club, **device), north.create(south), north.create({"open": True})
    visitor.expected = "status of 404"
    accounts = [f"/accounts/{page}/" for page in ("login", "signup", "reset", "reset/MQ/expired")]
    for page in "/", "/nowhere/", *accounts, f"/matches/{playing}/", f"/matches/{waiting}/":
        visitor.page.goto(page)
        visitor.check_page(schemes)


@devices
def test_the_reference_of_the_api(club, person, device, schemes):
    visitor = person(club, **device)
    visitor.page.goto("/api/")
    visitor.page.evaluate(AXE_SCRIPT)
    visitor.page.evaluate(CONTRAST_ONCE_FOR_EACH_KIND_OF_CARD)
    visitor.check_page(schemes)


@devices
def test_a_members_pages(club, person, device, schemes):
    member = person(club, **device)
    member.sign_up(f"a-member-with-a-long-name-{len(device)}")
    member.start("tafl", "A friend, by link", clock="3d")
    member.check_page(schemes)
    for page in "/", "/games/tafl/", "/accounts/password/", "/accounts/":
        member.page.goto(page)
        member.check_page(schemes)
    member.press("Make a token")
    member.page.wait_for_selector("#new-token")
    member.check_page(schemes)


@each_game(always=("tafl", "chess", "rummy", "word-thief"))
def test_each_games_pages(club, person, slug):
    player = person(club, reduced_motion="reduce", **PHONE)
    schemes = (
        ["light", "dark"] if slug == "tafl" else ["light"]
    )  # each board is seen in dark when its game ends
    for page in "rules/", "":
        player.page.goto(f"/games/{slug}/{page}")
        player.check_page(schemes)
    player.press("Start the game")
    player.ready()
    board = player.page.locator("#boards").bounding_box()
    assert board["y"] + board["height"] <= PHONE["viewport"]["height"]
    player.check_page(schemes)
    player.press("Rules")
    expect(player.page.locator("#rules figure").first).to_be_visible()
    if "dark" in schemes:
        player.check_page()


@pytest.mark.thorough
def test_the_first_admins_pages(new_club, person):
    admin = person(new_club.start("web"))
    [player] = new_club.members("player")
    match = player.create({"user": "player"})
    admin.page.goto(new_club.admin_link())
    admin.check_page()
    admin.page.get_by_label("Name").fill("founder")
    admin.page.get_by_label("Password").fill(PASSWORD)
    admin.press("Become the admin")
    expect(admin.page.get_by_role("link", name="teach a class")).to_have_attribute("href", "/classes/")
    admin.check_page()
    admin.page.get_by_role("link", name="Admin").click()
    admin.page.get_by_role("link", name="Database").click()
    for page in "", "records/match/", f"records/match/{match}/change/", "records/event/", "accounts/user/":
        admin.page.goto(f"/admin/{page}")
        admin.check_page()


def test_the_lobby_keeps_up_and_puts_your_turn_first(club, person, north):
    member = person(club)
    member.sign_up("busy")
    member.start("drop-four", "A bot")
    member.start("tafl", "A member, by name", names="north")
    member.page.goto("/")
    cards = member.page.get_by_role("region", name="Your games").locator("li")
    expect(cards).to_have_text([re.compile("Drop Four.*Your turn", re.S), re.compile("Tafl.*Waiting", re.S)])

    invitation = north.create({"user": "busy"}, game="chess")
    member.page.get_by_role("link", name="You are invited").click()
    member.press("Decline")
    expect(cards).to_have_count(2)
    assert north.state(invitation)["status"] == "aborted"

    challenge = north.create({"open": True})
    member.page.get_by_label("Open challenges").locator(f"#table-{challenge}").click()
    member.press("Take the seat")
    member.sees("Red to move")
