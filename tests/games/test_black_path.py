import pytest

import games
from games import IllegalMove
from tests.support.playing import play

GAME = games.load("black-path", {"rows": 4, "cols": 4})


def test_the_path_enters_from_above_so_a_first_slash_loses():
    assert GAME.outcome(play(GAME, "slash")).winners == (1,)


def test_the_path_runs_on_through_tiles_that_are_there():
    state = play(GAME, "backslash cross backslash slash")
    assert GAME.view(state, None)["rows"][:2] == ["\\+\\.", "../."]
    assert GAME.outcome(play(GAME, "backslash", state)).winners == (1,)


def test_only_a_tile_is_a_move():
    with pytest.raises(IllegalMove, match="cross, slash or backslash"):
        play(GAME, "a4")
