import pytest
from playwright.sync_api import expect

from tests.support.client import PASSWORD


@pytest.mark.parametrize(("page", "button"), [("signup", "Sign up"), ("login", "Log in")])
def test_a_guest_who_becomes_a_member_in_a_second_tab_plays_and_talks_on(club, north, person, page, button):
    name, guest = f"second-tab-{page}", person(club)
    if page == "login":
        club.visitor().sign_up(name)
    match = north.create({"open": True}, clock={"initial": 600, "increment": 0}, visibility="unlisted")
    guest.follow(f"/matches/{match}/")
    north.move(match, "a")
    guest.ready()
    guest.page.evaluate("window.wasNotReloaded = true")

    second = guest.context.new_page()
    second.goto(f"/accounts/{page}/")
    second.get_by_label("Name").fill(name)
    second.get_by_label("Password").fill(PASSWORD)
    second.get_by_role("button", name=button).click()
    expect(second.get_by_role("link", name=name, exact=True).first).to_be_visible()

    guest.page.bring_to_front()
    guest.play("b")
    guest.page.locator("#say [name=text]").fill("Still here")
    guest.page.keyboard.press("Enter")
    guest.sees(f"{name} Still here", "#messages")
    assert guest.page.evaluate("window.wasNotReloaded")
    north.act(match, "resign")


def test_revoking_a_token_first_says_what_it_will_do(club, person):
    member, asked = person(club), []
    member.sign_up("second-thoughts")
    member.page.goto("/accounts/")
    member.press("Make a token")
    member.page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    member.press("Revoke")
    member.page.goto("/accounts/")
    expect(member.page.get_by_role("button", name="Revoke")).to_be_visible()
    assert "stops at once" in asked[0]
