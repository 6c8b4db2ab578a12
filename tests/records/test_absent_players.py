"""Nobody loses by being away for good reason, or gains by what they should not have seen."""

import json
import random
from pathlib import Path

import pytest

import games
from games import bots
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.refusal import Refusal
from records.verify import Invalid, verify
from tests.support.playing import Sitting

MINUTE = {"initial": 60, "increment": 0}
FIRST_RECORDS = Path(__file__).parents[1] / "backups/0.1.0/matches.jsonl"
RELEASED = [json.loads(line) for line in FIRST_RECORDS.read_text().splitlines()]


@pytest.mark.parametrize("clock", [MINUTE, {"days": 1}])
@pytest.mark.parametrize(
    ("slug", "options", "moves", "absent"),
    [("drop-four", {}, "", 0), ("drop-four", {}, "a", 1), ("rummy", {"players": 3}, "", 0)],
)
def test_a_seat_that_never_moved_has_the_match_aborted(slug, options, moves, absent, clock):
    sitting = Sitting(slug, options, clock=clock, rated=True)
    sitting.play(moves)
    sitting.wait(86_400)
    assert (sitting.match.status, sitting.match.outcome) == ("aborted", None)
    assert sitting.match.event.data == {"seat": absent}
    assert verify(sitting.record()).seed


def test_a_move_that_was_taken_back_and_an_events_match_are_still_lost_on_time():
    casual, official = Sitting(clock=MINUTE), Sitting(clock=MINUTE, grace=0)
    casual.play("a")
    casual.agree(0, "takeback")
    for sitting in casual, official:
        sitting.wait(60)
        assert sitting.match.outcome.winners == (1,)


@pytest.mark.parametrize(("players", "status"), [([0], "aborted"), ([0, 1], "finished")])
def test_a_rated_race_counts_only_if_two_have_played(players, status):
    sitting = Sitting("word-hunt", rated=True)
    for seat in players:
        sitting.move(seat, bots.choose(sitting.game, sitting.match.state, seat, 3, 60, random.Random(seat)))
        sitting.judge()
    while not sitting.match.over:
        sitting.wait(100)
    assert verify(sitting.record()).log.match.status == status


@pytest.mark.parametrize(("slug", "clock"), [("drop-four", MINUTE), ("word-hunt", None)])
def test_a_live_match_resumes_when_both_are_back(slug, clock):
    sitting = Sitting(slug, clock=clock)
    left = sitting.match.due - sitting.now
    sitting.agree(0, "pause")
    sitting.act(0, "resume")
    assert "resume" not in sitting.seen_by(0)["actions"]
    sitting.wait(3600)
    sitting.act(1, "resume")  # by now the first may have left again
    sitting.wait(30)
    assert sitting.match.status == "paused"
    sitting.act(0, "resume")
    assert (sitting.match.status, sitting.match.due - sitting.now) == ("playing", left)
    sitting.act(0, "resign")
    assert verify(sitting.record()).seed


def test_nobody_waits_for_a_bot_to_come_back():
    moment = Moment(0, b"")
    match = create(games.load("rummy", {"players": 3}), moment, [None, 1, None], MINUTE)[-1]
    for action, seats in ("join", (0, 2)), ("offer_pause", (0, 1, 2)), ("resume", (0, 2)):
        assert match.status != "playing" or action == "offer_pause"
        for seat in seats:
            match = decide(match, Command(action, seat), moment)[-1]
    assert match.status == "playing"


def test_a_draw_after_a_resignation_is_between_those_who_stayed():
    sitting = Sitting("rummy", {"players": 3})
    sitting.act(1, "resign")
    sitting.agree(0, "draw")
    assert (sitting.match.outcome.winners, sitting.match.outcome.ranks) == ((), (1, 3, 1))


def test_no_takeback_goes_back_past_the_showing_of_hands():
    sitting, rng = Sitting("rummy", {"target": 1000}), random.Random(1)

    def move():
        [seat] = sitting.match.seats_to_move
        sitting.move(seat, bots.choose(sitting.game, sitting.match.state, seat, 2, 60, rng))
        return seat

    while not sitting.match.state.results:
        move()
    leader = move()
    with pytest.raises(Refusal, match="has been shown"):
        sitting.act(1 - leader, "offer_takeback")
    sitting.agree(leader, "takeback")
    assert not any("offer_takeback" in sitting.seen_by(seat)["actions"] for seat in (0, 1))


@pytest.mark.parametrize("record", RELEASED, ids=["flag", "draw", "resume", "takeback", "race"])
def test_what_the_first_release_allowed_still_verifies(record):
    assert verify(record).log.match.status == "finished"


def test_a_draw_is_not_taken_for_one_seats_win():
    record = RELEASED[1]
    with pytest.raises(Invalid, match="outcome"):
        verify(record | {"outcome": record["outcome"] | {"winners": [1]}})
