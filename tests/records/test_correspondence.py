"""The bank of time, and vacations."""

import io
from datetime import UTC, datetime, timedelta

import chess.pgn
import pytest

from records import timing
from records.formats.pgn import writing
from records.formats.record import Record
from records.match.clocks import DAY
from records.match.events import stamp
from records.match.refusal import Refusal
from records.verify import Invalid, verify
from tests.support.playing import Sitting
from yonder.play import allowance

DAYS = DAY // 1000  # as `wait` counts
BANKED = {"days": 2, "bank": 5}


def banks(sitting):
    return [left / DAY for left in sitting.seen_by(None)["clocks"]["banks"]]


def leave(sitting, seat, days):
    sitting.act(None, "vacation", ruling={"seat": seat, "until": stamp(sitting.now + days * DAY)})


def test_only_what_a_move_takes_beyond_its_days_comes_out_of_the_bank_and_it_never_refills():
    sitting = Sitting(clock=BANKED)
    for days, left in (1, 5), (5, 2), (0, 2):
        sitting.wait(days * DAYS)
        sitting.play("a b")
        assert banks(sitting) == [left, 5]
    sitting.wait(4 * DAYS - 0.001)
    assert sitting.match.status == "playing"
    sitting.wait(0.001)
    assert (sitting.match.outcome.reason, banks(sitting)) == ("time", [0, 5])
    assert verify(sitting.record()).seed


def test_a_turn_of_several_moves_has_its_days_once():
    sitting = Sitting("dots-and-boxes", clock=BANKED)
    while (
        sitting.match.position.move is None or sitting.match.position.move.actor not in sitting.match.to_move
    ):
        sitting.wait(DAYS * 1.5)
        sitting.play(sitting.game.legal_moves(sitting.match.state, sitting.match.to_move[0])[0])
    assert sitting.match.due == sitting.now + 5.5 * DAY


def test_a_takeback_gives_the_bank_back():
    sitting = Sitting(clock=BANKED)
    sitting.wait(6 * DAYS)
    sitting.play("a")
    sitting.agree(0, "takeback")
    sitting.play("b")
    assert banks(sitting) == [5, 5]


def test_python_chess_reads_the_bank_as_a_main_time_with_a_delay():
    sitting = Sitting("chess", clock=BANKED)
    sitting.wait(3 * DAYS)
    sitting.play("e2e4")
    written = writing.write(Record.of(sitting.log, sitting.seed, ["a", "b"]))
    game = chess.pgn.read_game(io.StringIO(written.decode()))
    [part] = game.time_control().parts
    assert (part.time, part.delay, game.next().clock()) == (5 * DAYS, 2 * DAYS, 6 * DAYS)


def test_a_vacation_stops_the_clock_in_plain_view_and_ends_by_itself():
    sitting = Sitting(clock={"days": 3})
    sitting.wait(DAYS)
    leave(sitting, 0, 10)
    seen = sitting.seen_by(1)
    assert seen["vacations"] == [{"seat": 0, "until": stamp(sitting.match.due)}]
    assert (seen["clocks"]["running"], sitting.match.due) == ([], sitting.now + 10 * DAY)
    sitting.wait(10 * DAYS)
    assert (sitting.seen_by(1)["vacations"], sitting.match.due) == ([], sitting.now + 2 * DAY)
    sitting.play("a")
    assert [*timing.spent(sitting.log).values()] == [DAY]
    sitting.act(0, "resign")
    assert verify(sitting.record()).seed


def test_the_opponents_clock_runs_on_and_whoever_is_away_may_move():
    sitting = Sitting(clock={"days": 1})
    leave(sitting, 0, 10)
    sitting.play("a a a")
    sitting.wait(DAYS)
    assert (sitting.match.outcome.winners, sitting.seen_by(1)["vacations"]) == ((0,), [])


def test_nobody_is_a_no_show_on_vacation_but_may_be_after_it():
    sitting = Sitting(clock={"days": 3}, grace=DAY)
    leave(sitting, 1, 10)
    sitting.play("a")
    sitting.wait(5 * DAYS)
    sitting.act(None, "vacation_end", ruling={"seat": 1})
    assert sitting.match.due == sitting.now + DAY
    sitting.wait(DAYS)
    assert verify(sitting.record()).log.match.outcome.reason == "no-show"


def test_a_vacation_that_ends_during_an_outage_neither_costs_nor_gains_time():
    sitting = Sitting(clock={"days": 1})
    leave(sitting, 0, 2)
    sitting.outages.append((sitting.now + DAY, sitting.now + 9 * DAY))
    sitting.wait(9 * DAYS)
    assert (sitting.match.running, sitting.match.due) == ([0], sitting.now + DAY)


def test_a_vacation_does_not_save_a_flag_that_is_due():
    sitting = Sitting(clock={"days": 1})
    sitting.play("a a")
    sitting.now += DAY
    with pytest.raises(Refusal, match="over"):
        leave(sitting, 0, 2)


@pytest.mark.parametrize(
    "terms", [{}, {"clock": {"initial": 60, "increment": 0}}, {"clock": {"days": 1}, "vacations": False}]
)
def test_neither_play_nor_verify_takes_a_vacation_where_there_is_none(terms):
    sitting = Sitting(**terms)
    with pytest.raises(Refusal, match="no vacation"):
        leave(sitting, 0, 1)
    record, allowed = sitting.record(), Sitting(clock={"days": 1})
    leave(allowed, 0, 1)
    record["events"].append(allowed.record()["events"][-1])
    with pytest.raises(Invalid, match="no vacation"):
        verify(record)


def test_the_allowance_is_by_the_year_and_a_vacation_goes_on_past_new_year():
    def day(month, number, year=2030):
        return datetime(year, month, number, tzinfo=UTC)

    taken = [(day(6, 1, 2029), day(6, 9, 2029)), (day(12, 25, 2029), day(1, 6)), (day(3, 1), day(3, 21))]
    assert allowance.left(taken, day(3, 11)) == timedelta(days=15)
    assert allowance.latest_return(taken, day(12, 26)) == day(12, 31)
    assert allowance.latest_return(taken, day(12, 28)) == day(1, 31, 2031)
