import random
from collections import Counter
from dataclasses import replace
from math import inf

import pytest

import games
from games import CHANCE, bots, catalog
from games.bots.judgement import WIN
from games.bots.kernels import host
from games.core.grid import Grid
from games.crazyhouse.board import NoCheckBoard
from games.rummy.cards import ordered
from games.rummy.round import Round
from tests.support.playing import play
from yonder.conformance.playing import random_line

OPEN_GAMES = [
    slug for slug, kit in catalog.kits().items() if not kit.rules.has_secrets and not kit.rules.is_race
]
SMALL = {"tafl": {"size": 7}, "dots-and-boxes": {"rows": 2, "cols": 3}}


def wins_at_once(game, state, seat):
    outcomes = {move: game.outcome(game.play(state, seat, move)) for move in game.legal_moves(state, seat)}
    return [move for move, outcome in outcomes.items() if outcome and seat in outcome.winners]


def loses_in_one(game, state, seat, move):
    after = game.play(state, seat, move)
    if outcome := game.outcome(after):
        return bool(outcome.winners) and seat not in outcome.winners
    return any(
        wins_at_once(game, after, other) for other in range(game.seats) if other not in game.team(seat)
    )


def duel(slug, options, levels, rng):
    game = games.load(slug, options)
    state = game.start()
    while movers := game.to_move(state):
        actor = movers[0]
        move = (
            game.roll(state, rng)
            if actor == CHANCE
            else bots.choose(game, state, actor, levels[actor], 60, rng)
        )
        state = game.play(state, actor, move)
    return game.outcome(state).winners


@pytest.mark.parametrize("slug", OPEN_GAMES)
@pytest.mark.parametrize("seconds", [0, 0.02])
def test_from_level_3_no_win_or_loss_in_one_is_overlooked(slug, seconds):
    game, rng, tested = games.load(slug, SMALL.get(slug)), random.Random(3), 0
    for _ in range(200):
        line = list(random_line(game, rng, longest=2000))
        if not game.outcome(game.play(*line[-1])):
            continue
        for state, seat, _ in line[-3:]:
            if seat == CHANCE:
                continue
            chosen = bots.choose(game, state, seat, rng.choice([3, 4, 5]), seconds, rng)
            if wins := wins_at_once(game, state, seat):
                assert chosen in wins
            elif loses_in_one(game, state, seat, chosen):
                assert all(loses_in_one(game, state, seat, move) for move in game.legal_moves(state, seat))
            tested += 1
        if tested >= 12:
            break
    assert tested >= 12


def test_a_careful_bot_does_not_lose_by_repetition():
    game = games.load("tafl", {"size": 7})
    state = play(game, "d1-c1 c4-c5 c1-d1 c5-c4 d1-c1 c4-c5 c1-d1")
    assert all(bots.choose(game, state, 1, 3, 0.01, random.Random(seed)) != "c5-c4" for seed in range(20))


def test_level_1_takes_a_win_but_often_overlooks_a_threat():
    game = games.load("drop-four")
    threatened, winning = play(game, "a b a b a"), play(game, "a b a b a b")
    assert {bots.choose(game, winning, 0, 1, 60, random.Random(seed)) for seed in range(20)} == {"a"}
    replies = [bots.choose(game, threatened, 1, 1, 60, random.Random(seed)) for seed in range(40)]
    assert 8 < replies.count("a") < 32


def test_level_3_beats_level_1():
    rng = random.Random(1)
    assert sum(duel("drop-four", None, (1, 3), rng) == (1,) for _ in range(10)) >= 8


@pytest.mark.usefixtures("toys")
def test_a_game_without_a_strategy_gets_a_search_that_beats_a_beginner():
    rng = random.Random(1)
    assert sum(duel("nim", None, (1, 4), rng) == (1,) for _ in range(10)) >= 9


@pytest.mark.usefixtures("toys")
def test_that_search_sees_through_dice():
    game = games.load("race", {"players": 3})
    state = play(game, "roll:6 go " * 9 + "roll:6")
    assert {bots.choose(game, state, 0, 3, 60, random.Random(seed)) for seed in range(5)} == {"go"}


def test_a_bot_with_no_move_says_none_and_a_bad_level_is_refused():
    game = games.load("chess")
    assert bots.choose(game, game.start(), 1) is None
    with pytest.raises(ValueError, match="1 to 5"):
        bots.choose(game, game.start(), 0, level=6)


@pytest.mark.parametrize("slug", ["amazons", "chess", "drop-four", "tafl"])
def test_the_strongest_bot_varies_its_opening(slug, monkeypatch):
    monkeypatch.setitem(bots.LEVELS, 5, replace(bots.LEVELS[5], depths=(1,), blur=0))
    game = games.load(slug)
    assert len({bots.choose(game, game.start(), 0, 5, 60, random.Random(seed)) for seed in range(12)}) > 1


def test_a_tafl_bot_sees_that_the_only_parry_would_be_a_third_repetition():
    game = games.load("tafl", {"size": 7})
    rows = [".a.kv..", ".......", "a.....a", ".......", "a.....a", ".......", "....v.."]
    state = play(game, "d7-d1 b7-b1 d1-d7 b1-b7 d7-d1 b7-b1", game.set_up(Grid.from_rows(rows), 1))
    strategy = catalog.kit("tafl").strategy(game)
    for position, wins in (state, True), (game.set_up(state.cells, 1), False):
        assert (
            host.Search(strategy, position, 1, True, inf).value_after("d1-d7", 1, -inf) == WIN - 3
        ) == wins


def test_tafl_attackers_close_a_corner():
    game = games.load("tafl", {"size": 7})
    rows = ["...a...", "...v...", "...v...", ".avkv.a", "a..v...", ".a.....", "....a.."]
    state = game.set_up(Grid.from_rows(rows), 0)
    strategy = catalog.kit("tafl").strategy(game)
    closed, loose = (
        strategy.kernel.evaluate(strategy.pack(play(game, m, state))) for m in ("e1-c1", "e1-d1")
    )
    assert closed < loose


@pytest.mark.parametrize(("partners_king", "trades"), [("6pp/6rk", False), ("6pp/5rk1", True)])
def test_a_bughouse_bot_keeps_a_knight_that_would_mate_its_partner(partners_king, trades):
    game = games.load("bughouse")
    own = "6k1/5ppp/4p3/3r4/8/2N5/5PPP/6K1[] w - - 0 1"  # the knight can take a rook, and be taken
    other = "/".join(reversed(f"6K1/5PP1/8/8/8/8/{partners_king}".split("/"))) + "[] w - - 0 1"
    state = game.set_up(NoCheckBoard(own), NoCheckBoard(other))
    assert (bots.choose(game, state, 0, 3, 60, random.Random(1)) == "c3d5") == trades


def rummy_discard(hand, level, **known):
    """The other seat holds three cards, so there is no holding back."""
    game = games.load("rummy")
    table = Round((ordered(hand.split()), ("AS", "9H", "9S")), ("3C",), ("AD",), 0, picked=hand[:2])
    state = game.start()._replace(round=table._replace(**known), is_dealt=True)
    return Counter(bots.choose(game, state, 0, level, 60, random.Random(n)) for n in range(20)).most_common()[
        0
    ][0]


def test_a_rummy_bot_gives_up_a_pair_whose_cards_are_buried():
    assert rummy_discard("5C 5D KH KS", 5).startswith("discard:K")
    assert rummy_discard("5C 5D KH KS", 5, discards=("5H", "5S", "AD")).startswith("discard:5")


def test_a_rummy_bot_does_not_feed_what_it_saw_the_other_take():
    assert rummy_discard("9C 5D 2H", 5) == "discard:9C"
    assert rummy_discard("9C 5D 2H", 5, exposed=frozenset({"9H", "9S"})) != "discard:9C"
