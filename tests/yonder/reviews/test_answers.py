"""Which mistakes make fair exercises."""

from random import Random

import games
from games import lines
from records.exercises.mistakes import exercise_on
from tests.support.mistakes import engine  # noqa: F401
from yonder.exercises.diagrams import diagram
from yonder.reviews.engine import answers
from yonder.study.queries.solving import shown_exercise


def examined(slug, moves, mistake, **options):
    game = games.load(slug, options)
    state = game.start()
    for move in moves.split():
        _, state = lines.take(game, state, move)
    return answers.examine(game, state, game.to_move(state)[0], mistake)


def test_moves_that_are_as_good_are_accepted(engine):  # noqa: F811
    found = examined("drop-four", "b g c g d g", "f")
    assert found["answers"][0] in "ae"
    assert (set(found["answers"]), found["reply"]) == ({"a", "e", "g"}, "g")


def test_a_move_that_the_deeper_search_finds_sound_makes_no_exercise(engine):  # noqa: F811
    assert examined("drop-four", "b g c g d g", "g")["answers"] == []


def test_a_position_with_many_good_moves_makes_no_exercise(engine):  # noqa: F811
    found = examined("chess", "", "g5g6", setup="7k/8/8/6Q1/8/8/8/KR6 w - - 0 1")  # stalemate
    assert found["chances"] - found["left"] > 0.3
    assert found["answers"] == []


def test_with_secrets_the_answers_and_all_that_is_shown_follow_from_the_seats_own_view(engine):  # noqa: F811
    game, line = games.load("rummy"), []
    state = game.start()
    while not isinstance(seat := game.to_move(state)[0], int):
        line.append(lines.Step(seat, game.roll(state, Random(1))))
        state = game.play(state, *line[-1])
    line.append(lines.Step(seat, game.legal_moves(state, seat)[0]))
    state = game.play(state, *line[-1])
    twin = game.redraw(state, seat, Random(2))
    assert game.open_view(twin, seat) != game.open_view(state, seat)
    best, *_, worst = game.legal_moves(state, seat)
    for move in game.legal_moves(state, seat):
        assert answers.examine(game, state, seat, move) == answers.examine(game, twin, seat, move)

    found = {"answers": [best], "chances": 0.6, "left": 0.4, "reply": None}
    exercise, other = (exercise_on(game, line, seat, worst, found) for _ in range(2))
    vars(other)["start"] = twin
    assert (shown_exercise(exercise), diagram(exercise)) == (shown_exercise(other), diagram(other))
