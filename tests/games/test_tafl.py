import pytest

import games
from games import IllegalMove
from games.tafl.rule_sets import ATTACKERS, VIKINGS
from tests.support.playing import play

GAME = games.load("tafl", {"size": 7})


def board(drawing, turn=ATTACKERS):
    return GAME.set_up(GAME.field.grid.from_rows(drawing.split()), turn)


def captured(drawing, move, turn=ATTACKERS):
    return GAME.view(play(GAME, move, board(drawing, turn)), None)["captured"]


def ending(state):
    outcome = GAME.outcome(state)
    return outcome and (outcome.winners, outcome.reason)


def test_one_move_captures_in_several_directions():
    drawing = """
        .......
        .....k.
        ..a....
        ..v....
        av...a.
        .......
        ......."""
    assert captured(drawing, "f3-c3") == ["b3", "c4"]


def test_moving_between_two_enemies_is_safe():
    drawing = """
        .......
        .....k.
        .......
        ..a.a..
        .......
        ...v...
        ......."""
    state = play(GAME, "d2-d4 c4-c5", board(drawing, VIKINGS))
    assert GAME.view(state, None)["rows"][3] == "...va.."


def test_a_refuge_and_the_king_both_help_to_capture():
    drawing = """
        .......
        .......
        .......
        ..k....
        .......
        .......
        .a.av.."""
    assert captured(drawing, "c4-c1", VIKINGS) == ["b1", "d1"]


@pytest.mark.parametrize(
    ("front", "edge", "move", "victims"),
    [
        ("..aa...", ".avv...", "e4-e1", ["c1", "d1"]),
        (".aaa...", ".vkv...", "e4-e1", ["b1", "d1"]),
        ("..a....", ".avv...", "e4-e1", []),
        ("..aa...", "..vv...", "e4-e1", []),
        (".aaaa..", ".vvvv..", "f4-f1", []),
    ],
    ids=["two", "three but for the king", "a gap in front", "an open end", "four are too many"],
)
def test_wall_capture(front, edge, move, victims):
    king = "......." if "k" in edge else "...k..."
    assert captured(f"....... {king} ....... ....aa. ....... {front} {edge}", move) == victims


def test_four_attackers_take_the_king():
    drawing = """
        .......
        .v.....
        ...a...
        ..ak..a
        ...a...
        .......
        ......."""
    assert ending(play(GAME, "g4-e4", board(drawing))) == ((ATTACKERS,), "king captured")


def test_the_king_is_safe_on_an_edge_but_loses_with_no_move():
    rows = "....... {} ....... ....a.. ....... ...a... ..ak..."
    assert ending(play(GAME, "e4-e1", board(rows.format(".v.....")))) is None
    assert ending(play(GAME, "e4-e1", board(rows.format(".......")))) == ((ATTACKERS,), "no legal move")


def test_the_king_wins_on_a_refuge():
    state = board("....... ...a... ....... k...... ....... ....... .......", VIKINGS)
    assert ending(play(GAME, "a4-a1", state)) == ((VIKINGS,), "king escaped")


def test_whoever_makes_a_position_occur_a_third_time_loses_and_the_start_counts():
    there_and_back = "d1-c1 c4-c5 c1-d1 c5-c4 "
    assert ending(play(GAME, there_and_back + "d1-c1 c4-c5 c1-d1")) is None
    assert ending(play(GAME, there_and_back * 2)) == ((ATTACKERS,), "third repetition")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("d1-a1", "Only the king may enter a corner"),
        ("d1-e2", "straight line"),
        ("d1-d1", "straight line"),
        ("d1-d3", "d2 is in the way"),
        ("c4-c5", "not yours"),
        ("b2-b3", "no piece on b2"),
        ("d1-h1", "a1 to g7"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, move)
