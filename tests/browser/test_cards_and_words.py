"""Dice, hands, traces and crosswords."""

import random

from playwright.sync_api import expect

from games import bots, words
from games.core.grid import grid_of
from games.word_hunt.letters import solve, trace
from tests.browser.person import PHONE
from tests.support.club import eventually

# Notes each animation as it starts, with where it starts from.
WATCH = """() => {
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (frames, timing) {
    window.animated.push(timing.id ?? (Array.isArray(frames) ? "glide" : "fade"));
    return animate.call(this, frames, timing);
  };
}"""


def drag(person, *spots):
    mouse, boxes = person.page.mouse, [person.spot(spot).bounding_box() for spot in spots]
    for n, box in enumerate(boxes):
        mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
        if n == 0:
            mouse.down()
    mouse.up()


def left_to_right(person, spots):
    return sorted(spots, key=lambda spot: person.spot(spot).bounding_box()["x"])


def test_dice_are_seen_to_roll_and_a_ships_course_is_previewed(alone):
    player = alone("black-hole")
    player.page.evaluate(WATCH)
    player.tap("ship:0:1", *(f"die:{n}" for n in range(6)))
    player.sees(f"With {sum(player.state()['view']['dice'])}, it", "#prompt")
    expect(player.page.locator(".preview use")).to_have_count(1)
    player.tap("go")
    player.reaches(player.state()["seq"])
    for move in "2:-", "3:-":
        player.play(move)
    eventually(lambda: player.page.evaluate("animated").count("roll") == 6)


def test_a_hand_is_sorted_and_arranged_and_stays_so(pair):
    player, other = pair("rummy")
    player.ready()
    orders = player.state()["scene"]["rack"]
    assert left_to_right(player, orders["rank"]) == orders["suit"]
    player.press("Sort by rank")
    first, *rest = orders["rank"]
    assert left_to_right(player, orders["rank"]) == [first, *rest]
    drag(player, first, rest[-1])
    player.page.reload()
    player.ready()
    assert left_to_right(player, orders["rank"]) == [*rest, first]
    expect(other.spot(first)).to_have_count(0)


def test_a_word_is_traced_tapped_or_typed_and_the_missed_ones_are_listed(club, person):
    player = person(club)
    player.page.goto("/games/word-hunt/")
    player.page.locator('[name="option-players"]').select_option("1")
    player.page.locator('[name="option-idle_seconds"]').fill("6")
    player.press("Start the game")
    player.ready()
    tiles = tuple(player.state()["view"]["tiles"])
    traced, tapped, typed, *_ = solve(tiles, 4, words.all_words())
    names = [grid_of(4, 4).names[4 * (3 - n // 4) + n % 4] for n in range(16)]

    drag(player, *(names[n] for n in trace(tiles, 4, traced)))
    player.sees(f"{traced.upper()} +{len(traced)}", ".notice")
    player.tap(*(names[n] for n in trace(tiles, 4, tapped)))
    player.page.keyboard.press("Enter")
    player.sees(f"{tapped.upper()} +", ".notice")
    for word, said in (typed, f"{typed.upper()} +"), (typed, "already found"), ("zzz", "not on the grid"):
        player.page.keyboard.type(f"{word}\n")
        player.sees(said, ".notice")
    player.sees("Last words!", ".countdown")
    player.sees("Everyone missed these", "#sheets")


def test_a_claimed_word_flies_from_the_pool_to_the_bank(club, person):
    player, other = person(club, **PHONE), person(club)
    player.start("word-thief", "A friend, by link", option_flip_seconds=1)
    other.follow(player.page.url)
    stored = club.follow(player.match)
    other.page.evaluate(WATCH)
    word = eventually(lambda: bots.choose((now := stored()).game, now.state, 0, 5))
    player.write(word)
    expect(other.spot(f"0:{word}:0:0")).to_have_count(1)
    assert other.page.evaluate("animated").count("glide") >= len(word)


def test_tiles_are_dragged_to_the_board_and_a_refused_word_stays_to_be_mended(club, pair):
    player, other = pair("lexi-lane")
    player.ready()
    now = club.follow(player.match)()
    spots = player.state()["scene"]["rack"]["letter"]
    order = next(
        order
        for order in (random.Random(n).sample(spots, 4) for n in range(99))
        if not words.is_word("".join(spot[5] for spot in order))
    )
    for spot, square in zip(order, ("f6", "g6", "h6", "i6"), strict=True):
        drag(player, spot, square)
    player.press("Play")
    player.sees("is not in the dictionary", ".notice")
    expect(player.spot("i6")).to_have_attribute("aria-label", f"i6, {order[-1][5].upper()}")
    other.sees("A word ✗", "#moves")
    player.press("Recall")

    move = bots.choose(now.game, now.state, 0, 5)
    if not move.startswith("swap"):  # a rack may make no word at all
        player.write(move)
        other.ready()
        first, second = move[move.index(":") + 1 :][:2]
        other.tap(move[: move.index(":") - 1])
        if move[move.index(":") - 1] == "v":
            other.tap(move[: move.index(":") - 1])
        own = next(spot[5] for spot in other.state()["scene"]["rack"]["letter"] if spot[5] != second)
        other.page.keyboard.type(first + own)
        other.sees(f"{second.upper()} replaced", ".notice")
        other.sees(" skipped", ".notice")
