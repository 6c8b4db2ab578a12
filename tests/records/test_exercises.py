"""Exercises, from a tree of notes to a judgement."""

import pytest

import games
from games.lines import Step
from records.blank import blank_table
from records.exercises.authoring import exercise_of
from records.exercises.exercise import Exercise, Goal
from records.exercises.judging import judge, opening, solution
from records.match.refusal import Refusal
from records.notes.checking import Checker
from records.notes.note import TreeNote
from records.notes.tree import Tree


def exercise(*notes, slug="chess", seat=None):
    """Each note is the moves that lead to it from the start, and its fields. It goes through JSON."""
    log = blank_table(games.load(slug)).log
    checker = Checker(log, Tree([step.event for step in log.history], joins_twins=True))
    for number, (moves, fields) in enumerate(notes, start=1):
        checker.hang(TreeNote(number, 1, moves=moves.split(), **fields))
    found = exercise_of(log.match.game, (), checker.tree, seat)
    return found and Exercise.from_json(found.as_json())


def quiz(mark, text=""):
    return {"commands": {"quiz": mark}, "text": text}


def status(given, moves):
    return judge(given, moves.split()).status


def test_a_try_is_the_whole_line_or_the_solvers_moves_alone():
    given = exercise(("e4 e5 Nf3 Nc6 Bb5", {}))
    assert [status(given, moves) for moves in ("e4", "e4 Nf3", "e2e4 e7e5 Nf3")] == ["continue"] * 3
    assert [status(given, moves) for moves in ("e4 Nf3 Bb5", "e4 e5 Nf3 Nc6 Bb5")] == ["solved"] * 2
    assert [status(given, moves) for moves in ("d4", "e4 e5 Nc3", "d4 Nf3 Bb5")] == ["wrong"] * 3
    assert [step.actor for step in judge(given, ["e4"]).replies] == [1]
    with pytest.raises(Refusal):
        judge(given, ["e5"])


def test_it_can_start_anywhere_ask_for_the_second_side_and_stop_early():
    given = exercise(
        ("a b c d e f g", {}),
        ("a b", quiz("start", "Find it.")),
        ("a b c d", quiz("end")),
        slug="drop-four",
        seat=1,
    )
    assert (given.task, opening(given).steps) == ("Find it.", [Step(0, "c")])
    assert [status(given, moves) for moves in ("d", "c d", "e")] == ["solved", "solved", "wrong"]


def test_a_better_move_takes_the_place_of_the_one_played_and_others_can_be_right_too():
    notes = ("a b", {}), ("a", {"text": "Too slow."}), ("d", quiz("answer")), ("c", quiz("also")), ("g", {})
    given = exercise(*notes, ("", quiz("hint", "The middle.")), slug="drop-four")
    assert [status(given, move) for move in "dcag"] == ["solved", "solved", "wrong", "wrong"]
    assert (judge(given, ["a"]).comment, opening(given).hint, given.task) == ("Too slow.", "The middle.", "")
    assert solution(given).steps == [Step(0, "d")]


def test_any_move_that_wins_at_once_is_right():
    given = exercise(("b b c c d d a", {}), ("b b c c d d", quiz("start")), slug="drop-four")
    assert [status(given, move) for move in "aef"] == ["solved", "solved", "wrong"]


def test_a_goal_needs_no_moves_and_a_bare_position_is_no_exercise():
    assert exercise() is None
    given = exercise(("e4", {"commands": {"quiz": "start", "goal": "hold 2 15"}}))
    assert (given.seat, given.goal) == (1, Goal("hold", 2, 15))
