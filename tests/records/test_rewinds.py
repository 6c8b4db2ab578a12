"""An arbiter puts a match back to an earlier event."""

from random import Random

import pytest

from records import timing
from records.log import Log
from records.match.refusal import Refusal
from records.notes.tree import Tree
from records.verify import Invalid, verify, verify_events
from tests.support.playing import Sitting
from yonder.play import bot_moves

CLOCK = {"initial": 300, "increment": 2}


def rewind(sitting, to, reason="A slip"):
    sitting.act(None, "rewind", ruling={"to": to, "reason": reason})


def resume(sitting):
    for seat in sorted(sitting.match.people):
        sitting.act(seat, "resume")


def line(sitting):
    tree = Tree(sitting.events)
    return "".join(node.move for node in tree.end.backwards())[::-1]


def test_a_game_lost_on_time_goes_on_with_its_clocks_once_both_are_back():
    sitting = Sitting(grace=0, clock=CLOCK)
    sitting.wait(10)
    sitting.play("a b")
    then = sitting.match
    sitting.wait(400)
    assert sitting.match.outcome.reason == "time"
    rewind(sitting, then.seq, "The line dropped")
    sitting.act(0, "resume")
    sitting.wait(1000)
    now = sitting.match
    assert (now.status, now.outcome, now.retired, now.remaining) == ("paused", None, (), (292_000, 302_000))
    assert sitting.record()["seed"] is None
    assert verify(sitting.record()).seed is None
    resume(sitting)
    with pytest.raises(Refusal, match="has changed"):
        sitting.move(0, "a", seq=then.seq)
    sitting.wait(1)
    assert timing.in_all(sitting.log, sitting.now) == [11_000, 0]
    sitting.play("a b a b a")
    assert verify(sitting.record()).log.match.outcome.winners == (0,)


def test_a_rewind_can_be_undone_by_another():
    sitting = Sitting(grace=0)
    sitting.play("a b c")
    late = sitting.match
    rewind(sitting, late.seq - 2)
    sitting.play("g")
    assert line(sitting) == "ag"
    rewind(sitting, late.seq)
    assert (line(sitting), sitting.match.status) == ("abc", "playing")
    assert Log(sitting.events).match.state == late.state


def test_a_no_show_that_is_put_back_is_none():
    sitting = Sitting(grace=60_000)
    sitting.wait(61)
    assert sitting.log.no_shows() == [0]
    rewind(sitting, sitting.match.start_seq)
    assert (sitting.log.no_shows(), sitting.match.due) == ([], sitting.now + 60_000)


@pytest.mark.parametrize(("to", "why"), [(1, "began with"), (99, "began with"), (6, "was over")])
def test_it_goes_back_only_to_where_it_was_in_play(to, why):
    sitting = Sitting(grace=0)
    sitting.play("a")
    sitting.act(1, "resign")
    with pytest.raises(Refusal, match=why):
        rewind(sitting, to)


def test_a_casual_match_has_no_arbiter():
    sitting = Sitting()
    with pytest.raises(Refusal):
        rewind(sitting, sitting.match.seq)


@pytest.mark.parametrize("slug", ["vortex", "rummy", "word-thief"])
def test_what_has_been_shown_stays_shown(slug):
    sitting = Sitting(slug, grace=0)
    early = sitting.match.seq
    list(sitting.play_at_random(Random(1), 8))
    with pytest.raises(Refusal, match="was shown"):
        rewind(sitting, early)
    rewind(sitting, last := sitting.match.seq)
    sitting.act(None, "adjudicate", ruling={"winners": []})
    with pytest.raises(Refusal, match="has ended"):
        rewind(sitting, last)
    assert verify(sitting.record()).seed


def test_a_drawn_start_is_no_dice():
    sitting = Sitting("chess960", grace=0)
    drawn = sitting.match
    sitting.act(0, "resign")
    with pytest.raises(Refusal, match="was shown"):
        rewind(sitting, drawn.start_seq)
    rewind(sitting, drawn.seq)
    assert sitting.match.to_move == (0,)


def test_a_bots_next_move_is_not_taken_for_a_repeat_of_one_that_was_undone():
    sitting = Sitting("bughouse", grace=0)
    before = bot_moves.at_random(sitting.match, 0)
    sitting.move(0, before.move, key=before.key)
    rewind(sitting, sitting.match.start_seq)
    assert bot_moves.at_random(sitting.match, 0).key != before.key


@pytest.mark.parametrize("forged", [{"to": 2}, {"to": 5.0}, {"to": "5"}, {"reason": ""}, {"actor": 0}])
def test_a_forged_rewind_does_not_verify(forged):
    sitting = Sitting(grace=0)
    sitting.play("a b")
    rewind(sitting, 5)
    *events, last = sitting.record()["events"]
    with pytest.raises(Invalid, match="event 7"):
        verify_events([*events, last | forged], None)


def test_one_seat_cannot_start_the_clocks_again_in_a_record():
    sitting = Sitting(grace=0, clock=CLOCK)
    rewind(sitting, sitting.match.seq)
    events = sitting.record()["events"]
    alone = {"seq": 6, "kind": "resume", "actor": 0, "at": events[-1]["at"], "hash": ""}
    with pytest.raises(Invalid, match="event 6"):
        verify_events([*events, alone], None)
