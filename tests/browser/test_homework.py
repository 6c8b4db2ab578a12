"""A coach sets homework, a pupil does it on a phone, and the coach reads the grid."""

from playwright.sync_api import expect

from tests.browser.person import NARROW_PHONE
from tests.support.classes import make_class
from tests.support.homework import add_exercise, add_goal, opening_study


def test_homework_from_the_study_to_the_grid(club, person):
    school = make_class(club, ["Demo Pupil", "Other Pupil"])
    study, chapter = opening_study(school.coach)
    add_exercise(school.coach, study, ["d", "d", "c"], "drop-four", "The middle")
    add_goal(school.coach, study)
    coach, pupil = person(club, timezone_id="Asia/Tokyo"), person(club, **NARROW_PHONE)
    coach.take_login(club.logged_in(school.coach.name))
    pupil.take_login(school.pupils[0])
    page = pupil.page

    coach.page.goto(f"/studies/{study}/{chapter}/")
    coach.press("Chapters")
    coach.page.get_by_role("link", name="Class 4b").click()
    coach.page.wait_for_selector("[type=datetime-local]").fill("2099-03-04T18:00")
    coach.press("Set homework")
    expect(coach.page.locator(".lede time")).to_have_attribute("datetime", "2099-03-04T09:00:00+00:00")

    page.goto("/")
    page.get_by_role("link", name="Lessons").tap()
    page.get_by_role("link", name="Start").tap()
    pupil.tap("a2", "a4")
    pupil.sees("The edge can wait", "#remark")
    pupil.check_page()
    pupil.page.emulate_media(color_scheme="light")
    pupil.press("Try again")
    page.get_by_role("button", name="Hint").press("Enter")
    pupil.sees("Free the bishop", "#given-hint")
    pupil.tap("e2", "e4")
    pupil.sees("Right!")
    page.reload()
    pupil.sees("Right!")
    pupil.tap("g1", "f3")
    pupil.sees("Solved!")
    page.get_by_role("link", name="Next exercise").tap()

    page.once("dialog", lambda dialog: dialog.accept())
    pupil.ready()
    pupil.press("Give up")
    pupil.sees("This is the answer.")
    pupil.press("Next move")
    expect(page.locator("#boards")).to_have_attribute("data-steps", "2")
    page.get_by_role("link", name="Next exercise").press("Enter")
    pupil.sees("Win against a bot")
    pupil.press("Play the bot")
    page.wait_for_url("**/matches/**")
    pupil.play("a")
    page.get_by_role("link", name="Back to the exercise").tap()
    pupil.sees("Solved!")
    page.get_by_role("link", name="All done").press("Enter")
    pupil.sees("You have finished", "p.banner")

    coach.page.reload()
    expect(coach.page.locator("tbody tr").first.locator(".mark")).to_have_text(["✓?", "✗", "★"])
    coach.check_page()
    coach.page.get_by_role("link", name="Solved after 2 tries, with a hint").click()
    coach.sees("Demo Pupil: wrong try")
    coach.sees("a4", "#steps")
    coach.press("Previous move")
    expect(coach.page.locator("#boards")).to_have_attribute("data-steps", "0")
    coach.check_page(["light"])
    coach.page.set_viewport_size({"width": 360, "height": 740})
    coach.check_page(["light"])
