"""Many seats, teams, dice, secrets, simultaneous play and timers, through the toy games."""

import pytest

from games import CHANCE, REFEREE
from records import disclosure
from records.match.refusal import Refusal
from records.verify import verify
from tests.support.playing import Sitting

pytestmark = pytest.mark.usefixtures("toys")


def rolls(sitting):
    return [event.data["move"] for event in sitting.events if event.actor == CHANCE]


def play_out(sitting, choose):
    while not sitting.match.over:
        [seat] = sitting.match.seats_to_move
        sitting.move(seat, choose(seat), by_bot=seat in sitting.match.retired)


def test_chance_moves_and_forced_passes_are_made_by_the_service():
    sitting = Sitting("race")
    play_out(sitting, lambda seat: "step")
    passes = [event for event in sitting.events if event.data.get("forced")]
    assert len(set(rolls(sitting))) == 6
    assert len(passes) == rolls(sitting).count("roll:1")
    assert verify(sitting.record()).seed


def test_a_takeback_rolls_the_same_dice_again():
    sitting = Sitting("race")
    [seat], before = sitting.match.seats_to_move, len(rolls(sitting))
    sitting.move(seat, "go")
    first = rolls(sitting)[before:]
    sitting.agree(seat, "takeback")
    sitting.move(seat, "step")
    assert first
    assert rolls(sitting)[before:] == first * 2


def test_other_seeds_roll_other_dice():
    assert len({rolls(Sitting("race", seed=bytes([n])))[0] for n in range(30)}) == 6


def test_nobody_aborts_after_seeing_a_roll():
    assert all("abort" not in Sitting("race").seen_by(seat)["actions"] for seat in (0, 1))


@pytest.mark.parametrize(("slug", "rated"), [("race", True), ("shout", False)])
def test_no_takebacks_with_rated_dice_or_simultaneous_play(slug, rated):
    sitting = Sitting(slug, rated=rated)
    seat = sitting.match.seats_to_move[0]
    sitting.move(seat, "go")
    with pytest.raises(Refusal, match="no takebacks"):
        sitting.act(seat, "offer_takeback")


def test_secrets_are_kept_until_the_end_and_then_shown():
    sitting = Sitting("race")
    [seat] = sitting.match.seats_to_move
    rolled = sitting.match
    assert [sitting.seen_by(viewer)["view"]["die"] for viewer in (1 - seat, None)] == [None, None]
    sitting.move(seat, "go")
    moves = [
        disclosure.event(sitting.log, rolled.seq + 1, viewer)["move"] for viewer in (seat, 1 - seat, None)
    ]
    assert moves == ["go", None, None]
    assert not disclosure.is_open(sitting.log)

    sitting.act(0, "resign")
    assert disclosure.event(sitting.log, rolled.seq + 1, None)["move"] == "go"
    assert disclosure.state(sitting.log, rolled, None)["view"]["die"] == rolled.state.die
    assert disclosure.is_open(sitting.log)


def test_an_offer_needs_every_other_seat():
    sitting = Sitting("race", {"players": 3})
    sitting.act(0, "offer_draw")
    offer = sitting.match.seq
    sitting.act(1, "accept", offer=offer)
    assert sitting.match.status == "playing"
    sitting.act(2, "accept", offer=offer)
    assert sitting.match.outcome.ranks == (1, 1, 1)


def test_of_three_a_bot_plays_on_for_whoever_resigns_and_they_rank_last():
    sitting = Sitting("race", {"players": 3}, clock={"days": 1})
    [leaver] = sitting.match.seats_to_move
    sitting.act(leaver, "resign")
    assert (sitting.match.awaited_bots, sitting.match.running) == ([leaver], [])
    with pytest.raises(Refusal, match="left"):
        sitting.move(leaver, "go")
    play_out(sitting, lambda seat: "go" if seat == leaver else "step")
    outcome = sitting.match.outcome
    assert outcome.scores[leaver] == max(outcome.scores)
    assert outcome.ranks[leaver] == 3


def test_the_last_seat_left_wins_and_the_first_to_leave_ranks_lowest():
    sitting = Sitting("race", {"players": 3})
    sitting.act(2, "resign")
    sitting.act(0, "resign")
    assert (sitting.match.outcome.winners, sitting.match.outcome.ranks) == ((1,), (2, 1, 3))


def test_a_team_loses_with_its_member():
    sitting = Sitting("relay")
    sitting.act(3, "resign")
    assert sitting.match.outcome.winners == (1, 2)


def test_resigning_alone_wins_nothing():
    sitting = Sitting("race", {"players": 1})
    sitting.act(0, "resign")
    assert sitting.match.outcome.winners == ()


def test_simultaneous_moves_are_never_stale_and_verdicts_come_in_order():
    sitting = Sitting("shout")
    seen = sitting.match.seq
    sitting.move(1, "first", seq=seen)
    sitting.move(0, "second", seq=seen)
    assert sitting.game.pending(sitting.match.state)[0].words == ("first",)
    sitting.move(REFEREE, "valid")
    assert sitting.match.state.scores == (0, 1)


def test_a_timer_runs_through_other_moves_stands_in_a_pause_and_restarts_when_it_changes():
    sitting = Sitting("shout")
    sitting.wait(6)
    sitting.move(0, "word")
    sitting.agree(0, "pause")
    sitting.wait(100)
    sitting.act(0, "resume")
    assert sitting.match.due == sitting.now + 4_000
    sitting.move(REFEREE, "valid")
    sitting.wait(9.9)
    assert not sitting.match.over
    sitting.wait(0.1)
    assert (sitting.match.event.actor, sitting.match.outcome.winners) == (REFEREE, (0,))
    assert verify(sitting.record()).seed
