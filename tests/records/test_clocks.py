import pytest

import games
from records.match.clocks import DAY
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.refusal import Refusal
from tests.support.playing import Sitting

MINUTE = {"initial": 60, "increment": 0}
DAY_IN_SECONDS = DAY // 1000


def test_fischer_charges_the_mover_and_then_adds_the_increment():
    sitting = Sitting(clock={"initial": 60, "increment": 5})
    sitting.wait(12)
    sitting.play("d")
    assert (sitting.match.remaining, sitting.match.running) == ((53_000, 60_000), [1])


def test_days_a_move_start_afresh_with_each_move():
    sitting = Sitting(clock={"days": 3})
    sitting.wait(2 * DAY_IN_SECONDS)
    sitting.play("d d")
    assert sitting.match.due == sitting.now + 3 * DAY


def test_a_flag_falls_on_the_millisecond():
    sitting = Sitting(clock=MINUTE)
    sitting.play("a a")
    sitting.wait(59.999)
    assert sitting.match.status == "playing"
    sitting.wait(0.001)
    outcome = sitting.match.outcome
    assert (outcome.winners, outcome.reason, sitting.match.remaining) == ((1,), "time", (0, 60_000))


def test_a_move_after_the_flag_was_due_is_refused():
    sitting = Sitting(clock=MINUTE)
    sitting.play("a a")
    sitting.now += 61_000
    with pytest.raises(Refusal, match="over"):
        sitting.play("d")


@pytest.mark.parametrize(("turn", "winners"), [("w", ()), ("b", (0,))])
def test_running_out_of_time_against_a_bare_king_is_a_draw(turn, winners):
    sitting = Sitting("chess", {"fen": f"7k/8/8/8/8/8/8/KR6 {turn} - - 0 1"}, clock=MINUTE)
    sitting.play("Rc1 Kg8" if turn == "w" else "Kg8 Rc1")
    sitting.wait(60)
    assert sitting.match.outcome.winners == winners


def test_a_takeback_gives_each_seat_its_time_from_before_the_move():
    sitting = Sitting(clock=MINUTE)
    sitting.wait(4)
    sitting.play("d")
    sitting.act(0, "offer_takeback")
    sitting.wait(50)
    sitting.act(1, "accept", offer=sitting.match.offers[0].seq)
    for seat in 0, 1:
        clocks = sitting.seen_by(seat)["clocks"]
        assert (clocks["remaining"], clocks["running"]) == ((60_000, 60_000), [0])
    assert sitting.match.due == sitting.now + 60_000


def test_of_five_days_using_three_and_pausing_for_two_leaves_two():
    sitting = Sitting(clock={"days": 5})
    sitting.wait(3 * DAY_IN_SECONDS)
    sitting.agree(0, "pause")
    sitting.wait(2 * DAY_IN_SECONDS)
    assert (sitting.match.status, sitting.match.due) == ("paused", None)
    sitting.act(1, "resume")
    assert sitting.match.due == sitting.now + 2 * DAY


def test_an_outage_is_given_back_once_before_any_flag_falls():
    sitting = Sitting(clock=MINUTE)
    sitting.outages = [
        (sitting.now - 90_000, sitting.now - 5_000),
        (sitting.now + 20_000, sitting.now + 620_000),
    ]
    sitting.wait(630)
    sitting.wait(0)
    assert [event.data for event in sitting.events if event.kind == "outage"] == [{"ms": 600_000}]
    assert sitting.match.remaining == (30_000, 60_000)


@pytest.mark.parametrize(
    ("bot", "seconds", "command", "kinds", "left"),
    [
        (0, 2, Command("move", 0, "d"), ["move"], 58_000),
        (0, 50, Command("move", 0, "d"), ["outage", "move"], 60_000),
        (0, 50, None, [], 60_000),
        (0, 90, None, ["outage"], 60_000),
        (1, 90, None, ["abort"], 0),
    ],
)
def test_a_bot_loses_no_time_while_it_waits_for_a_worker(bot, seconds, command, kinds, left):
    levels = [1 if seat == bot else None for seat in (0, 1)]
    match = create(games.load("drop-four"), Moment(0, b""), levels, MINUTE)[-1]
    match = decide(match, Command("join", 1 - bot), Moment(0, b""))[-1]
    steps = decide(match, command, Moment(seconds * 1000, b""))
    assert ([step.event.kind for step in steps], [match, *steps][-1].remaining[0]) == (kinds, left)


def test_an_outage_leaves_no_trace_where_no_clock_runs():
    sitting = Sitting()
    sitting.outages = [(sitting.now, sitting.now + 5_000)]
    sitting.wait(9)
    assert sitting.match.event.kind == "start"


def test_a_machine_whose_clock_is_behind_cannot_turn_time_back():
    sitting = Sitting(clock=MINUTE)
    sitting.now -= 5_000
    sitting.play("d")
    assert sitting.match.remaining == (60_000, 60_000)
