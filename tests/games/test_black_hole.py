import pytest

import games
from games import IllegalMove, pictures
from games.black_hole.rules import State
from games.black_hole.scene import BY_NAME
from tests.support.playing import play

GAME = games.load("black-hole")


def position(red, blue="pad pad pad", dice=(1, 2, 3, 4, 5, 6), **fields):
    return State(
        tuple(tuple(BY_NAME[n] for n in fleet.split()) for fleet in (red, blue)), dice=dice, **fields
    )


def fleets(state):
    return [" ".join(fleet) for fleet in GAME.view(state, None)["fleets"]]


@pytest.mark.parametrize(
    ("start", "order", "end"),
    [
        ("pad", "1:-", "pad"),
        ("pad", "1:3+4", "7.7"),
        ("5.7", "1:-", "4.6"),
        ("5.7", "1:3", "4.8"),
        ("5.7", "1:5", "5.12"),
        ("5.7", "1:6^", "6.9"),
        ("5.29", "1:2+6^", "6.1"),
        ("1.3", "1:-", "0.0"),
        ("7.35", "1:3+4", "recovered"),
        ("7.31", "1:3+4", "7.38"),
        ("7.38", "1:6", "6.2"),
    ],
)
def test_an_order(start, order, end):
    assert fleets(play(GAME, order, position(f"{start} pad pad")))[0] == f"{end} pad pad"


@pytest.mark.parametrize(
    ("start", "orders", "why"),
    [
        ("pad", "1:6", "7 or more"),
        ("5.7", "1:5^", "To climb"),
        ("7.7", "1:4+5^", "To climb"),
        ("5.7", "1:6+6", "those dice"),
        ("5.7", "1:6 2:1+6", "those dice"),
        ("5.7", "1:6 1:5", "has had its order"),
        ("recovered", "1:6", "is recovered"),
    ],
)
def test_a_refused_order(start, orders, why):
    with pytest.raises(IllegalMove, match=why):
        play(GAME, orders, position(f"{start} pad pad"))


def test_a_bump_drops_an_opponent_and_lifts_a_friend_once_and_goes_no_further():
    state = play(GAME, "1:5+6", position("1.0 1.2 pad", "1.1 2.5 pad"))
    assert fleets(state) == ["1.5 2.5 pad", "0.0 2.5 pad"]
    assert "2:-" in GAME.legal_moves(state, 0)


def test_ships_in_the_hole_return_to_their_pads_and_only_those_in_play_get_dice():
    state = play(GAME, "1:- 2:- 3:-", position("pad pad pad", "0.0 recovered 3.3"))
    assert fleets(state)[1] == "pad recovered 3.3"
    with pytest.raises(IllegalMove):
        play(GAME, "roll:1,1,1,1,1,1", state)
    assert GAME.to_move(play(GAME, "roll:1,1,1,1", state)) == (1,)


def test_a_whole_fleet_in_the_hole_loses_at_once():
    assert GAME.outcome(play(GAME, "1:1", position("1.0 pad pad", "0.0 0.0 1.1"))).winners == (0,)
    assert GAME.outcome(play(GAME, "1:-", position("1.0 0.0 0.0"))).winners == (1,)


def test_200_turns_each_is_a_draw():
    assert GAME.outcome(play(GAME, "1:- 2:- 3:-", position("pad pad pad", turns=398))) is None
    assert GAME.outcome(play(GAME, "1:- 2:- 3:-", position("pad pad pad", turns=399))).winners == ()


def test_the_page_says_where_a_ship_will_end_and_whom_it_bumps():
    state = position("5.7 pad pad", "5.9 pad pad")
    scene = pictures.scene(GAME, GAME.view(state, 0), GAME.legal_moves(state, 0))
    assert scene.captions["ship:0:1 die:4"] == "With 5, it stays in orbit 5 (5.12), bumping Blue 1 down."
    assert "ship:0:1 die:4" in scene.previews
