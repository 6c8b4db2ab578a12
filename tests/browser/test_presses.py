"""What every page's forms and buttons do with a double tap, an old page, and what cannot be undone."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.club import eventually

numbers = count()


@pytest.fixture
def member(club, person):
    member = person(club, **PHONE)
    member.name = f"presser{next(numbers)}"
    member.context.add_cookies(cookies_of(club, member.name))
    return member


def cookies_of(club, name):
    club.members(name)
    jar = club.logged_in(name).http.cookies
    return [{"name": name, "value": value, "url": club.url} for name, value in jar.items()]


def press_twice(member, name, path):
    """The first press has reached the club, and its reply is still on its way when the second comes."""
    held = []

    def hold_reply(route):
        if route.request.method == "POST" and path in route.request.url:
            held.append((route, route.fetch(max_redirects=0)))
        else:
            route.fallback()

    member.page.route("**", hold_reply)
    button = member.page.get_by_role("button", name=name, exact=True)
    button.evaluate("button => { button.click(); setTimeout(() => button.click(), 200); }")
    member.page.wait_for_timeout(1000)
    eventually(lambda: member.page.wait_for_timeout(50) or held)
    for route, reply in held:
        route.fulfill(response=reply)


def listed(member, route):
    return member.context.request.get(f"/api/v1/{route}").json()["results"]


def test_play_a_bot_pressed_twice_starts_one_match(member):
    member.page.goto("/")
    press_twice(member, "Play a bot at Chomp", "/games/")
    member.page.wait_for_url("**/matches/**")
    assert len(listed(member, f"matches/?player={member.name}")) == 1


def test_a_form_that_calls_the_api_pressed_twice_acts_once(member):
    member.page.goto("/studies/")
    member.page.get_by_label("The title of a new study").fill(member.name)
    press_twice(member, "Make a study", "/api/v1/studies/")
    expect(member.page.get_by_role("heading", name=member.name)).to_be_visible()
    assert [study["title"] for study in listed(member, "studies/")].count(member.name) == 1


@pytest.fixture
def study(club, member, north):
    """Public, with a reader, and with its settings open in the owner's page."""
    owner = club.members(member.name)[0]
    made = owner.post("studies/", title="Endings", visibility="public", readers=[north.name]).json()
    member.page.goto(made["url"])
    member.press("Settings")
    return owner, f"studies/{made['id']}/"


def test_an_old_page_changes_only_what_was_changed_on_it(member, study):
    owner, route = study
    assert owner.patch(route, visibility="private", readers=[]).is_success
    member.page.locator("#edit-study").get_by_label("Title").fill("Rook endings")
    member.press("Save")
    expect(member.page.get_by_role("heading", name="Rook endings")).to_be_visible()
    now = owner.get(route).json()
    assert (now["visibility"], now["readers"]) == ("private", [])


def test_a_deletion_says_what_it_will_do_and_can_be_called_off(member, study):
    owner, route = study
    questions = []
    member.page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    member.press("Delete")
    assert "everyone's notes" in questions[0]
    assert owner.get(route).status_code == 200
    member.page.once("dialog", lambda dialog: dialog.accept())
    member.press("Delete")
    member.page.wait_for_url("**/studies/")
    assert owner.get(route).status_code == 404
