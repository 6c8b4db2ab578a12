"""A coach takes 30 pupils from a pasted list, through a lesson and homework in two games, to the grid."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.person import NARROW_PHONE
from tests.support.classes import log_in
from tests.support.homework import add_exercise, opening_study

NAMES = [f"Pupil {number:02}" for number in range(1, 31)]


def make_the_class(coach):
    """Its cards, as they are printed."""
    coach.page.goto("/classes/")
    coach.page.get_by_label("Name of the class").fill("Class 4b")
    coach.page.get_by_label("Pupils’ names").fill(
        "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES, 1))
    )
    coach.press("Make the class")
    expect(coach.page.locator(".login-cards h2")).to_have_text(NAMES)
    logins, passwords = (
        coach.page.locator(f"code.{part}").all_inner_texts() for part in ("login", "password")
    )
    coach.page.get_by_role("link", name="Go to the class").click()
    return [
        {"real_name": name, "name": login, "password": password}
        for name, login, password in zip(NAMES, logins, passwords, strict=True)
    ]


def all_log_in(club, child, cards):
    """At once, and from one address. The first has a browser, and the others post the same form."""
    child.page.goto("/accounts/login/")
    child.page.get_by_label("Name").fill(cards[0]["name"])
    child.page.get_by_label("Password").fill(cards[0]["password"])
    with ThreadPoolExecutor(len(cards)) as pool:
        others = pool.map(lambda card: log_in(club, card), cards[1:])
        with child.page.expect_navigation():
            child.press("Log in")
        return list(others)


def teach(coach, child, others):
    page, boards = coach.page, coach.page.locator(".lesson-boards li")
    page.get_by_role("link", name="Lesson", exact=True).click()
    coach.sees("30 of 30 are here", "#attendance")
    page.get_by_label("Game").select_option("drop-four")
    page.get_by_role("button", name="Pair those who are here").dblclick()
    expect(boards).to_have_count(15)
    child.page.wait_for_url("**/matches/**")
    rival = next(one for one in others if one.get(f"matches/{child.match}/").status_code == 200)
    begins = child.state()["seats"][0]["user"] != rival.name
    for number, move in enumerate("abababa"):
        if (number % 2 == 0) == begins:
            child.play(move)
        else:
            rival.move(child.match, move).raise_for_status()
    coach.sees(f"{NAMES[0] if begins else rival.real_name} won", ".lesson-boards .finished")
    coach.check_page(["light"])

    earlier = child.page.url
    page.goto("/games/chess/explorer/#1/0:e2e4")
    coach.is_at(r"t\d+")
    coach.press("Pair Class 4b")
    page.get_by_label("Whom to pair").select_option("ticked")
    coach.check_page(["light"])
    coach.press("Pair them")
    expect(boards).to_have_count(15)
    expect(child.page).not_to_have_url(earlier)
    expect(child.spot("e4")).to_have_attribute("aria-label", re.compile("white pawn"))
    page.set_viewport_size(NARROW_PHONE["viewport"])
    coach.check_page(["dark"])


def do_homework(child, others, route):
    child.page.goto("/")
    child.page.get_by_role("link", name="Lessons").tap()
    child.page.get_by_role("link", name="Start").tap()
    child.tap("a2", "a4")
    child.sees("The edge can wait", "#remark")
    child.press("Try again")
    child.tap("e2", "e4")
    child.sees("Right!")
    child.tap("g1", "f3")
    child.sees("Solved!")
    child.page.get_by_role("link", name="Next exercise").tap()
    child.page.wait_for_selector("text=The middle")
    child.tap("d")
    child.sees("Solved!")
    chess, drop_four = (one["chapter"] for one in others[0].get(route).json()["exercises"])
    for other in others:
        for chapter, moves in (chess, ["e4", "Nf3"]), (drop_four, ["a"]):
            other.post(f"{route}attempts/", chapter=chapter, moves=moves).raise_for_status()


@pytest.mark.thorough
def test_a_coach_takes_thirty_pupils_from_a_list_to_the_grid(new_club, person):
    del new_club.environment["YONDER_RATE_LIMITS"]
    club = new_club.start()
    (author,) = club.members("coach")
    coach, child = person(club), person(club, **NARROW_PHONE)
    coach.take_login(club.logged_in("coach"))
    others = all_log_in(club, child, make_the_class(coach))
    with ExitStack() as open_pages:
        for other in others:
            open_pages.enter_context(other.socket_at("notices/"))
        teach(coach, child, others)

    study, _ = opening_study(author)
    add_exercise(author, study, ["d"], "drop-four", "The middle")
    coach.page.get_by_role("link", name="Homework", exact=True).click()
    coach.press("Set homework")
    coach.page.wait_for_url("**/assignments/**")
    do_homework(child, others, coach.page.url.removeprefix(f"{club.url}/"))

    coach.page.reload()
    rows = coach.page.locator(".homework-grid tbody tr")
    expect(rows.locator("th")).to_have_text(NAMES)
    expect(rows.locator(".mark")).to_have_text(["✓2", "★", *["★", "…1"] * 29])
    with coach.page.expect_download() as download:
        coach.page.get_by_role("link", name="Export as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 31
    rows.first.get_by_role("link").first.click()
    coach.sees("Pupil 01: wrong try")
    coach.sees("a4", "#steps")
    for one in coach, child:
        one.page.close()  # before the club stops
