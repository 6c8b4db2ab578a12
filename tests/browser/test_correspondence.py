from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.person import PHONE

ZONE = "Pacific/Auckland"


def test_from_the_bell_through_the_waiting_games_and_off_on_vacation(club, person, north):
    player = person(club, timezone_id=ZONE, locale="en-GB", **PHONE)
    page = player.page
    player.sign_up("traveller")
    banked = north.create({"user": "traveller"}, clock={"days": 1, "bank": 7})
    player.sees("1", "#bell-count")
    page.get_by_role("link", name="Notices").click()
    expect(page.locator("#bell-count")).to_be_hidden()
    player.check_page(["light"])
    page.get_by_role("link", name="north challenges you").click()
    player.press("Take the seat")
    player.sees("bank 7d 0h", '[data-seat="1"] .clock')

    north.move(banked, "d")
    player.sees("Your turn")
    player.start("chomp", "Someone at this screen", clock="3d")
    page.get_by_role("link", name="Next game (1)").click()
    page.wait_for_url(f"**/matches/{banked}/")

    page.goto("/vacation/")
    player.press("Go on vacation")
    player.sees("You are on vacation", "#vacation")
    [vacation] = north.state(banked)["vacations"]
    until = f"{datetime.fromisoformat(vacation['until']).astimezone(ZoneInfo(ZONE)):%-H:%M}"
    player.sees(until, "#vacation time")
    page.goto(f"/matches/{banked}/")
    player.sees(until, "#vacations")
    assert player.context.request.get("/api/v1/preferences/").json()["browser_zone"] == ZONE
