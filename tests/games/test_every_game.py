"""What must hold for every registered game. A new folder is covered as soon as it exists."""

import json
import pickle
import random
from xml.etree import ElementTree

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
from games import CHANCE, IllegalMove, bots, catalog, pictures, rulebook
from games.core.options import Number, Switch
from games.words.vocabulary import vocabulary
from records.log import Log
from records.verify import verify
from tests.support.playing import Sitting, random_line, routes
from tests.support.shared import vectors


def variants(slug):
    """The defaults, and each option at its extremes."""
    yield {}
    for option in catalog.kit(slug).rules.declared_options:
        if isinstance(option, Switch):
            yield {option.name: not option.default}
        elif isinstance(option, Number):
            values = option.values if len(option.values) <= 4 else (option.values[0], option.values[-1])
            yield from ({option.name: value} for value in values if value != option.default)


every_game = pytest.mark.parametrize("slug", games.slugs())
every_variant = pytest.mark.parametrize(
    ("slug", "options"), [(slug, options) for slug in games.slugs() for options in variants(slug)], ids=str
)


@every_variant
def test_random_play(slug, options):
    game, rng = games.load(slug, options), random.Random(slug)
    for ply, (state, actor, move) in enumerate(random_line(game, rng, longest=150)):
        before = pickle.dumps(state)
        hash(state)  # nothing in it is mutable
        assert game.outcome(state) is None
        assert game.spell(state, actor, move) == move
        assert game.describe(state, actor, move)
        for seat in range(game.seats):
            moves = game.legal_moves(state, seat)
            assert len(set(moves)) == len(moves)
            orjson.dumps([game.view(state, seat), game.open_view(state, seat)])
            if seat not in game.to_move(state):
                assert not moves
                with pytest.raises(IllegalMove):
                    game.play(state, seat, move)
            for listed in moves if ply % 10 == 0 else moves[:1]:
                game.play(state, seat, listed)
        after = game.play(state, actor, move)
        assert pickle.loads(before) == state
        assert after == game.play(state, actor, move)
        if outcome := game.outcome(after):
            assert not game.to_move(after)
            assert len(outcome.ranks) == game.seats
            assert all(outcome.ranks[seat] == 1 for seat in outcome.winners)
        else:
            assert game.to_move(after)


@every_variant
def test_replay_equals_the_live_state(slug, options):
    rng, sitting = random.Random(slug), Sitting(slug, options, clock={"initial": 900, "increment": 2})
    for seat in sitting.play_at_random(rng, longest=120):
        if rng.random() < 0.1 and "offer_takeback" in sitting.seen_by(seat)["actions"]:
            sitting.agree(seat, "takeback")
    live, replayed = sitting.match, Log(sitting.events).match
    assert replayed.state == live.state
    assert replayed._replace(terms=None, position=None) == live._replace(terms=None, position=None)
    assert verify(sitting.record()).log.match.state == live.state


@every_variant
def test_the_scene_spells_every_legal_move_with_targets_that_exist(slug, options):
    game = games.load(slug, options)
    art = pictures.art(game)
    assert len(art.emblems) == game.seats
    for ply, (state, actor, _) in enumerate(random_line(game, random.Random(slug), longest=80)):
        seat = actor if isinstance(actor, int) else None
        moves = [] if seat is None else game.legal_moves(state, seat)
        scene = pictures.scene(game, game.view(state, seat), moves)
        spots = [*scene.spots, *(spot for board in art.boards for spot in board.spots)]
        ids, targets = {spot.id for spot in spots}, {s.target or s.id for s in spots if s.target != ""}
        assert len(ids) == len(spots)
        assert all(0 < s.x < art.boards[0].width and 0 < s.y < art.boards[0].height for s in scene.spots)
        items = [item for tray in scene.trays for item in tray.items]
        ways = list(routes(scene.steps))
        assert {move for _, move in ways} == set(moves)
        assert {tap for taps, _ in ways for tap in taps} <= {
            *targets,
            *scene.buttons,
            *(i.target for i in items),
        }
        assert {*scene.pieces, *scene.last} <= ids
        assert {
            *scene.pieces.values(),
            *art.emblems,
            *(i.sprite for i in items if i.sprite),
        } <= art.sprites.keys()
        for taps, _ in ways:
            assert [tap for tap in taps if tap in scene.loose] == [t for t in scene.loose if t in taps]
        if ply % 20 == 0:
            picture = pictures.picture(game, game.view(state, None))
            assert ElementTree.fromstring(picture).tag.endswith("svg")
            assert "style=" not in picture


@every_game
@given(text=st.text(max_size=8) | st.text("abcdehkv0123456789-/@:QKNP²", max_size=9), ply=st.integers(0, 3))
def test_any_text_is_a_legal_move_or_refused_with_a_reason(slug, text, ply):
    game = games.load(slug)
    *_, (state, actor, _) = random_line(game, random.Random(1), longest=ply + 1)
    try:
        after = game.play(state, actor, text)
    except IllegalMove as error:
        assert str(error).endswith(".")  # noqa: PT017
    else:
        is_unlisted = not isinstance(actor, int) or game.pending(after)
        assert is_unlisted or game.spell(state, actor, text) in game.legal_moves(state, actor)


@every_game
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


@every_game
def test_the_pinned_record_still_verifies(slug):
    record = json.loads((catalog.kit(slug).folder / "pinned.json").read_text())
    log, seed = verify(record)
    assert (record["game"], log.match.status, bool(seed)) == (slug, "finished", True)


@every_game
def test_the_rules_page_has_diagrams(slug):
    assert all(diagram.caption and "<use" in diagram.picture for diagram in rulebook.diagrams(slug))
    assert rulebook.diagrams(slug)


@every_variant
@pytest.mark.parametrize("level", [1, 5])
def test_bots_make_legal_moves(slug, options, level):
    game, rng = games.load(slug, options), random.Random(level)
    for state, actor, _ in list(random_line(game, rng, longest=60))[::15]:
        if not isinstance(actor, int):
            continue
        move = bots.choose(game, state, actor, level, 0.02, rng)
        if move not in game.legal_moves(state, actor) and not (move is None and game.is_race):
            assert set(game.pending(game.play(state, actor, move))[-1].words) <= set(vocabulary(level))
