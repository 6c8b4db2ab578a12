from dataclasses import replace
from random import Random

import pytest

from records.match.events import LogEvent
from records.match.refusal import Refusal
from records.match.seed import event_hash
from records.verify import verify
from tests.support.playing import Sitting, play

THERE_AND_BACK = "d1-c1 c4-c5 c1-d1 c5-c4"


def refused(action, *arguments, **fields):
    with pytest.raises(Refusal) as refusal:
        action(*arguments, **fields)
    return refusal.value.code


@pytest.mark.parametrize(("asker", "left"), [(0, "a b"), (1, "a")])
def test_a_takeback_returns_to_just_before_the_askers_last_move(asker, left):
    sitting = Sitting()
    sitting.play("a b c")
    sitting.agree(asker, "takeback")
    assert sitting.match.state == play(sitting.game, left)
    assert [event.data["move"] for event in sitting.events if event.kind == "move"] == ["a", "b", "c"]


def test_takebacks_can_go_on_to_the_start():
    sitting = Sitting()
    sitting.play("a b c")
    sitting.agree(0, "takeback")
    sitting.play("g")
    sitting.agree(1, "takeback")
    sitting.agree(0, "takeback")
    assert sitting.match.state == sitting.game.start()
    assert refused(sitting.act, 0, "offer_takeback") == "not_allowed"


def test_tafl_counts_repetitions_along_the_surviving_line_only():
    sitting = Sitting("tafl", {"size": 7})
    sitting.play(THERE_AND_BACK)
    for _ in range(3):
        sitting.agree(1, "takeback")
        sitting.play("c5-c4")
    assert sitting.match.status == "playing"
    sitting.play(THERE_AND_BACK)
    assert sitting.match.outcome.reason == "third repetition"


def test_an_offer_lapses_when_the_position_changes():
    sitting = Sitting()
    sitting.act(1, "offer_draw")
    offer = sitting.match.offers[0].seq
    sitting.play("a")
    assert refused(sitting.act, 0, "accept", offer=offer) == "no_offer"


def test_an_offer_of_a_draw_outlasts_the_move_of_whoever_made_it():
    sitting = Sitting()
    sitting.act(0, "offer_pause")
    sitting.act(0, "offer_draw")
    sitting.play("a")
    [offer] = sitting.match.offers
    sitting.act(1, "accept", offer=offer.seq)
    assert verify(sitting.record()).log.match.outcome.reason == "agreement"


def test_an_offer_of_a_draw_outlasts_the_dice_but_not_the_opponents_move():
    sitting, rng = Sitting("black-hole"), Random(1)
    [first] = sitting.match.seats_to_move
    sitting.act(first, "offer_draw")
    for seat in sitting.play_at_random(rng, 20):
        assert bool(sitting.match.offers) == (seat == first)
        if seat != first:
            break
    assert sitting.match.position.rolls > 1


def test_a_released_log_in_which_an_offer_lapsed_with_its_makers_move_still_verifies():
    sitting = Sitting()
    for seat, move in (0, "a"), (1, "b"), (0, "c"):  # today, the second offer would be an acceptance
        old = LogEvent(sitting.match.seq + 1, "offer", seat, {"of": "draw"}, sitting.now)
        sitting.log.add(replace(old, hash=event_hash(sitting.seed, sitting.match.event.hash, old)))
        sitting.play(move)
        assert sitting.match.offers == ()
    sitting.act(1, "resign")
    assert verify(sitting.record()).log.match.outcome.reason == "resignation"


def test_a_seat_that_has_not_moved_can_be_left_to_someone_else():
    sitting = Sitting(clock={"initial": 60, "increment": 0})
    sitting.play("a")
    assert refused(sitting.act, 0, "leave") == "not_allowed"
    sitting.act(1, "leave")
    sitting.wait(600)
    assert sitting.match.status == "waiting"
    sitting.act(1, "join")
    assert sitting.match.remaining == (60_000, 60_000)
    sitting.play("b a b a b a")
    assert verify(sitting.record()).log.match.outcome.winners == (0,)


def test_nobody_leaves_a_seat_whose_cards_they_have_seen():
    assert refused(Sitting("rummy").act, 1, "leave") == "not_allowed"


def test_nobody_accepts_their_own_offer_or_makes_it_twice():
    sitting = Sitting()
    sitting.act(0, "offer_draw")
    assert refused(sitting.act, 0, "accept", offer=sitting.match.seq) == "not_allowed"
    assert refused(sitting.act, 0, "offer_draw") == "not_allowed"
    assert {"accept", "decline"} <= set(sitting.seen_by(1)["actions"]) - set(sitting.seen_by(0)["actions"])


def test_two_offers_of_a_draw_agree():
    sitting = Sitting()
    sitting.act(0, "offer_draw")
    sitting.act(1, "offer_draw")
    assert (sitting.match.outcome.winners, sitting.match.outcome.reason) == ((), "agreement")


def test_a_declined_offer_is_gone():
    sitting = Sitting()
    sitting.act(0, "offer_pause")
    sitting.act(1, "decline", offer=sitting.match.seq)
    assert (sitting.match.offers, sitting.match.status) == ((), "playing")


def test_an_offer_does_not_make_a_move_stale_but_a_takeback_does():
    sitting = Sitting()
    seen = sitting.match.seq
    sitting.act(1, "offer_draw")
    sitting.move(0, "a", seq=seen)
    sitting.agree(0, "takeback")
    assert refused(sitting.move, 0, "a", seq=seen) == "stale"


def test_a_seat_may_abort_only_before_it_has_moved():
    sitting = Sitting()
    sitting.play("a")
    sitting.agree(0, "takeback")
    assert refused(sitting.act, 0, "abort") == "not_allowed"
    sitting.act(1, "abort")
    assert (sitting.match.status, sitting.match.outcome) == ("aborted", None)


def test_a_paused_match_takes_no_move_but_a_resignation():
    sitting = Sitting()
    sitting.agree(0, "pause")
    assert refused(sitting.move, 0, "a") == "not_in_play"
    sitting.act(0, "resign")
    assert sitting.match.outcome.winners == (1,)


def test_a_claim_is_an_event():
    sitting = Sitting("chess")
    assert refused(sitting.act, 0, "claim") == "not_allowed"
    sitting.play("Nf3 Nf6 Ng1 Ng8 " * 2)
    assert ["claim" in sitting.seen_by(seat)["actions"] for seat in (0, 1)] == [True, False]
    assert refused(sitting.move, 0, "claim", seq=4) == "stale"
    sitting.act(0, "claim")
    assert (sitting.match.event.kind, sitting.match.outcome.reason) == ("claim", "third repetition")
