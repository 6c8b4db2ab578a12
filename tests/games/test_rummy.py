import random

import pytest

import games
from games import CHANCE, IllegalMove, pictures
from games.rummy.cards import DECK, ordered
from games.rummy.round import Round
from games.rummy.rules import Result, State
from tests.support.playing import play

GAME = games.load("rummy")


def table(hand, other="KC 5D", stock="9C 9D", discards="2S", melds=(), **fields):
    hands, melds = (ordered(hand.split()), ordered(other.split())), tuple(tuple(m.split()) for m in melds)
    return State(
        (0, 0),
        (),
        Round(hands, tuple(stock.split()), tuple(discards.split()), 0, melds=melds, **fields),
        True,
    )


@pytest.mark.parametrize(("seats", "size"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_deal_starts_with_the_leader_who_moves_on_each_round(seats, size):
    game = games.load("rummy", {"players": seats})
    second = game.start()._replace(results=(Result(((),) * seats),))
    state = play(game, "deck:" + ",".join(DECK), second)
    view = game.view(state, 1)
    assert game.to_move(state) == (1,)
    assert view["hands"][1] == DECK[: seats * size : seats]
    assert (view["discards"], view["stock"]) == ((DECK[seats * size],), 51 - seats * size)


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("discard:3H", "First draw"),
        ("draw take", "drawn already"),
        ("take discard:2S", "just taken"),
        ("draw meld:3H,4H", "A meld is"),
        ("draw meld:QH,KH,AH", "A meld is"),
        ("draw meld:3H,3H,4H", "named twice"),
        ("draw discard:7C", "do not hold 7♣"),
        ("draw lay:3H>0", "no meld 0"),
        ("draw meld:3H,4H,5H lay:QH>0", "does not go with"),
    ],
)
def test_a_refusal_says_why(moves, why):
    with pytest.raises(IllegalMove, match=why):
        play(GAME, moves, table("AH 3H 4H 5H QH KH"))


def test_a_meld_is_accepted_in_any_order_and_listed_in_one():
    state = play(GAME, "draw", table("3H 4H 5H QH"))
    assert GAME.spell(state, 0, "meld:5H,3H,4H") == "meld:3H,4H,5H"
    assert "meld:3H,4H,5H" in GAME.legal_moves(state, 0)


@pytest.mark.parametrize("last", ["discard:9C", "lay:9C>0"])
def test_going_rummy_scores_double_with_or_without_a_discard(last):
    moves, start = f"draw meld:3H,4H,5H {last}", {"hand": "3H 4H 5H", "melds": ["6C 7C 8C"]}
    assert play(GAME, moves, table(**start, opened=frozenset([0]))).scores == (15, 0)
    done = play(GAME, moves, table(**start))
    assert (done.scores, GAME.to_move(done)) == ((30, 0), (CHANCE,))
    [sheet] = pictures.scene(GAME, GAME.view(done, None)).sheets
    assert sheet.rows == [["Total", "30", "0"], ["1", "+30\nRummy: 2 × 15", "–\n5♦ K♣"]]


def test_no_meld_may_leave_only_the_taken_card_unless_it_can_be_laid_off():
    with pytest.raises(IllegalMove, match="only the card that you took"):
        play(GAME, "take meld:3H,4H,5H", table("3H 4H 5H"))
    assert play(GAME, "take meld:3H,4H,5H lay:6H>0", table("3H 4H 5H", discards="6H")).scores == (30, 0)


def test_an_empty_stock_is_made_again_three_times():
    state = play(GAME, "draw discard:9C", table("3H", stock="9C", discards="2S 7D", reshuffles=2))
    assert set(GAME.roll(state, random.Random(1)).removeprefix("stock:").split(",")) == {"2S", "7D"}
    view = GAME.view(play(GAME, "stock:7D,2S", state), 1)
    assert (view["stock"], view["discards"], view["turn"]) == (2, ("9C",), 1)
    fourth = play(GAME, "draw discard:9C", table("3H", stock="9C", reshuffles=3))
    assert (fourth.scores, len(fourth.results)) == ((0, 0), 1)


def test_a_round_ends_after_150_turns_a_seat_and_the_match_after_five_such():
    assert not play(GAME, "draw discard:9C", table("3H", turns=298)).results
    blank, state = Result(((), ())), table("3H", turns=299)._replace(scores=(3, 8))
    assert GAME.outcome(play(GAME, "draw discard:9C", state._replace(results=(blank,) * 3))) is None
    assert GAME.outcome(play(GAME, "draw discard:9C", state._replace(results=(blank,) * 4))).winners == (1,)


def test_the_first_to_the_target_wins():
    state = play(GAME, "draw meld:3H,4H,5H discard:9C", table("3H 4H 5H")._replace(scores=(70, 99)))
    assert (GAME.outcome(state).winners, GAME.outcome(state).scores) == ((0,), (100, 99))
