"""Previews, shelves, moves of several steps, premoves and confirmation."""

from playwright.sync_api import expect

from tests.browser.person import PHONE


def preview(player):
    return player.page.locator(".preview > *")


def test_an_amazons_move_can_be_taken_apart_before_the_arrow(alone):
    player = alone("amazons", PHONE)
    player.tap("d1", "d7")
    expect(player.spot("d7")).to_have_attribute("aria-label", "d7, white amazon, picked")
    player.tap("e9")
    player.sees("An arrow flies in a straight", "#problem")
    player.press("Back one step")
    player.tap("d5", "d1")
    player.sees_moves("d1-d5/d1")


def test_a_tile_and_a_bite_are_previewed_while_held(alone):
    for slug, target in ("black-path", "backslash"), ("chomp", "c2"):
        player = alone(slug)
        expect(preview(player)).to_have_count(0)
        player.target(target).hover()
        player.page.mouse.down()
        expect(preview(player).first).to_be_visible()
        player.sees_moves()
        player.page.mouse.up()
        player.sees_moves(target)


def test_a_tap_anywhere_in_a_box_of_the_largest_grid_finds_the_nearest_line(alone):
    player = alone("dots-and-boxes", PHONE, option_rows=10, option_cols=10)
    box = player.spot("e5-f5").bounding_box()
    assert min(box["width"], box["height"]) >= 30
    player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 0.1 * box["height"])
    player.sees_moves("e5-f5")


def test_a_wall_goes_by_direction_and_centre_and_may_not_shut_anyone_in(alone):
    player = alone("labyrinth", PHONE)
    expect(player.target("d8v")).to_be_hidden()
    for wall in "d8v", "f8v":
        player.play(wall)
    player.sees("9 walls", '[data-seat="0"]')
    player.tap("h", "e7h")
    player.sees("That wall would shut Blue in", "#problem")


def test_a_piece_is_dragged_from_the_pocket(alone):
    player = alone("crazyhouse", option_setup="k7/8/8/8/8/8/8/7K[Nq] w - - 0 1")
    player.target("N@").drag_to(player.spot("e4"))
    player.sees_moves("N@e4")
    expect(player.target("Q@")).to_have_attribute("aria-label", "black queen × 1")


def test_a_premove_is_played_if_it_turns_out_legal_and_dropped_if_not(pair):
    white, black = pair("chess", clock="5+3")
    white.play("e2e4")
    white.tap_early("e4", "d5")
    white.sees("Premove set", "#prompt")
    black.play("d7d5")
    black.sees_moves("e4", "d5", "exd5")

    white.tap_early("d5", "d6")
    black.play("d8d5")
    white.sees("Your turn")
    expect(white.page.locator(".picked")).to_have_count(0)
    white.sees_moves("e4", "d5", "exd5", "Qxd5")


def test_a_premove_of_one_tap_can_be_cancelled(pair):
    red, yellow = pair("drop-four", clock="5+3")
    yellow.page.wait_for_selector(".premoving")
    yellow.tap_early("a", "a", "b")
    red.play("d")
    red.sees_moves("d", "b")


def test_a_correspondence_move_waits_for_confirmation_when_asked_to(pair):
    red, yellow = pair("drop-four", clock="3d")
    expect(yellow.page.locator(".premoving")).to_have_count(0)
    red.page.get_by_label("Ask me to confirm").check()
    red.page.reload()
    red.tap("a")
    red.check_page()
    red.press("Cancel")
    red.tap("b")
    red.press("Confirm move")
    yellow.sees_moves("b")


def test_seats_are_filled_one_by_one_and_the_largest_table_fits_a_phone(club, person, north):
    host = person(club, **PHONE)
    host.sign_up("mixer")
    fields = {
        "option_players": 6,
        "side": 2,
        "seat_1": "name",
        "seat_4": "link",
        "names": "north",
        "clock": "10+5",
    }
    host.start("chinese-checkers", "A mix", **fields)
    kinds = [seat.get("user") or seat.get("bot") or "open" for seat in host.state()["seats"]]
    assert kinds == [2, "north", "mixer", 2, "open", 2]
    # The invitation stands above the table only until the game starts.
    heights = (
        host.page.locator(part).bounding_box()["height"] for part in (".masthead", ".place", "#shortcuts")
    )
    assert sum(heights) <= PHONE["viewport"]["height"]
    host.check_page()


def test_a_wall_is_placed_by_keyboard_and_the_board_keeps_its_tab_stop(alone):
    player = alone("labyrinth")
    for tool, keys in ("h", ["ArrowUp", "Escape"]), ("v", ["ArrowUp", "ArrowRight", "Enter"]):
        player.target(tool).focus()
        for key in "Enter", *keys:
            player.page.keyboard.press(key)
        expect(player.page.locator('.spot[tabindex="0"]:not(.away)')).to_be_focused()
    player.sees_moves("b2v")


def test_a_tall_board_leaves_its_shelf_wide_enough(alone):
    player = alone("black-path", PHONE, option_rows=16, option_cols=2)
    player.tap("cross")
    player.sees_moves("cross")
    shelf = player.page.locator(".console").bounding_box()
    assert shelf["width"] >= 300
    assert shelf["y"] + shelf["height"] <= PHONE["viewport"]["height"]


def test_undo_is_played_even_with_a_piece_picked(alone):
    player = alone("chess-2-4")
    for move in "a1a2", "d4d3":
        player.play(move)
    player.tap("b1", "undo")
    player.sees_moves("a2", "d3", "undo")
