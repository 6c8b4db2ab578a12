"""Each test is a sentence of the rules. Those that all word games share are in test_words.py."""

import pytest

import games
from games import CHANCE, REFEREE, IllegalMove
from games.word_thief.rules import State
from tests.support.playing import Sitting

GAME = games.load("word-thief", {"players": 3})


def position(pool, *banks, **fields):
    return State(tuple(tuple(bank.split()) for bank in (*banks, "", "", "")[:3]), pool=pool, **fields)


def after(state, *claims, game=GAME):
    """All are claimed, and then all found valid."""
    for actor, move in (*claims, *[(REFEREE, "valid")] * len(claims)):
        state = game.play(state, actor, move)
    return state


def banks(state):
    return [" ".join(bank) for bank in state.banks]


def test_chance_adds_a_tile_from_the_bag_every_flip_seconds():
    match = Sitting("word-thief", {"flip_seconds": 2})
    for seconds, tiles in (1.999, 0), (0.001, 1), (1.999, 1), (0.001, 2):
        match.wait(seconds)
        assert (len(match.match.state.pool), len(match.match.state.bag)) == (tiles, 140 - tiles)
    with pytest.raises(IllegalMove, match="in the bag"):
        GAME.play(GAME.play(GAME.start(), CHANCE, "letter:q"), CHANCE, "letter:q")


def test_everyone_plays_at_once():
    assert GAME.to_move(GAME.start()) == (0, 1, 2, CHANCE)


def test_a_word_of_the_least_length_is_claimed_from_the_pool():
    state = after(position("xstare"), (1, "stare"))
    assert (state.pool, banks(state)) == ("x", ["", "stare", ""])
    with pytest.raises(IllegalMove, match="needs 5 letters"):
        games.load("word-thief", {"players": 3, "min_length": 5}).play(position("star"), 0, "star")
    with pytest.raises(IllegalMove, match="pool lacks T"):
        after(position("star"), (0, "start"))


@pytest.mark.parametrize("holder", [["rate"], ["", "rate"]])
def test_a_steal_is_from_any_bank_with_the_other_letters_from_the_pool(holder):
    state = after(position("se", *holder), (0, "stare<rate"))
    assert (state.pool, banks(state)) == ("e", ["stare", "", ""])


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("stars<rate", "every letter"),
        ("tear<rate", "at least one more"),
        ("rates<rate", "contains the stolen word"),
        ("stare<tear", "No bank holds"),
        ("crate<rate", "contains the stolen word"),
        ("trace<rate", "pool lacks C"),
    ],
)
def test_the_new_word_uses_every_letter_is_longer_and_does_not_contain_the_old(move, why):
    with pytest.raises(IllegalMove, match=why):
        after(position("ss", "", "rate"), (0, move))


def test_only_a_valid_word_goes_to_the_bank():
    state = position("tac")
    assert GAME.play(GAME.play(state, 0, "tac"), REFEREE, "invalid") == state


def test_claims_are_settled_in_order_and_one_whose_letters_have_gone_lapses():
    assert banks(after(position("cat"), (2, "act"), (0, "cat"))) == ["", "", "act"]
    robbed = position("sc", "", "rate")
    assert banks(after(robbed, (2, "trace<rate"), (0, "stare<rate"))) == ["", "", "trace"]


def test_the_score_is_the_letters_in_the_bank_and_the_first_to_the_target_wins():
    game = games.load("word-thief", {"players": 3, "target": 10})
    assert game.outcome(after(position("cat", "stones"), (0, "cat"), game=game)) is None
    outcome = game.outcome(after(position("cat", "strange", "dog"), (0, "cat"), game=game))
    assert (outcome.winners, outcome.scores) == ((0,), (10, 3, 0))


def test_a_steal_takes_one_word():
    assert banks(after(position("s", "", "rate rate"), (0, "stare<rate"))) == ["stare", "rate", ""]
    with pytest.raises(IllegalMove):
        after(position("s", "cat", "her"), (0, "charets<cat<her"))


@pytest.mark.parametrize(
    ("before", "then"),
    [
        (["rate dogs", "rate", "rate dog"], ["rate dogs stare", "rate", "dog"]),
        (["rate dogs", "rate", "rate"], ["rate dogs stare", "", "rate"]),
    ],
)
def test_it_comes_from_the_highest_score_then_the_lowest_seat_and_the_own_bank_last(before, then):
    assert banks(after(position("s", *before), (0, "stare<rate"))) == then


def test_with_the_bag_empty_30_seconds_without_a_word_end_it_and_most_points_wins():
    match = Sitting("word-thief", {"flip_seconds": 1})
    for _ in range(140):
        match.wait(1)
    match.wait(29)
    match.move(1, "cat")
    match.judge()
    match.wait(29.999)
    assert not match.match.over
    match.wait(0.001)
    assert (match.events[-1].data["move"], match.match.outcome.winners) == ("end", (1,))


@pytest.mark.parametrize(
    ("state", "logged"),
    [
        (position("stare", "tear", "eat rate", "sea"), "stare<rate"),
        (position("stare", "", "tear", "rate"), "stare<rate"),
        (position("stare", "rate", "star"), "stare"),
        (position("sr", "eat tear"), "stare<tear"),
    ],
    ids=["an opponent's longest", "the first in the alphabet", "the pool", "the own longest"],
)
def test_the_service_makes_a_typed_word_a_steal_or_a_claim(state, logged):
    assert GAME.spell(state, 0, "Stare") == logged


def test_a_typed_word_that_only_adds_an_ending_is_told_so():
    state = position("s", "", "rate")
    with pytest.raises(IllegalMove, match="contains the stolen word"):
        GAME.play(state, 0, GAME.spell(state, 0, "rates"))


def test_a_refusal_names_what_the_nearest_steal_lacks():
    game = games.load("word-thief")
    state = game.start()._replace(banks=((), ("rate",)), pool="sxn")
    with pytest.raises(IllegalMove, match="lacks D for STARED, even with RATE"):
        game.play(state, 0, game.spell(state, 0, "stared"))
