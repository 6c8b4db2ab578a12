"""Setting up a position, and going on from it."""

import re

from playwright.sync_api import expect

import games
from games import editing
from tests.browser.person import PHONE

ENDING = "4k3/8/8/4K3/4P3/8/8/8 w - - 0 1"
ROOK_AND_KINGS = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_a_position_is_tapped_together_on_a_phone_and_played(club, person):
    one = person(club, **PHONE)
    page, written = one.page, one.page.locator("#written")
    page.goto("/games/chess/")
    page.get_by_role("link", name="set up a position").click()
    one.press("Clear")
    one.sees("The board is empty.", "#verdict")
    one.press("Play from here")
    for piece, square in (
        ("black king", "a8"),
        ("black king", "h8"),
        ("white king", "g6"),
        ("white rook", "a1"),
    ):
        one.press(piece)
        one.spot(square).tap()
    expect(written).to_have_value(ROOK_AND_KINGS)
    one.spot("c3").dblclick()
    expect(written).to_have_value(re.compile("/2R5/"))
    one.press("Undo")
    expect(written).to_have_value(ROOK_AND_KINGS)
    one.check_page()
    page.reload()
    one.press("Play from here")
    expect(page.locator("#position svg")).to_be_visible()
    one.press("Start the game")
    page.wait_for_url("**/matches/**")
    one.play("a1a8")
    assert one.state()["outcome"]["reason"] == "checkmate"


def test_pieces_are_dragged_and_a_typo_is_corrected(club, person):
    one = person(club)
    one.expected = "status of 400"
    page, written = one.page, one.page.locator("#written")
    page.goto("/games/chess/editor/?setup=nonsense")
    one.sees("This is the usual start.", "#unread")
    written.fill(ENDING.replace("4P3", "4P4"))
    one.sees("not a position in FEN", "#verdict")
    written.fill(ENDING)
    one.sees("can start", "#verdict")
    expect(page.locator("#unread")).to_have_count(0)
    one.press("white queen")
    e4, d4, h1 = (middle(one.spot(name)) for name in ("e4", "d4", "h1"))
    drag(page, e4, d4)
    drag(page, middle(page.get_by_role("button", name="white rook")), h1)
    expect(written).to_have_value("4k3/8/8/4K3/3P4/8/8/7R w - - 0 1")
    drag(page, d4, middle(written))
    page.get_by_label("To move").select_option("Black")
    one.spot("a1").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(written).to_have_value("4k3/8/8/4K3/8/8/8/1Q5R b - - 0 1")


def test_a_position_is_analysed_and_becomes_a_chapter(club, person):
    one = person(club)
    page = one.page
    one.sign_up("composer")
    page.goto(f"/games/chess/editor/?setup={ROOK_AND_KINGS}")
    one.press("Analyse")
    page.get_by_label("Best move").check()
    expect(page.locator("#best button")).to_have_text("Ra8#", timeout=60_000)
    one.tap("a1", "b1")
    expect(page.locator("#edit-position")).to_have_attribute("href", re.compile("1R6"))
    page.get_by_role("link", name="Edit this position").click()
    page.get_by_label("The chapter's title").fill("A rook")
    one.press("Make it a chapter")
    page.wait_for_url("**/studies/**")
    one.tap("h8", "g8")
    expect(page.locator("#notation")).to_contain_text("Kg8")
    one.tap("b1", "b8")
    expect(page.locator("#notation")).to_contain_text("Rb8#")
    page.get_by_label("Your comment").fill("On the back rank.")
    page.get_by_label("Your comment").blur()
    expect(page.locator("#notation")).to_contain_text("On the back rank.")
    one.sees("Saved", "#saved")
    page.reload()
    expect(page.locator("#notation")).to_contain_text("On the back rank.")
    one.check_page(["light"])
    one.press("Chapters")
    one.press("Add a chapter")
    page.get_by_label("Or start without a match").select_option("Brandubh")
    one.press("Choose the position")
    one.press("Make it a chapter")
    one.sees("Brandubh", "#chapter-title")


def test_every_editor_takes_a_piece_off_and_puts_it_on(club, person):
    one = person(club, **PHONE)
    page, written = one.page, one.page.locator("#written")
    for slug in games.slugs():
        if (game := games.load(slug)).notation is None:
            continue
        start = editing.from_text(game, editing.first_position(game))
        tool = editing.palette(game)[1][0]
        place = next(
            spot
            for spot in tool.spots
            if (spot, tool.piece) not in start.arrangement.pieces or slug == "chomp"
        )
        page.goto(f"/games/{slug}/editor/")
        expect(written).to_have_value(start.setup)
        one.press(tool.label)
        one.spot(place).tap()
        expect(written).not_to_have_value(start.setup)
        placed = (place, tool.piece) in game.notation.read(written.input_value()).pieces
        assert placed == (slug != "chomp"), slug
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
