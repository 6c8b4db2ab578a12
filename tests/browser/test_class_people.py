import re

from playwright.sync_api import expect

from tests.browser.person import reloading
from tests.support.client import PASSWORD


def test_a_coach_goes_from_a_pasted_list_to_a_handover(club, person):
    coach, pupil = person(club), person(club, viewport={"width": 360, "height": 740})
    page = coach.page
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    page.get_by_role("link", name="Classes").click()
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("card-printer")
    page.get_by_label("Password").fill(PASSWORD)
    coach.press("Sign up")
    page.get_by_label("Name of the class").fill("Year 4")
    page.get_by_label("Pupils’ names").fill("1. Berg, Anna\n2. Ben Coel\n\n3. 王小明\n")
    coach.press("Make the class")
    expect(page.locator(".login-cards li")).to_have_count(3)
    coach.check_page(["light"])
    login, password = (page.locator(f"code.{kind}").nth(1).inner_text() for kind in ("login", "password"))
    page.reload()
    expect(page.locator(".banner")).to_contain_text("done already")

    pupil.page.goto("/accounts/login/")
    pupil.page.get_by_label("Name").fill(login)
    pupil.page.get_by_label("Password").fill(password)
    pupil.press("Log in")
    pupil.page.wait_for_url("/")
    pupil.page.get_by_role("link", name="Play someone in your class").click()
    pupil.page.get_by_role("link", name="Challenge card-printer").click()
    pupil.page.get_by_role("link", name="Drop Four").click()
    pupil.press("Start the game")
    pupil.page.wait_for_url(re.compile("/matches/"))
    pupil.sees("Ben Coel", '.seat[data-seat="0"]')

    page.get_by_role("link", name="Settings").click()
    reloading(coach, "Make a code")
    expect(page.locator("#class-code")).to_have_text(re.compile(r"\w{4}-\w{4}"))
    page.get_by_role("link", name="Pupils", exact=True).click()
    page.get_by_role("link", name="Ben Coel").click()
    page.get_by_label("Name in the class").fill("Ben Cole")
    coach.press("Save the name")
    page.get_by_role("link", name="Ben Cole").click()
    coach.press("Hand the account over")
    pupil.page.goto(page.locator("#handover-link").inner_text())
    pupil.page.get_by_label("New password").fill(PASSWORD)
    pupil.press("Take it over")
    expect(pupil.page.get_by_text("The account is yours now.")).to_be_visible()
    page.get_by_role("link", name="Year 4").click()
    expect(page.locator("#pupils")).to_contain_text(f"{login} · own account")
    page.get_by_role("link", name="Settings").click()
    coach.press("Delete the class")
    expect(page.get_by_text("You are in no class yet")).to_be_visible()
