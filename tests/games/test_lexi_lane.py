"""Each test is a sentence of the rules. Those that all word games share are in test_words.py."""

import random

import pytest

import games
from games import CHANCE, REFEREE, IllegalMove, words
from games.lexi_lane.board import GRID, read
from games.lexi_lane.rules import State
from games.words.bag import FULL_BAG
from records import disclosure
from tests.support.playing import Sitting, play

GAME = games.load("lexi-lane")
DEALT = play(GAME, "tiles:aeinrst tiles:cdehlop")
STARE = play(GAME, "d6h:stare valid tiles:bgmou", DEALT)  # Blue is to move


def position(rack, red="", blue="", **fields):
    letters, colours = ["."] * 121, ["."] * 121
    for colour, plays in enumerate((red, blue)):
        for laid in map(read, plays.split()):
            for square, letter in zip(laid.squares, laid.word, strict=True):
                letters[square], colours[square] = letter, str(colour)
    return State("".join(letters), "".join(colours), (rack, "aaaaaaa"), refills=(), **fields)


def owned(state, seat):
    return {name for name, colour in zip(GRID.names, state.colours, strict=True) if colour == str(seat)}


def test_the_board_is_11_by_11_and_racks_of_seven_are_hidden():
    assert [len(row) for row in GAME.view(DEALT, 0)["letters"]] == [11] * 11
    racks = [GAME.view(DEALT, seat)["racks"] for seat in (0, 1, None)]
    assert racks == [["aeinrst", 7], [7, "cdehlop"], [7, 7]]


@pytest.mark.parametrize(("moves", "count"), [("d6h:stare valid", 5), ("swap:in", 2)])
def test_chance_fills_a_rack_after_each_play_or_swap_in_alphabetical_order(moves, count):
    state = play(GAME, moves, DEALT)
    tiles = GAME.roll(state, random.Random(1)).removeprefix("tiles:")
    assert (GAME.to_move(state), len(tiles), list(tiles)) == ((CHANCE,), count, sorted(tiles))
    assert len(play(GAME, f"tiles:{tiles}", state).racks[0]) == 7


def test_new_tiles_are_drawn_before_any_returns_to_the_bag():
    swapped = play(GAME, "tiles:aeinqst tiles:cdehlop swap:q")
    with pytest.raises(IllegalMove, match="from the bag"):
        play(GAME, "tiles:q", swapped)
    assert "q" in play(GAME, "tiles:a", swapped).bag


def test_refills_swaps_the_bag_and_refused_words_are_hidden_from_the_others():
    match = Sitting("lexi-lane")
    match.move(0, f"c6h:{match.match.state.racks[0]}")
    match.judge()
    match.move(0, f"swap:{match.match.state.racks[0][0]}")
    for seat, sees in (0, "+-++++"), (1, "-+-+--"), (None, "---+--"):
        events = [disclosure.event(match.log, event.seq, seat) for event in match.events]
        assert "".join("+" if e["move"] else "-" for e in events if e["kind"] == "move") == sees
        assert any("unknown" in event for event in events) == (seat == 0)
        assert match.seen_by(seat)["view"]["bag"] == 126


def test_a_play_names_its_first_square_its_direction_and_the_whole_word():
    assert owned(STARE, 0) == {"d6", "e6", "f6", "g6", "h6"}
    assert owned(play(GAME, "f7v:tin valid", DEALT), 0) == {"f7", "f6", "f5"}


def test_a_square_that_shows_the_letter_is_skipped_and_another_letter_is_replaced_and_returns_to_the_bag():
    state = play(GAME, "d6h:scored valid", STARE)
    assert (state.racks[1], GAME.view(state, 1)["replaced"]) == ("ehlp", {"e6": "t", "f6": "a"})
    bag = play(GAME, "tiles:iiw", state).bag
    assert [bag.count(letter) - STARE.bag.count(letter) for letter in "ta"] == [1, 1]


@pytest.mark.parametrize(
    ("state", "move", "why"),
    [
        (DEALT, "f6h:a", "too short"),
        (STARE, "i6h:do", "directly before or after"),
        (STARE, "b6h:do", "directly before or after"),
        (STARE, "d6h:store", "on an empty square"),
        (position("dogs", blue="f6h:at"), "f6h:dog", "every letter of AT"),
        (DEALT, "a6h:stare", "cover the centre"),
        (STARE, "i5h:do", "use or touch"),
        (STARE, "h6v:exam", "rack lacks A, M, X"),
        (STARE, "d6h:staredhop", "off the board"),
    ],
)
def test_what_a_play_must_be(state, move, why):
    with pytest.raises(IllegalMove, match=why):
        play(GAME, move, state)


def test_a_later_word_may_use_or_only_touch_a_tile():
    assert [GAME.pending(play(GAME, move, STARE))[0].words for move in ("h7v:help", "h7h:hop")] == [
        ("help",),
        ("hop", "he"),
    ]


def test_one_verdict_covers_the_words_that_cross_new_tiles_replacements_included():
    state = position("dosx", red="d6h:stare f7v:bat h6v:eel", blue="i5v:ax")
    [claim] = GAME.pending(play(GAME, "d6h:stored", state))
    assert claim.words == ("stored", "bot", "dax")
    unknown = [word for word in claim.words if not words.is_word(word)]
    assert claim.why_refused(unknown) == "The crossing word DAX is not in the dictionary."


def test_after_valid_the_word_and_its_crossing_words_take_the_seats_colour():
    state = play(GAME, "d6h:stored valid", position("do", blue="d6h:stare f7v:bat h6v:eel"))
    assert owned(state, 0) == {"d6", "e6", "f6", "g6", "h6", "i6", "f7", "f5"}
    assert owned(state, 1) == {"h5", "h4"}


def test_after_invalid_nothing_changes_and_the_third_is_a_pass():
    twice = play(GAME, "f6h:tn invalid " * 2, DEALT)
    assert (twice._replace(refused=0), GAME.to_move(twice)) == (DEALT, (0,))
    assert play(GAME, "f6h:tn invalid", twice) == play(GAME, "pass", DEALT)


def test_the_seat_tries_again_on_its_own_clock_and_earns_one_increment():
    match = Sitting("lexi-lane", clock={"initial": 60, "increment": 5})
    word = f"c6h:{match.match.state.racks[0]}"
    for verdict, left in ("invalid", 50_000), ("valid", 45_000):
        match.wait(10)
        match.move(0, word)
        match.wait(3)
        match.move(REFEREE, verdict)
        assert match.match.remaining == (left, 60_000)


@pytest.mark.parametrize(
    ("red", "move", "wins"),
    [
        ("b6h:aaaa f5h:aaaa", "i4h:tat", False),
        ("a6h:aaaaa f5h:aaaa", "i4h:tat", True),
        ("f11v:aaaaaaaaa", "g3v:tat", True),
        ("a6h:aaaaaa f11v:aaaaaa", "f5h:at", False),
    ],
)
def test_a_seat_wins_by_joining_opposite_edges_through_sides_or_corners(red, move, wins):
    outcome = GAME.outcome(play(GAME, f"{move} valid", position("att", red=red)))
    assert (outcome and outcome.winners) == ((0,) if wins else None)


def test_instead_of_a_play_a_seat_may_pass_or_swap_while_the_bag_holds_seven():
    assert GAME.legal_moves(position("qv", bag=FULL_BAG[:7]), 0) == ["pass", "swap:q", "swap:v", "swap:qv"]
    low = position("qv", bag=FULL_BAG[:6])
    assert GAME.legal_moves(low, 0) == ["pass"]
    with pytest.raises(IllegalMove, match="while the bag holds 7"):
        play(GAME, "swap:q", low)


def test_after_six_turns_without_a_word_more_squares_win():
    five = play(GAME, "pass pass swap:c tiles:a pass pass", STARE)
    assert GAME.outcome(five) is None
    assert GAME.outcome(play(GAME, "pass", five)).scores == (5, 0)
    assert GAME.outcome(play(GAME, "pass " * 6, DEALT)).winners == ()


def test_when_the_board_is_full_more_squares_win():
    assert GAME.outcome(State("a" * 121, "1" * 61 + "0" * 60)).winners == (1,)
