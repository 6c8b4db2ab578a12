"""What a player is told at the table, and entering moves as people really do."""

from itertools import filterfalse, islice, permutations

from playwright.sync_api import expect

from games import words
from games.word_hunt.letters import solve
from tests.browser.person import NETWORK_NOISE, PHONE

PAWN_ON_THE_SEVENTH = "4k3/P7/8/8/8/8/4P3/4K1N1 b - - 0 1"


def test_tips_teach_a_first_match_until_they_are_dismissed(alone):
    player = alone("chomp", PHONE)
    player.sees("leave the poisoned square", "#tips")
    expect(player.page.locator(".pointed-at")).to_have_count(1)
    player.press("Next")
    player.sees("Tap a square", "#tips")
    player.press("Got it")
    player.page.reload()
    player.ready()
    expect(player.page.locator("#tips")).to_be_hidden()

    player.start("drop-four", "Someone at this screen")
    player.sees("line up four", "#tips")
    for column in "abababa":
        player.play(column)
    player.start("drop-four", "Someone at this screen")
    player.ready()
    expect(player.page.locator("#tips")).to_be_hidden()


def test_a_premove_asks_for_its_piece_and_taps_out_of_turn_change_their_mind(club, person, south):
    white = person(club, **PHONE)
    white.sign_up("premover")
    seats, clock = [{"user": "premover"}, {"user": south.name}], {"initial": 1800, "increment": 20}
    match = south.post(
        "matches/", game="chess", options={"fen": PAWN_ON_THE_SEVENTH}, seats=seats, clock=clock
    ).json()["id"]
    white.follow(f"/matches/{match}/")
    white.page.wait_for_selector(".premoving")
    white.tap_early("g1", "e2", "e4")
    white.sees("Premove set", "#prompt")
    south.post(f"matches/{match}/moves/", move="e8e7")
    white.sees_moves("Ke7", "e4")

    white.page.wait_for_selector(".premoving")
    white.tap_early("a7", "a8")
    white.sees("What does the pawn become?", "#prompt")
    white.tap_early("rook")
    south.post(f"matches/{match}/moves/", move="e7e6")
    white.sees_moves("Ke7", "e4", "Ke6", "a8=R")
    south.post(f"matches/{match}/moves/", move="e6e5")
    white.page.reload()
    white.sees(f"{south.name} moved a king from e6 to e5.", "#recap")


def test_a_refusal_gives_way_to_the_news_of_a_pass_and_of_the_end(pair):
    first, second = pair("lexi-lane")
    first.ready()
    rack = [spot.split(":")[1] for spot in first.state()["scene"]["rack"]["letter"]]
    orders = dict.fromkeys("".join(order) for order in permutations(rack, 5))
    for number, word in enumerate(islice(filterfalse(words.is_word, orders), 3)):
        if number:
            first.page.keyboard.press("Escape")
        first.write(f"f6h:{word}")
        first.sees(f"{word.upper()} is not in the dictionary", ".said")
    second.sees("had a word refused, losing the turn", "#recap")
    second.play("pass")
    expect(first.page.locator(".said")).to_be_empty()
    first.sees(f"{first.state()['seats'][1]['user']} passed.", "#recap")
    first.sees("ends after 4 more turns without a word", "#recap")


def test_cards_that_make_no_move_stay_picked_and_the_rules_say_why(pair):
    player, _ = pair("rummy")
    player.play("draw")
    hand = player.state()["scene"]["rack"]["rank"]
    one, other = next((a, b) for a in hand for b in hand if a[0] != b[0] and a[1] != b[1])
    player.tap(one, other)
    player.sees("A meld is three or four", "#problem")
    player.touch("discard")  # which is dimmed, but answers
    player.sees("just one card", "#problem")
    expect(player.page.locator(".picked-card")).to_have_count(2)
    player.tap(other, "discard")
    player.sees("You drew from the stock and discarded", "#recap")
    player.sees(player.state()["seats"][1]["user"], "#sheets")


def test_words_that_are_typed_without_a_network_all_count(club, person):
    player = person(club)
    player.expected = NETWORK_NOISE
    player.start("word-hunt", "A bot", option_idle_seconds=120, option_size=5)
    player.ready()
    typed = solve(tuple(player.state()["view"]["tiles"]), 5, words.all_words())[:6]
    player.context.set_offline(True)
    expect(player.page.locator("#offline")).to_be_visible()
    player.page.keyboard.type("".join(f"{word}\n" for word in typed))
    player.context.set_offline(False)
    player.sees(", ".join(reversed(typed)), "#sheets")


def test_a_race_waits_for_its_host_but_not_for_a_program(club, person, south):
    host = person(club, **PHONE)
    host.start("word-hunt", "A friend, by link", option_idle_seconds=120)
    match = host.match
    host.page.goto("about:blank")
    state = south.post(f"matches/{match}/join/").json()
    assert (state["gathering"], state["view"]["tiles"]) == ({"awaited": [0], "ends": None}, [])
    host.page.goto(f"/matches/{match}/")
    host.sees("Go!")
    kinds = [step.event.kind for step in club.follow(match)().backwards()]
    assert kinds[:3] == ["move", "go", "ready"]
