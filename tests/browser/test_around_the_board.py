"""What surrounds the board, above all on a phone."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.accounts import say

numbers = count()
SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
# As in Safari, which starts no sound outside a gesture.
STRICT_AUDIO = """
window.isAwake = false;
Object.defineProperty(AudioContext.prototype, "state", { get: () => (isAwake ? "running" : "suspended") });
AudioContext.prototype.resume = async () => { isAwake ||= Boolean(window.event?.isTrusted); };
"""


def button(person, name):
    return person.page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def seated(club, person):
    """A member on a phone, their client for the API, and another's."""
    number = next(numbers)
    one, other = club.members(f"thumb{number}", f"rival{number}")
    phone = person(club, **SMALL)
    phone.take_login(club.logged_in(one.name))
    return phone, one, other


def test_in_bughouse_the_link_the_result_messages_and_rules_need_no_scrolling(seated):
    phone, one, other = seated
    match = one.create(*[{"open": True}] * 3, game="bughouse", clock={"initial": 600})
    phone.page.goto(f"/matches/{match}/")
    expect(button(phone, "Copy link")).to_be_in_viewport(ratio=1)
    phone.check_page(["light"])
    for seat in 1, 2, 3:
        other.post(f"matches/{match}/join/", seat=seat)
    phone.ready()
    phone.play("e2e4")
    other.post(f"matches/{match}/moves/", move="g8f6", seat=1)
    expect(phone.page.locator("#to-headline span")).to_have_attribute(
        "data-more", re.compile("moved a knight from g8 to f6")
    )
    say(other, match, "Good luck")
    other.act(match, "resign", seat=1)
    for shown in button(phone, "Chat, 1 new"), button(phone, "Rules"), phone.page.locator("#to-headline"):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(phone.page.locator("#to-headline")).to_have_accessible_name(re.compile("You w[io]n"))
    phone.check_page()

    phone.press("Chat, 1 new")
    expect(phone.page.get_by_text("Good luck")).to_be_in_viewport()
    phone.page.get_by_label("Say something").fill("Thanks")
    phone.press("Send")
    phone.sees("Thanks", "#messages")
    phone.page.goto("/")
    phone.page.goto(f"/matches/{match}/")
    phone.sees("Thanks", "#messages")
    expect(phone.page.locator("#unread")).to_be_hidden()


def test_on_a_laptop_an_open_notepad_leaves_room_for_the_moves_and_the_chat(seated):
    laptop, one, other = seated
    laptop.page.set_viewport_size({"width": 1280, "height": 800})
    laptop.page.goto(f"/matches/{one.create(other, game='chess', clock={'days': 3})}/")
    laptop.page.get_by_text("Notepad", exact=True).click()
    card, last, moves, chat = (
        laptop.page.locator(part).bounding_box()
        for part in (".scoresheet", "#confirming", "#moves", "#messages")
    )
    assert last["y"] + last["height"] <= card["y"] + card["height"]
    assert moves["height"] > 130
    assert chat["height"] > 300
    expect(button(laptop, "Send")).to_be_in_viewport(ratio=1)


def test_both_stay_at_the_table_until_a_rematch_is_accepted(pair):
    first, second = pair("drop-four")
    table = first.page.url
    first.play("a")
    first.press("Offer draw")
    second.press("Decline")
    first.sees("declined", ".standing")
    first.page.reload()
    first.sees_moves("a")
    expect(first.page.locator(".standing")).not_to_contain_text("declined")
    first.press("Offer draw")
    second.press("Accept")

    first.press("Rematch")
    second.press("Decline")
    first.sees("declined the rematch", "#offers")
    first.press("Rematch")
    expect(button(second, "Accept the rematch")).to_be_visible()
    first.page.reload()
    first.press("Cancel the rematch")
    second.sees("cancelled the rematch", "#offers")
    second.press("Rematch")
    second.sees("Waiting for", "#offers")
    assert first.page.url == table
    assert second.match == first.match

    first.press("Accept the rematch")
    second.sees("Your turn")
    second.page.goto(table)
    expect(second.page.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_two_taps_that_the_browser_does_not_count_as_a_double_act_once(seated):
    phone, one, other = seated
    match = one.create(other)
    phone.page.goto(f"/matches/{match}/")
    phone.ready()
    # As on an iPhone, where each tap is a first click. They are made at once, so that load cannot part them.
    button(phone, "Sound on").evaluate("""(button) => {
      const tap = () => [
        new PointerEvent("pointerdown", { pointerType: "touch" }),
        new MouseEvent("click", { detail: 1 }),
      ];
      for (const event of [...tap(), ...tap()]) button.dispatchEvent(event);
    }""")
    expect(button(phone, "Sound off")).to_be_visible()


def test_a_tap_wakes_the_sound_each_time_that_it_has_stopped(seated):
    phone, one, other = seated
    phone.page.add_init_script(STRICT_AUDIO)
    phone.page.goto(f"/matches/{one.create(other)}/")
    phone.ready()
    for _ in range(2):
        phone.page.evaluate("isAwake = false")
        phone.page.locator("#headline").tap()
        assert phone.page.evaluate("isAwake")


def test_the_host_sees_the_link_again_when_a_guests_seat_is_freed(club, seated):
    phone, one, _ = seated
    match, guest = one.create({"open": True}), club.visitor()
    guest.submit(f"/matches/{match}/", to=f"/matches/{match}/join/")
    phone.page.goto(f"/matches/{match}/")
    phone.play("a")
    guest.log_in(one.name)
    phone.sees("Open seat", '[data-seat="1"]')
    expect(button(phone, "Copy link")).to_be_in_viewport()


def test_a_visitors_pages_fit_320_pixels_and_the_menu_opens_without_popover(club, person, north):
    visitor = person(club, **PHONE | {"viewport": {"width": 320, "height": 568}})
    visitor.page.add_init_script("delete HTMLElement.prototype.popover")
    match = north.create({"bot": 1}, game="chess")
    for page in "/", "/games/tafl/", "/games/chess/rules/", f"/matches/{match}/", "/archive/":
        visitor.page.goto(page)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 320, page
    link = visitor.page.get_by_role("navigation", name="Club").get_by_role("link", name="Leagues")
    expect(link).to_be_hidden()
    visitor.press("Menu")
    expect(link).to_be_in_viewport()
    visitor.page.keyboard.press("Escape")
    expect(link).to_be_hidden()
    visitor.press("Menu")
    link.click()
    visitor.page.wait_for_url("**/leagues/")
