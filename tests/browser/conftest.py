import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import system_chromium
from tests.browser.person import Person

# Emulating a graphics card only costs time, as do more processes, and optimising short scripts.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--max-lazy --no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=16",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_chromium(), args=LEAN)


@pytest.fixture
def person(browser):
    """Makes people, each with a browser of their own. Any error on a console fails the test."""
    people = []

    def arrive(club, **device):
        people.append(Person(browser, club, **device))
        return people[-1]

    yield arrive
    for one in people:
        one.context.close()
    assert [error for one in people for error in one.errors] == []


@pytest.fixture
def pair(club, person):
    """Starts a match between two guests."""

    def start(slug, **fields):
        first, second = person(club), person(club)
        first.start(slug, "A friend, by link", **fields)
        second.follow(first.page.locator("#link").input_value())
        return first, second

    return start


@pytest.fixture
def alone(club, person):
    """Starts a match for two at one screen."""

    def start(slug, device=None, **fields):
        player = person(club, **device or {})
        player.start(slug, "Someone at this screen", **fields)
        player.ready()
        return player

    return start
