import pytest

import games
from games import CHANCE
from tests.support.shared import vectors


@pytest.mark.parametrize("slug", games.slugs())
def test_agrees_with_the_vectors(slug):
    for vector in vectors(slug):
        game = games.load(slug, vector["options"])
        state = game.start()
        for move, count in zip(vector["moves"], vector["legal_counts"], strict=True):
            [actor] = game.to_move(state)
            assert (actor == CHANCE) == (count is None)
            if count is not None:
                assert len(moves := game.legal_moves(state, actor)) == count
                assert move in moves
            state = game.play(state, actor, move)
        outcome = game.outcome(state)
        # OpenSpiel calls a game that reaches its turn limit a draw, where our rules rank the seats.
        if not (outcome and outcome.reason.startswith("nearest after") and vector["winners"] == []):
            assert (outcome and list(outcome.winners)) == vector["winners"]
        if "scores" in vector:
            assert list(outcome.scores) == vector["scores"]
