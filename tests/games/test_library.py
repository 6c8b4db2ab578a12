import subprocess
import sys

import pytest

import games
from games import Outcome, words


@pytest.mark.parametrize(
    ("slug", "options", "named"),
    [
        ("go", None, "'go'"),
        ("tafl", {"size": 8}, "'size'.*7, 9, 11"),
        ("tafl", {"size": "9"}, "'size'"),
        ("tafl", {"size": 9.0}, "'size'"),
        ("tafl", {"size": None}, "'size'"),
        ("tafl", {"colour": "red"}, "'colour'"),
        ("tafl", [9], "object"),
        ("chess960", {"position": 960}, "'position'.*0 to 959"),
        ("chess960", {"position": 1, "fen": "k7/8/8/8/8/8/8/KR6 w - - 0 1"}, "not both"),
        ("crazyhouse", {"check": 1}, "'check'"),
        ("crazyhouse", {"fen": "k7/8/8/8/8/8/8/K7[x] w - - 0 1"}, "'fen'"),
        ("crazyhouse", {"fen": f"k7/8/8/8/8/8/8/K7[{'Q' * 70}] w - - 0 1"}, "too many"),
        ("labyrinth", {"players": 3}, "'players'.*2, 4"),
        ("chess", {"fen": "nonsense"}, "'fen'.*FEN"),
        ("chess", {"fen": "8/8/8/8/8/8/8/K7 w - - 0 1"}, "king is missing"),
        ("chess", {"fen": f"k7/8/8/8/8/8/8/KR6 w - - {10**30} 1"}, "counters"),
    ],
)
def test_a_bad_game_or_option_is_named(slug, options, named):
    with pytest.raises(ValueError, match=named):
        games.load(slug, options)


def test_the_library_loads_without_the_service_or_the_tests():
    unwanted = {"asyncio", "django", "hypothesis", "psycopg", "pytest", "records", "yonder"}
    script = (
        f"import sys, games.bots, games.words; games.slugs(); sys.exit(bool({unwanted} & {{*sys.modules}}))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_ties_share_a_rank_and_a_tie_of_all_is_a_draw():
    assert Outcome.ranked([5, 9, 9, 1], "points") == Outcome((1, 2), "points", (3, 1, 1, 4))
    assert Outcome.ranked([4, 4, 4], "points").winners == ()


@pytest.mark.parametrize(("text", "known"), [("qi", True), (" Stare ", True), ("zzzz", False), ("", False)])
def test_the_dictionary(text, known):
    assert words.is_word(text) is known
