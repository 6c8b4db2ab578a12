"""A race that waits for its people, and counts down."""

import pytest

from records.match.refusal import Refusal
from records.verify import verify
from yonder.conformance.sitting import Sitting


@pytest.mark.parametrize("slug", ["word-hunt", "word-thief"])
def test_nothing_runs_until_all_are_ready_and_the_countdown_is_over(slug):
    sitting = Sitting(slug, countdown=True)
    sitting.act(1, "ready")
    sitting.wait(3600)
    assert (sitting.match.state, sitting.match.due) == (sitting.game.start(), None)
    assert sitting.seen_by(1)["gathering"] == {"awaited": [0], "ends": None}
    assert "abort" in sitting.seen_by(1)["actions"]

    sitting.act(0, "ready")
    sitting.wait(2.9)
    with pytest.raises(Refusal, match="not started"):
        sitting.move(0, "cat")
    sitting.wait(0.1)
    assert sitting.match.seats_to_move == [0, 1]
    assert sitting.match.due == sitting.now + 1000 * sitting.match.timer.seconds
    assert verify(sitting.record()).log.match.state == sitting.match.state


def test_a_seat_that_leaves_is_not_waited_for():
    sitting = Sitting("word-hunt", {"players": 3}, countdown=True)
    for seat, action in (0, "ready"), (1, "ready"), (2, "resign"):
        sitting.act(seat, action)
    sitting.wait(3)
    assert sitting.match.active_to_move == [0, 1]
