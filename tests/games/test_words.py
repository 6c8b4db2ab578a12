"""What the word games share: claims and verdicts, the bag, and the bots' vocabulary."""

import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

import games
from games import REFEREE, IllegalMove, bots, catalog, words
from games.words.bag import FULL_BAG
from games.words.vocabulary import unspoken, vocabulary
from tests.support.playing import play

# A position of each, with moves that can be claimed in it.
POSITIONS = {
    "word-hunt": ("grid:s,t,a,r,e,n,o,l,d,i,m,e,qu,a,c,h", ["star", "stone", "tno", "dim"]),
    "word-thief": (
        " ".join(f"letter:{letter}" for letter in "starstonedimtno"),
        ["star", "stone", "tno", "dim"],
    ),
    "lexi-lane": ("tiles:aeinrst tiles:cdehlop", ["f6h:star", "f6h:stain", "f6h:tn"]),
}
every_word_game = pytest.mark.parametrize("slug", POSITIONS)
races = pytest.mark.parametrize("slug", ["word-hunt", "word-thief"])


def opening(slug):
    game, (setup, moves) = games.load(slug), POSITIONS[slug]
    state = game.start()
    for move in setup.split():
        state = game.play(state, games.CHANCE, move)
    return game, state, moves


@every_word_game
def test_words_are_lower_case_in_the_log_and_accepted_in_any_case_with_spaces_around(slug):
    game, state, [move, *_] = opening(slug)
    assert game.spell(state, 0, f"  {move.upper()}\t") == move
    assert game.play(state, 0, f" {move.title()} ") == game.play(state, 0, move)


def test_replay_never_opens_the_dictionary():
    script = """
import json, sys
from games import catalog, words
from records.verify import verify
words.FOLDER = None
for slug in sys.argv[1:]:
    print(verify(json.loads((catalog.kit(slug).folder / "pinned.json").read_text())).log.match.status)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, *POSITIONS], text=True)
    assert printed.split() == ["finished"] * 3


@every_word_game
def test_a_word_is_a_claim_and_only_the_verdict_makes_it_count(slug):
    game, state, moves = opening(slug)
    claimed = game.play(state, 0, moves[2])  # in no dictionary
    assert REFEREE in game.to_move(claimed)
    assert game.view(claimed, None).get("scores", [0, 0]) == [0, 0]
    assert game.play(claimed, REFEREE, "valid") != game.play(claimed, REFEREE, "invalid")
    with pytest.raises(IllegalMove):
        game.play(state, REFEREE, "valid")


@races
def test_the_referee_answers_the_oldest_claim(slug):
    game, state, moves = opening(slug)
    state = game.play(game.play(state, 1, moves[1]), 0, moves[0])
    assert game.play(state, REFEREE, "valid").scores == [0, 5]


@every_word_game
def test_legal_moves_lists_no_words(slug):
    game, state, _ = opening(slug)
    assert all(move == "pass" or move.startswith("swap:") for move in game.legal_moves(state, 0))


@every_word_game
def test_a_seat_has_at_most_three_pending_claims_and_one_in_lexi_lane(slug):
    game, state, moves = opening(slug)
    most = 3 if game.is_race else 1
    for move in moves[:most]:
        state = game.play(state, 0, move)
    with pytest.raises(IllegalMove):
        game.play(state, 0, moves[most])
    assert not game.is_race or len(game.pending(game.play(state, 1, moves[most]))) == 4


@races
def test_end_closes_the_game_to_claims_and_the_outcome_follows_the_last_verdict(slug):
    game, state, moves = opening(slug)
    state = game.play(state._replace(bag="") if "bag" in state._fields else state, 1, moves[0])
    while game.timer(state):
        state = game.play(state, REFEREE, game.timer(state).move)
    assert (game.to_move(state), game.outcome(state)) == ((REFEREE,), None)
    assert game.outcome(play(game, "valid", state)).scores == (0, 4)


def test_the_bag_has_140_tiles():
    listed = "a11 b3 c4 d6 e17 f3 g4 h4 i10 j1 k2 l6 m4 n9 o10 p4 q1 r9 s8 t9 u5 v2 w3 x1 y3 z1"
    assert Counter(FULL_BAG) == {entry[0]: int(entry[1:]) for entry in listed.split()}
    assert len(FULL_BAG) == 140


def test_each_level_knows_more_words_and_none_knows_a_slur():
    known = [set(vocabulary(level)) for level in bots.LEVELS]
    assert all(fewer < more for fewer, more in pairwise(known))
    assert ("house" in known[0], "aerostat" in known[3], "aerostat" in known[4]) == (True, False, True)
    assert known[-1] == set(words.all_words()) - unspoken() != set(words.all_words())


@every_word_game
def test_stronger_bots_find_longer_words(slug):
    game, state, _ = opening(slug)

    def letters(level):
        return sum(len(bots.choose(game, state, 0, level, 60, random.Random(n))) for n in range(5))

    assert letters(1) < letters(5)


@races
def test_bots_take_seconds_over_a_word_and_the_weak_ones_longer(slug):
    pauses = [catalog.kit(slug).strategy(games.load(slug)).pause(level) for level in bots.LEVELS]
    assert pauses == sorted(set(pauses), reverse=True)
    assert pauses[-1] >= 2
