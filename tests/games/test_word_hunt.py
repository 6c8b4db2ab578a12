"""Each test is a sentence of the rules. Those that all word games share are in test_words.py."""

import random

import pytest

import games
from games import CHANCE, REFEREE, IllegalMove, pictures, words
from games.word_hunt.letters import solve
from tests.support.playing import Sitting, play

GAME = games.load("word-hunt")
#  s  t  a  r
#  e  n  o  l
#  d  i  m  e
#  qu a  c  h
LAID = play(GAME, "grid:s,t,a,r,e,n,o,l,d,i,m,e,qu,a,c,h")


def after(*moves):
    state = LAID
    for actor, move in moves:
        state = GAME.play(state, actor, move)
    return state


def scored(seat, word):
    return (seat, word), (REFEREE, "valid")


def sitting():
    """A match that waits three seconds, and words that are on its grid."""
    match = Sitting("word-hunt", {"idle_seconds": 3})
    return match, iter(solve(match.match.state.tiles, 4, words.all_words()))


def referees(match):
    return [event.data["move"] for event in match.events if event.actor == REFEREE]


def test_chance_lays_the_grid_row_by_row_from_the_top():
    assert GAME.to_move(GAME.start()) == (CHANCE,)
    pieces = pictures.scene(GAME, GAME.view(LAID, None)).pieces
    assert [pieces[spot] for spot in ("a4", "d4", "a1", "d1")] == ["tile-s", "tile-r", "tile-qu", "tile-h"]


@pytest.mark.parametrize("tiles", ["a," * 15 + "th", "a," * 14 + "a", "a," * 15 + "A"])
def test_a_tile_is_one_letter_or_qu(tiles):
    with pytest.raises(IllegalMove, match="16 tiles"):
        play(GAME, f"grid:{tiles}")


@pytest.mark.parametrize("size", [4, 5])
def test_19_grids_in_20_hold_80_words(size):
    game, rng = games.load("word-hunt", {"size": size}), random.Random(size)
    grids = [play(game, game.roll(game.start(), rng)).tiles for _ in range(400 // size**2 * 4)]
    rich = [len(solve(grid, size, words.all_words())) >= 80 for grid in grids]
    assert sum(rich) >= 0.95 * len(grids)
    assert len(set(grids)) == len(grids)


def test_everyone_plays_at_once():
    game = games.load("word-hunt", {"players": 8})
    assert set(game.to_move(play(game, game.roll(game.start(), random.Random(1))))) >= set(range(8))


@pytest.mark.parametrize("word", ["star", "stone", "note", "quid", "mole"])
def test_a_word_is_traced_through_neighbours_diagonals_included(word):
    assert GAME.pending(after((0, word)))[0].words == (word,)


@pytest.mark.parametrize(
    ("word", "why"),
    [("at", "too short"), ("sat", "not on the grid"), ("tat", "not on the grid"), ("qid", "not on the grid")],
)
def test_a_word_has_three_letters_that_touch_and_uses_no_tile_twice(word, why):
    with pytest.raises(IllegalMove, match=why):
        after((0, word))


def test_a_valid_word_scores_one_point_a_letter():
    assert after(*scored(0, "stone"), *scored(1, "quid"), (0, "tno"), (REFEREE, "invalid")).scores == [5, 4]


def test_each_seat_may_score_a_word_once_whoever_else_found_it():
    assert after(*scored(0, "star"), *scored(1, "star")).scores == [4, 4]
    for earlier in scored(0, "star"), [(0, "star")]:
        with pytest.raises(IllegalMove, match="already found"):
            after(*earlier, (0, "star"))


def test_until_the_end_everyone_sees_the_scores_and_only_its_own_seat_a_word():
    state = after(*scored(0, "stone"), (0, "quid"))
    assert [GAME.view(state, seat)["scores"] for seat in (0, 1, None)] == [[5, 0]] * 3
    for word in "stone", "quid":
        assert [word in str(GAME.view(state, seat)) for seat in (0, 1, None)] == [True, False, False]
    assert "stone" in str(GAME.view(after(*scored(0, "stone"), (REFEREE, "countdown"), (REFEREE, "end")), 1))


def test_after_the_idle_seconds_comes_the_countdown_and_five_seconds_later_the_end():
    match, _ = sitting()
    for seconds, played in (2.999, []), (0.001, ["countdown"]), (4.999, ["countdown"]):
        match.wait(seconds)
        assert referees(match) == played
    match.wait(0.001)
    assert (referees(match), match.match.status) == (["countdown", "end"], "finished")


def test_only_a_valid_word_puts_the_countdown_off():
    match, found = sitting()
    for verdict in "valid", "invalid":
        match.wait(2)
        match.move(0, next(found))
        match.move(REFEREE, verdict)
    match.wait(1)
    assert referees(match) == ["valid", "invalid", "countdown"]


def test_a_valid_before_the_end_cancels_the_countdown():
    match, found = sitting()
    match.wait(3)
    match.wait(4)
    match.move(1, next(found))
    match.judge()
    match.wait(2.9)
    assert referees(match) == ["countdown", "valid"]
    match.wait(0.1)
    assert referees(match)[-1] == "countdown"


def test_most_points_wins():
    end = (REFEREE, "countdown"), (REFEREE, "end")
    assert GAME.outcome(after(*scored(0, "star"), *scored(1, "stone"), *end)).winners == (1,)
    assert GAME.outcome(after(*scored(0, "star"), *scored(1, "quid"), *end)).winners == ()


def test_afterwards_the_page_lists_what_everyone_missed():
    state = after(*scored(0, "stone"))
    found, missed = pictures.scene(GAME, GAME.open_view(state, None)).sheets
    listed = {word for _, row in missed.rows for word in row.split(", ")}
    assert (found.rows[0], "stone" in listed, {"star", "quid"} <= listed) == (["Red", "stone"], False, True)
