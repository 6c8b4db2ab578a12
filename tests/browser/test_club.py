import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.accounts import cookie, say
from tests.support.client import PASSWORD

LIGHT = ["light"]


@pytest.mark.thorough
def test_from_a_report_to_a_suspension_and_an_erasure(club, admin, person):
    member, moderator, [heckler] = person(club, **PHONE), person(club, **PHONE), club.members("heckler")
    member.sign_up("offended")
    member.start("drop-four", "A member, by name", names="heckler")
    heckler.post(f"matches/{member.match}/join/")
    say(heckler, member.match, "You play like a <potato>")
    member.page.get_by_label("Report this message of heckler").click()
    member.page.get_by_label("What is wrong").fill("Unkind")
    member.page.get_by_label("Block them too").check()
    member.check_page(LIGHT)
    member.press("Report")
    expect(member.page.locator("#messages")).to_be_empty()

    name, value = cookie(admin, "sessionid")
    moderator.context.add_cookies([{"name": name, "value": value, "url": club.url}])
    moderator.page.goto("/club/reports/")
    case = moderator.page.locator("form", has_text="You play like a <potato>")
    expect(case).to_contain_text("Unkind")
    moderator.check_page(LIGHT)
    case.get_by_role("link", name="Suspend its author").click()
    moderator.page.get_by_label("Reason").fill("Insults")
    moderator.press("Suspend")
    moderator.sees("heckler is suspended", ".banner")
    expect(case).to_have_count(0)
    assert "Insults" in heckler.get("account/").json()["detail"]

    member.page.goto("/accounts/blocks/")
    member.press("Unblock heckler")
    member.sees("You block nobody", "main")
    member.page.goto("/accounts/erase/")
    with member.page.expect_download() as download:
        member.page.get_by_role("link", name="download your data").click()
    assert download.value.suggested_filename == "offended-data.zip"
    member.page.get_by_label("Your password").fill(PASSWORD)
    member.press("Erase for good")
    expect(member.page.get_by_role("link", name="Log in")).to_be_visible()
