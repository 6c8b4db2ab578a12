import chess.variant
import pytest

import games
from games import IllegalMove
from records import disclosure
from tests.support.playing import Sitting

GAME = games.load("bughouse")
WITH_CHECK = games.load("bughouse", {"check": True})
FOOLS_MATE = "0:f3 1:e5 0:g4 1:Qh4"


def play(game, moves, state=None):
    state = state or game.start()
    for seat, move in (entry.split(":") for entry in moves.split()):
        state = game.play(state, int(seat), move)
    return state


def drops(state, seat):
    return {move[0] for move in GAME.legal_moves(state, seat) if "@" in move}


def test_two_seats_are_to_move_and_the_boards_do_not_wait():
    assert GAME.to_move(GAME.start()) == (0, 2)
    assert GAME.to_move(play(GAME, "2:e4 3:e5 2:d4")) == (0, 3)
    with pytest.raises(IllegalMove, match="not your turn"):
        play(GAME, "0:e4 3:e5")


def test_a_capture_goes_to_the_partner():
    state = play(GAME, "0:Nf3 1:e5 0:Nxe5 1:Nc6 0:a3 1:Nxe5")
    assert (drops(state, 0), drops(state, 2)) == (set(), {"N"})
    state = play(GAME, "2:N@d4 0:h3", state)
    assert (drops(state, 1), drops(state, 3)) == (set(), {"P"})


def test_the_first_king_captured_ends_both_boards():
    state = play(GAME, "2:e4 3:f6 2:Qh5 3:a6 2:Qxe8")
    assert (GAME.to_move(state), GAME.outcome(state).winners, GAME.outcome(state).ranks) == (
        (),
        (1, 2),
        (3, 1, 1, 3),
    )


@pytest.mark.parametrize(("check", "shown"), [(False, "Qh4"), (True, "Qh4+")])
def test_the_fools_mate_shows_no_mate_and_play_goes_on(check, shown):
    sitting = Sitting("bughouse", {"check": check})
    sitting.play("f3 e5 g4 Qh4")
    assert disclosure.event(sitting.log, sitting.match.seq, None)["text"] == shown
    assert sitting.match.status == "playing"


def test_a_seat_with_no_move_waits_for_a_piece():
    state = play(WITH_CHECK, FOOLS_MATE)
    assert (WITH_CHECK.to_move(state), WITH_CHECK.legal_moves(state, 0)) == ((0, 2), [])
    state = play(WITH_CHECK, "2:e4 3:Nf6 2:a3 3:Nxe4", state)
    assert sorted(WITH_CHECK.legal_moves(state, 0)) == ["P@f2", "P@g3"]


def test_a_check_that_no_drop_can_block_is_mate():
    state = play(WITH_CHECK, "0:e4 1:e5 0:Bc4 1:Nc6 0:Qh5 1:Nf6")
    assert WITH_CHECK.describe(state, 0, "h5f7") == "Qxf7#"
    assert WITH_CHECK.outcome(play(WITH_CHECK, "0:Qxf7", state)).winners == (0, 3)


@pytest.mark.parametrize(
    ("other", "mated"),
    [("7k/p7/8/8/8/8/8/K7[]", True), ("7k/q~7/8/8/8/8/8/1K6[p]", True), ("7k/p7/8/8/8/8/8/K7[n]", False)],
    ids=["a pawn", "a promoted pawn", "a knight in hand"],
)
def test_on_the_back_rank_it_is_mate_if_only_pawns_can_come(other, mated):
    boards = [
        chess.variant.CrazyhouseBoard(fen)
        for fen in ("R6k/6pp/8/8/8/8/8/K7[] b - - 0 1", f"{other} w - - 0 1")
    ]
    assert bool(WITH_CHECK.outcome(WITH_CHECK.set_up(*boards))) is mated


def test_repetition_draws_nothing():
    state = play(GAME, "0:Nf3 1:Nf6 0:Ng1 1:Ng8 " * 6)
    assert (GAME.outcome(state), GAME.may_claim(state, 0)) == (None, False)


def test_the_clocks_of_both_boards_add_up_alike_after_a_seat_was_away():
    sitting = Sitting("bughouse", clock={"initial": 60, "increment": 0})
    for seconds, seat, move in (1, 0, "e4"), (2, 2, "d4"), (9, 3, "d5"), (9, 1, "e5"):
        sitting.wait(seconds)
        sitting.move(seat, move, seq=1)
    for viewer in 0, 1, 2, 3, None:
        clocks = sitting.seen_by(viewer)["clocks"]
        assert (clocks["remaining"], clocks["running"]) == ((59_000, 40_000, 48_000, 51_000), [0, 2])


def test_the_first_flag_ends_the_match():
    sitting = Sitting("bughouse", clock={"initial": 60, "increment": 0})
    sitting.wait(1)
    for seat, move in (0, "e4"), (2, "e4"), (3, "e5"):
        sitting.move(seat, move)
    sitting.wait(1)
    sitting.move(1, "e5")
    sitting.move(0, "d4")
    sitting.wait(90)
    assert (sitting.match.outcome.winners, sitting.match.retired) == ((0, 3), (2,))
