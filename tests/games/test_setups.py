import random

import pytest

import games
from games import bots, editing, pictures
from records.verify import verify
from yonder.conformance.playing import random_line
from yonder.conformance.sitting import Sitting

WITHOUT = {"rummy", "lexi-lane", "word-hunt", "word-thief"}
SLUGS = sorted(set(games.slugs()) - WITHOUT)
KINGS = "k7/8/8/8/8/8/8/KR6"
BRANDUBH = {"rules": "brandubh"}
SHIPS = "r2:pad/r3:pad/b1:pad/b2:pad/b3:pad"


def late_position(game, rng, plies=31):
    texts = [game.write_position(state) for state, _, _ in random_line(game, rng, plies)]
    return [text for text in texts if not game.notation.read(text).rolled][-1]


def test_sixteen_games_have_set_ups():
    assert {slug for slug in games.slugs() if games.load(slug).notation is None} == WITHOUT


@pytest.mark.parametrize(
    ("slug", "options", "setup", "reason"),
    [
        ("amazons", {}, "w9/10/10/10/10/10/10/10/10/10 white", "Black needs from one to four"),
        ("amazons", {}, "w9/b9 white", "10 rows between slashes, and has 2"),
        ("black-hole", {}, f"{SHIPS} red", "six ships"),
        ("black-hole", {}, f"r1:0.0/{SHIPS} red", "in the hole"),
        ("black-hole", {}, f"r1:8.0/{SHIPS} red", "'8.0' is no place for r1"),
        ("black-path", {"rows": 2, "cols": 2}, "2/1c red", "does not reach the tile on b1"),
        ("bughouse", {}, f"{KINGS}[] w - - 0 1", "a FEN for each board"),
        ("bughouse", {}, f"{KINGS}[{'Q' * 40}] w - - 0 1 | {KINGS}[{'Q' * 40}] w - - 0 1", "too many"),
        ("chess", {}, "k7/8/8/8/8/8/8/1KR4P w - - 0 1", "pawn stands on the first"),
        ("chess", {}, "k7/8/8/8/8/8/8/RK6 w - - 0 1", "not to move is in check"),
        ("chess-2-4", {}, "4/4/4/M3 w", "one Mayor"),
        ("chess-2-4", {}, "mP2/4/4/M3 w", "would have been promoted"),
        ("chess-2-4", {}, "m3/4/4/M3 w Mb1b2", "does not fit"),
        ("chess-2-4", {}, "m3/4/4/M3 w - b2", "en passant"),
        ("chinese-checkers", {}, "b/2/3/4/13/12/11/10/9/10/11/12/13/4/3/2/r red", "Red needs ten"),
        ("chomp", {"rows": 2, "cols": 2}, "c1/cc red", "b2 would have eaten b1"),
        ("dots-and-boxes", {"rows": 1, "cols": 1}, "x/x1x/x red", "needs an owner"),
        ("dots-and-boxes", {"rows": 1, "cols": 1}, "x/xr1/x red", "all four lines"),
        ("dots-and-boxes", {"rows": 1, "cols": 1}, "r/3/1 red", "x stands for a line"),
        ("drop-four", {}, "7/7/7/7/r6/1y5 red", "a2 has nothing under it"),
        ("drop-four", {}, "7/7/7/7/7/rrr4 yellow", "as many discs"),
        ("drop-four", {}, "7/7/7/7/7/7 green", "side to move: red or yellow"),
        ("drunkards-walk", {}, "r:1.0/b:4.0 red", "on home"),
        ("drunkards-walk", {}, "r:5.15/b:4.0 red", "another's heart"),
        ("drunkards-walk", {}, "r:4.0/b:4.0 red", "more than one piece on 4.0"),
        ("drunkards-walk", {}, "r:3.0/b:4.0 red rolled=2,5", "before the dice"),
        ("labyrinth", {}, "r:e1/b:e9/h:a1h,b1h red red=5", "b1h would overlap"),
        ("labyrinth", {}, "r:a1/b:e9/h:a1h/v:b1v red red=5", "shut Red in"),
        ("labyrinth", {}, "r:e1/b:e9/h:a1h red", "21 walls"),
        ("labyrinth", {}, "r:e1/b:e9 red red=11", "from 0 to 10"),
        ("labyrinth", {}, "r:e1/b:e9 red gold=1", "has no 'gold'"),
        ("tafl", BRANDUBH, "/1t5/7/7/7/7/7/7/", "one king"),
        ("tafl", BRANDUBH, "/t6/1K5/7/7/7/7/7/", "may not stand on a1"),
        ("tafl", BRANDUBH, "/1t5/1K5/7/3T3/7/7/7/", "may not stand on d4"),
        ("tafl", BRANDUBH, "/1t5/1K5/TTTTT2/7/7/7/7/", "only 4 vikings"),
        ("tafl", BRANDUBH, "/1n5/1K5/7/7/7/7/7/", "only numbers and t, T, K"),
        ("vortex", {}, "R:5.0/b:4.0 red", "Blue has pawns, and no leader"),
        ("vortex", {"players": 3}, "R:5.0/B:4.0 red out=blue", "those who are out"),
    ],
)
def test_a_bad_position_is_refused_with_its_reason(slug, options, setup, reason):
    with pytest.raises(ValueError, match=f"'setup'.*{reason}"):
        games.load(slug, {**options, "setup": setup})


@pytest.mark.parametrize("slug", SLUGS)
def test_a_spoilt_position_is_refused_or_can_be_played(slug):
    rng, played = random.Random(slug), 0
    text = late_position(games.load(slug), rng)
    for attempt in range(150):
        letters = list(text)
        one, other = rng.randrange(len(text)), rng.randrange(len(text))
        if attempt % 2:
            letters[one], letters[other] = letters[other], letters[one]
        else:
            letters[one] = rng.choice([*text, "", "²", "99", "=", "\x00"])
        try:
            game = games.load(slug, {"setup": "".join(letters)})
        except ValueError:
            continue
        played += 1
        for state, actor, move in random_line(game, rng, longest=4):
            assert game.describe(state, actor, move)
            pictures.scene(game, game.view(state, None), [])
    assert 0 < played < 150


@pytest.mark.parametrize("slug", SLUGS)
def test_a_match_from_a_set_up_verifies_and_a_bot_plays_it(slug):
    rng = random.Random(slug)
    text = late_position(games.load(slug), rng, plies=4)
    sitting = Sitting(slug, {"setup": text}, clock={"initial": 900, "increment": 2})
    list(sitting.play_at_random(rng, longest=20))
    assert verify(sitting.record()).log.match.state == sitting.match.state
    game = sitting.match.game
    state, seat, _ = next(step for step in random_line(game, rng, 5) if isinstance(step[1], int))
    assert bots.choose(game, state, seat, 3, 0.02, rng) in game.legal_moves(state, seat)


@pytest.mark.parametrize("slug", ["amazons", "black-path", "chomp", "dots-and-boxes", "drop-four", "vortex"])
def test_a_finished_position_keeps_its_result(slug):
    game = games.load(slug)
    *_, (state, actor, move) = random_line(game, random.Random(3), longest=3000)
    end = game.play(state, actor, move)
    again = games.load(slug, {"setup": game.write_position(end)})
    assert again.outcome(again.start()) == game.outcome(end) is not None


@pytest.mark.parametrize(
    ("slug", "options"), [("chess", {"fen": f"{KINGS} b - - 0 1"}), ("chess960", {"position": 7})]
)
def test_a_set_up_takes_the_place_of_another_start(slug, options):
    game = games.load(slug, {**options, "setup": f"{KINGS} w - - 3 9"})
    assert game.options == {"setup": game.write_position(game.start())}


def test_a_position_record_alone_has_the_first_side_to_move():
    game = games.load("tafl", {**BRANDUBH, "setup": "/1t5/2K4/7/7/7/7/7/"})
    assert game.write_position(game.start()) == "/1t5/2K4/7/7/7/7/7/ attackers"
    assert "b1-b2" in game.legal_moves(game.start(), 0)


def test_the_history_of_a_set_up_is_fresh():
    game = games.load("tafl")
    state, shuffle = game.start(), ["d1-d2", "f4-e4", "d2-d1", "e4-f4"]
    for ply, move in enumerate(shuffle):
        state = game.play(state, ply % 2, move)
    again = games.load("tafl", {"setup": game.write_position(state)})
    assert [game.view(state, None)["occurrences"], again.view(again.start(), None)["occurrences"]] == [2, 1]


def test_the_editor_keeps_an_impossible_position_and_says_why():
    game = games.load("chess")
    usual = editing.from_text(game, editing.first_position(game)).arrangement
    without = [pair for pair in usual.pieces if pair[0] not in ("h1", "e8")]
    draft = editing.from_pieces(game, without, usual.details)
    assert draft.setup == "rnbq1bnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 w Q - 0 1"
    assert draft.problem == "A king is missing."
    assert editing.from_pieces(game, usual.pieces, {"number": 0}).problem.startswith(
        "Move number: it must be"
    )
    with pytest.raises(ValueError, match="cannot be put on 'z9'"):
        editing.from_pieces(game, [("z9", "K")], {})
