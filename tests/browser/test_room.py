"""An arbiter in a hall."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.leagues import logged_in, organiser_at_the_pages
from tests.browser.person import PHONE
from tests.support.events import Event
from tests.support.workbooks import workbook
from yonder.pairing import trf

MOST_TABS = 150


def tab_to(page, control):
    page.wait_for_load_state("load")
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard does not reach {control}")


def follow(page, role, name):
    tab_to(page, page.get_by_role(role, name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def type_in(page, label, text):
    tab_to(page, page.get_by_label(label, exact=True))
    page.keyboard.type(text)


def players(count):
    cells = {"A1": "Name", "B1": "Elo", "C1": "Birth date", "D1": "Fed"}
    for n in range(count):
        row = f"Keyed, No{n:02}", 2300 - 20 * n, f"{1970 + n}-02-03", "NOR"
        cells |= {f"{column}{n + 2}": value for column, value in zip("ABCD", row, strict=True)}
    return workbook(Players=cells)


@pytest.mark.thorough
def test_a_swiss_of_41_goes_from_a_workbook_to_a_trf_by_the_keyboard_alone(club, person):
    _, arbiter = organiser_at_the_pages(club, person, "hall-arbiter")
    page = arbiter.page
    page.goto("/tournaments/new/?game=chess")
    type_in(page, "Name", "Weekend Open")
    expect(for_online := page.get_by_label("Minutes to make a first move")).to_be_visible()
    type_in(page, "It is played", "Ov")
    expect(for_online).to_be_hidden()
    type_in(page, "Rounds", "5")
    follow(page, "button", "Make the tournament")
    tab_to(page, page.get_by_label("A CSV file or a workbook"))
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files({"name": "players.xlsx", "mimeType": "", "buffer": players(41)})
    follow(page, "button", "Enter them")
    follow(page, "button", "Pair and publish round 1")
    follow(page, "link", "Enter results")
    for number in range(1, 6):
        expect(page.locator("#results li").first).to_be_focused()
        page.keyboard.type("x+" + "150" * 6 if number == 1 else "1050" * 5)
        if number == 1:
            page.keyboard.press("ArrowUp")
            expect(page.locator("#results li").last).to_be_focused()
            tab_to(page, page.locator("#onwards button"))
        if number == 2:  # a slip of the finger
            page.keyboard.type("/1\n0")
            page.keyboard.press("Enter")
            expect(page.locator("#results .mark").first).to_have_text("0–1")
        expect(page.locator("#onwards .primary")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.press("Enter")
    follow(page, "link", "Desk")
    follow(page, "link", "Get the TRF file ready for a rating officer")
    arbiter.sees("These players have no FIDE id", "#gaps")
    type_in(page, "City", "Oslo")
    follow(page, "button", "Save")
    tab_to(page, page.get_by_role("link", name="Download the TRF file"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    report = trf.read((text := Path(download.value.path()).read_text()).splitlines())
    assert (text.count(" NOR "), text.count("/02/03"), "022 Oslo" in text) == (41, 41, True)
    assert (len(report.players), report.paired) == (41, 5)
    assert sum(one.points for one in report.players) == 5 * 21 - 1


def test_two_arbiters_a_reporting_player_and_the_projector_follow_each_other(club, person):
    client, laptop = organiser_at_the_pages(club, person, "hall-chief")
    [helper] = club.members("hall-deputy")
    terms = {"venue": "over_the_board", "check_in": True, "players_report": True, "arbiters": [helper.name]}
    cup = Event(client, [], **terms)
    for letter in "ABCDEFG":
        cup.post("entries/", name=f"{letter} Hall").raise_for_status()
    for letter in "AG":
        cup.post("check-in/", player=f"{letter} Hall", cancel=True).raise_for_status()
    screen = person(club)
    screen.page.goto(f"/{cup.route}projector/")

    laptop.page.goto(f"/{cup.route}check-in/")
    laptop.page.get_by_label("Find a name").press_sequentially("hall g\n")
    laptop.sees("6 of 7 have come", "#count")
    laptop.check_page(["light"])
    with laptop.page.expect_navigation():
        laptop.press("Pair and publish round 1")
    screen.sees("Round 1: pairings", "#showing")

    phone = logged_in(club, person(club, **PHONE), helper.name)
    phone.page.goto(f"/{cup.route}rounds/1/slips/")
    player = person(club, **PHONE)
    player.page.goto(
        phone.page.get_by_role("link", name="Report the result of board 2").get_attribute("href")
    )
    player.page.get_by_role("button", name="½–½: drawn").tap()
    phone.page.goto(f"/{cup.route}results/1/")
    phone.page.get_by_role("button", name="0–1").first.dblclick()
    phone.page.get_by_role("button", name="Confirm ½–½").tap()
    phone.check_page(["dark"])
    expect(laptop.page.locator("#results .mark")).to_have_text(["0–1", "½–½", ""])
    expect(laptop.page.locator("#results li").first).to_be_focused()
    player.sees("An arbiter has entered the result", "#part")
    screen.sees("½–½", "#scores")
    screen.check_page(["light"])
    assert len(cup.trail()) == 2
