import re

from playwright.sync_api import expect

from tests.browser.person import PHONE

FILE = b"""[White "Okafor, N"][Black "Brandt"] 1. g4 a5 2. f3 b5 3. Bg2 1-0

[White "Ngozi Okafor"][Black "Lind"] 1. f3 b5 2. g4 a5 3. Kf2 0-1

[White "Lind"][Black "Ngozi Okafor"] 1. f3 b5 2. g4 a5 3. h4 *"""


def test_a_member_lists_a_name_and_is_prepared_against(club, person, north):
    first, *_ = north.imported(FILE, visibility="public")["matches"]
    reader = person(club, **PHONE)
    page, played = reader.page, reader.page.locator("#played tbody button")
    reader.sign_up("n.okafor")
    page.goto("/accounts/names/")
    page.get_by_label("A name, as a file has it").fill("Ngozi Okafor")
    reader.press("Add")
    expect(page.get_by_role("button", name="Remove Ngozi Okafor")).to_be_visible()
    reader.check_page(["light"])

    page.goto("/games/chess/explorer/?player=n.okafor&side=0#1/0:g2g4/1:b7b5/0:f2f3/1:a7a5")
    expect(played).to_have_text(["Kf2", "Bg2"])
    page.get_by_label("Their side").select_option("Black")
    expect(played).to_have_text(["h4"])
    page.get_by_label("Their side").select_option("Any side")
    expect(played).to_have_count(3)
    page.get_by_role("link", name="Find games with this position").click()
    expect(page.locator(".found li")).to_have_count(3)
    reader.check_page(["light"])

    page.get_by_role("link", name=re.compile("Brandt")).click()
    reader.is_at(6)
    assert first in page.url
    reader.press("Explorer")
    page.get_by_label("Only this player's games").fill("Lind; Nobody")
    reader.press("Show")
    expect(played).to_have_text(["h4", "Kf2"])
