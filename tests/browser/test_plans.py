"""Laying out conditional moves on a phone, and the notepad."""

from playwright.sync_api import expect

from tests.browser.person import NARROW_PHONE
from tests.support.club import eventually


def at_match(club, person, name, **device):
    [opponent, player] = club.members(f"{name}-white", name)
    match = opponent.create(player, game="chess", clock={"days": 3})
    black = person(club, **device)
    black.take_login(club.logged_in(name))
    black.page.goto(f"/matches/{match}/")
    return opponent, black, match


def lay_out(black, *moves):
    for move in moves:
        before = black.page.locator("#draft button").count()
        black.tap(move[:2], move[2:])
        expect(black.page.locator("#draft button")).to_have_count(before + 1)


def test_a_plan_with_branches_is_laid_out_corrected_and_played(club, person):
    white, black, match = at_match(club, person, "planner", **NARROW_PHONE)
    page, lines = black.page, black.page.locator("#lines .line")
    page.get_by_role("link", name="Conditional moves").tap()
    lay_out(black, "e2e4", "e7e5", "g1f3", "b8c6")
    page.get_by_role("button", name="Save line").dblclick(force=True)
    expect(lines).to_have_count(1)
    lines.get_by_role("button", name="e5").tap()
    expect(page.locator("#draft button")).to_have_count(2)
    lay_out(black, "f2f4", "d7d6")
    black.press("Save line")
    expect(lines).to_have_count(2)
    black.press("Undo")
    expect(page.locator("#draft button")).to_have_count(3)
    lay_out(black, "e5f4")
    black.sees("It replaces 1", "#prompt")
    black.press("Save line")
    expect(lines).to_have_text(["Ife4I playe5then ifNf3I playNc6", "Ife4I playe5then iff4I playexf4"])
    black.check_page()

    assert white.move(match, "e4").json()["to_move"] == [0]
    expect(lines).to_have_text(["IfNf3I playNc6", "Iff4I playexf4"])
    page.get_by_role("button", name="Remove the line f4").tap()
    expect(lines).to_have_count(1)
    page.get_by_role("link", name="Back to the game").tap()
    expect(page.get_by_role("link", name="Conditional moves (1)")).to_be_visible()
    white.move(match, "f4")
    expect(page.locator("#plan")).to_be_hidden()


def test_the_notepad_keeps_what_two_pages_wrote_and_what_was_typed_just_before_leaving(club, person):
    _, black, match = at_match(club, person, "note-taker")
    black.expected = "409"
    other = black.context.new_page()
    other.goto(black.page.url)

    def stored():
        return black.context.request.get(f"/api/v1/matches/{match}/notepad/").json()["text"]

    for page, text in (other, "Watch f7."), (black.page, "<b>Castle</b> long."):
        page.locator("#notepad summary").click()
        page.get_by_label("Notepad").fill(text)
        expect(page.locator("#notepad-status")).to_have_text("Saved.")
    assert stored() == "Watch f7.\n<b>Castle</b> long."
    black.page.get_by_label("Notepad").fill("Only this.")
    black.page.goto(f"/matches/{match}/plan/")
    eventually(lambda: stored() == "Only this.")
    black.ready()
    black.page.go_back()
    expect(black.page.get_by_label("Notepad")).to_have_value("Only this.")
