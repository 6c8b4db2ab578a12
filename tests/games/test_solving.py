"""The searches that claim to be exact, against a minimax that tries everything."""

import random
from itertools import combinations

import pytest

import games
from games import bots
from games.black_path.matching import can_pair_off
from games.dots_and_boxes.rules import State as Dots
from tests.games.test_bots import wins_at_once


def minimax(game, key):
    """A function from a state to the first seat's score with best play."""
    known = {}

    def score(state):
        if outcome := game.outcome(state):
            return float(0 in outcome.winners) if outcome.winners else 0.5
        if key(state) not in known:
            scores = [
                score(game.play(state, state.turn, move)) for move in game.legal_moves(state, state.turn)
            ]
            known[key(state)] = min(scores) if state.turn else max(scores)
        return known[key(state)]

    return score


def check(game, score, states):
    rng, scores = random.Random(1), set()
    for state in states:
        move = bots.choose(game, state, state.turn, 5, 60 if score(state) != state.turn else 0, rng)
        assert score(game.play(state, state.turn, move)) == score(state)
        scores.add(score(state))
    assert scores >= {0, 1}


def test_every_won_position_of_chomp_is_won():
    game, states = games.load("chomp"), {}
    score = minimax(game, lambda state: states.setdefault(state[:2], state))
    assert score(game.start()) == 1
    assert len({lengths for lengths, _ in states}) == 791
    check(game, score, states.values())


@pytest.mark.parametrize(("rows", "cols"), [(4, 4), (3, 5)])
def test_won_positions_of_black_path_are_won(rows, cols):
    game, states = games.load("black-path", {"rows": rows, "cols": cols}), {}
    score = minimax(game, lambda state: states.setdefault(state.cells, state))
    score(game.start())
    check(game, score, random.Random(1).sample(list(states.values()), 400))


def pairs_off(graph, left):
    return not left or any(pairs_off(graph, left - {min(left), n}) for n in graph[min(left)] if n in left)


def test_pairing_off_agrees_with_trying_every_way():
    rng, answers = random.Random(1), set()
    for _ in range(300):
        edges = {edge for edge in combinations(range(12), 2) if rng.random() < 0.25}
        graph = {node: [sum(edge) - node for edge in edges if node in edge] for node in range(12)}
        answers.add(answer := pairs_off(graph, set(graph)))
        assert can_pair_off(graph) == answer
    assert answers == {True, False}


def test_endings_of_dots_and_boxes_are_played_perfectly():
    game, rng, states = games.load("dots-and-boxes", {"rows": 3, "cols": 3}), random.Random(1), []
    for _ in range(8):
        state = game.start()
        for drawn in range(1, 19):
            # Only players who give nothing away leave long chains.
            afters = [game.play(state, state.turn, move) for move in game.legal_moves(state, state.turn)]
            safe = [
                a for a in afters if all((a.drawn & box).bit_count() < 3 for box in game.paper.boxes.values())
            ]
            state = rng.choice(safe or afters)
            states += [state] * (drawn >= 15)
    check(game, minimax(game, lambda state: (state.drawn, state.turn, *game.scores(state))), states)


def test_a_strong_bot_declines_the_last_two_boxes_of_a_chain():
    game = games.load("dots-and-boxes", {"rows": 2, "cols": 4})
    drawn = [line for line in game.paper.lines if line[1] == line[4]] + ["a1-a2", "b1-b2", "c1-c2"]
    state = Dots("01......", sum(game.paper.lines[line] for line in drawn))
    assert bots.analyse(game, state, 0, 60) == ("e1-e2", 1, True)


def test_endings_of_drop_four_are_played_perfectly():
    game, rng, states = games.load("drop-four"), random.Random(1), []
    while len(states) < 15:
        state = game.start()
        while afters := [
            after
            for move in game.legal_moves(state, state.turn)
            if (after := game.play(state, state.turn, move)).cells.count(".") > 6 and not after.line
        ]:
            state = rng.choice(afters)
            if state.cells.count(".") == 10 and not wins_at_once(game, state, state.turn):
                states.append(state)
    check(game, minimax(game, lambda state: state.cells), states)
