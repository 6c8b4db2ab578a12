"""A tournament's match: no-shows, and what an arbiter can do."""

import pytest

from records.match.refusal import Refusal
from records.verify import Invalid, verify
from tests.support.playing import Sitting

MINUTE = 60_000
CLOCK = {"initial": 300, "increment": 0}


def test_each_seat_has_the_grace_for_its_first_move_only():
    sitting = Sitting(grace=MINUTE)
    sitting.wait(59)
    sitting.play("a")
    sitting.wait(59)
    sitting.play("a")
    sitting.wait(3600)
    assert (sitting.match.status, sitting.match.due) == ("playing", None)


@pytest.mark.parametrize("terms", [{"grace": MINUTE}, {"grace": 10 * MINUTE, "clock": CLOCK}])
def test_whoever_makes_no_move_in_time_is_a_no_show(terms):
    sitting = Sitting(**terms)
    sitting.play("a")
    sitting.wait(301)
    assert (sitting.match.outcome.winners, sitting.match.outcome.reason) == ((0,), "no-show")
    assert verify(sitting.record()).seed


def test_nobody_is_a_no_show_through_an_outage():
    sitting = Sitting(grace=MINUTE)
    sitting.outages.append((sitting.now + 1000, sitting.now + 2 * MINUTE))
    sitting.wait(121)
    assert sitting.match.status == "playing"


def test_players_cannot_abort_pause_or_take_back():
    sitting = Sitting(grace=0, clock=CLOCK)
    sitting.play("a")
    assert sitting.seen_by(0)["actions"] == sitting.seen_by(1)["actions"] == ["resign", "offer_draw"]


def test_an_arbiter_adds_time_and_adjudicates_and_the_record_verifies():
    sitting = Sitting(grace=MINUTE, clock=CLOCK)
    sitting.act(None, "add_time", ruling={"seat": 0, "ms": MINUTE})
    sitting.wait(100)
    assert (sitting.match.status, sitting.seen_by(0)["clocks"]["remaining"]) == (
        "playing",
        (360_000, 300_000),
    )
    sitting.act(None, "adjudicate", ruling={"winners": [1]})
    record = sitting.record()
    assert verify(record).log.match.outcome.winners == (1,)
    record["events"][-1]["winners"] = [0]
    with pytest.raises(Invalid):
        verify(record)


def test_a_casual_match_has_no_arbiter():
    with pytest.raises(Refusal):
        Sitting().act(None, "adjudicate", ruling={"winners": [1]})
