import re

from playwright.sync_api import expect

from tests.browser.person import NETWORK_NOISE, PHONE


def test_tap_drag_keyboard_and_typing_all_move(alone):
    player = alone("chess")
    player.tap("g1", "e2")
    expect(player.page.locator(".hint-dot")).to_have_count(2)
    expect(player.spot("e4")).to_have_attribute("aria-label", "e4, legal target")
    player.tap("e4")
    player.sees("White: e4", "#spoken")

    player.ready()
    player.spot("e7").drag_to(player.spot("e5"))
    player.sees_moves("e4", "e5")

    player.ready()
    player.spot("g1").focus()
    for key in "Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "Space":
        player.page.keyboard.press(key)
    expect(player.spot("f3")).to_have_attribute("aria-label", "f3, white knight, last move")

    player.page.get_by_label("Type a move").fill("Nc6")
    player.page.keyboard.press("Enter")
    player.sees_moves("e4", "e5", "Nf3", "Nc6")


def test_an_illegal_move_is_told_why_not(alone):
    player = alone("tafl", option_size=7)
    player.tap("d1", "a1")
    player.sees("Only the king may enter a corner", "#problem")
    player.play("d1-b1")
    expect(player.page.locator("#problem")).to_be_hidden()


def test_a_pawn_is_promoted_by_thumb_and_captures_are_shown(alone):
    player = alone("chess", PHONE, option_setup="1r5k/P7/8/8/8/8/P7/K7 w - - 0 1")
    player.tap("a7", "b8")
    player.check_page()
    player.tap("knight")
    player.sees_moves("axb8=N")
    expect(player.page.locator('[data-seat="0"]').get_by_label("black rook × 1")).to_be_visible()
    expect(player.page.locator('[data-seat="1"] .item')).to_have_count(0)


def test_stepping_back_flipping_and_a_takeback_at_one_screen(alone):
    player = alone("chess")
    for move in "e2e4", "e7e5":
        player.play(move)
    player.page.keyboard.press("ArrowLeft")
    expect(player.spot("e7")).to_have_attribute("aria-label", "e7, black pawn")
    expect(player.page.locator(".board.playable")).to_have_count(0)
    player.press("First position")
    expect(player.spot("e2")).to_have_attribute("aria-label", "e2, white pawn")
    player.press("Latest position")
    player.ready()

    assert player.spot("a1").bounding_box()["y"] > player.spot("a8").bounding_box()["y"]
    player.press("Flip")
    assert player.spot("a1").bounding_box()["y"] < player.spot("a8").bounding_box()["y"]
    player.press("Take back")
    player.sees_moves("e4")
    player.sees("Black to move")


def test_a_browser_that_was_offline_catches_up_without_a_reload(pair):
    first, second = pair("drop-four")
    first.play("a")
    second.play("b")
    second.page.evaluate("window.loadedOnce = true")
    second.expected = NETWORK_NOISE
    second.context.set_offline(True)
    second.sees("Connection lost", "#offline:visible")
    first.play("c")
    first.press("Offer draw")
    first.sees("Waiting for an answer", "#offers")
    second.sees_moves("a", "b")

    second.context.set_offline(False)
    second.sees_moves("a", "b", "c")
    second.sees("offers a draw", "#offers")
    expect(second.page.locator("#offline")).to_be_hidden()
    assert second.page.evaluate("window.loadedOnce")


def test_after_a_takeback_both_screens_show_the_earlier_clocks(pair):
    first, second = pair("drop-four", clock="1+0")
    first.play("d")
    first.press("Take back")
    second.sees(re.compile("0:(5[0-7]|[0-4])"), '[data-seat="1"] .clock')
    second.check_page()
    second.press("Accept")
    for one in first, second:
        expect(one.page.locator('[data-seat="1"] .clock')).to_have_text("1:00")
        expect(one.page.locator('[data-seat="0"] .clock.running')).to_be_visible()
        expect(one.page.locator(".clock.running")).to_have_count(1)


def test_chat_stays_text_spectators_are_counted_and_a_rematch_swaps_sides(club, person, pair):
    first, second = pair("drop-four")
    watcher, markup = person(club), "<img src=x onerror=alert(1)>"
    watcher.page.goto(first.page.url)
    first.sees("1 watching", "#spectators")
    first.page.get_by_label("Say something").fill(markup)
    first.page.keyboard.press("Enter")
    for one in second, watcher:
        one.sees(markup, "#messages")

    first.play("d")
    first.page.get_by_role("button", name="Resign").dblclick()
    first.page.wait_for_timeout(500)
    assert first.state()["status"] == "playing"
    first.press("Really resign?")
    watcher.sees(f"Won by {second.state()['seats'][1]['user']}")
    second.check_page()
    second.press("Rematch")
    first.press("Accept the rematch")
    second.sees("Your turn")
    first.sees("Red to move")


def test_sound_can_be_turned_off_for_good(alone):
    player = alone("drop-four")
    count_tones = (
        "window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++; 0"
    )
    player.page.evaluate(count_tones)
    player.play("a")
    assert player.page.evaluate("tones") > 0
    player.press("Sound on")
    player.page.reload()
    player.page.evaluate(count_tones)
    player.play("a")
    assert player.page.evaluate("tones") == 0
    expect(player.page.locator("#sound")).to_have_text(re.compile("off"))


def test_a_private_invitation_seats_a_guest_and_nobody_after(club, person, pair):
    first, _ = pair("chess", visibility="private")
    first.sees("Your turn")
    late = person(club)
    late.expected = "status of 404"
    assert late.page.goto(first.page.locator("#link").input_value()).status == 404
