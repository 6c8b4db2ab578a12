"""What must hold of every game's rules, records, scenes and bots."""

import json
import pickle
import random
from itertools import islice
from xml.etree import ElementTree

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
from games import IllegalMove, bots, catalog, editing, pictures, rulebook
from games.core.kit import listings_of
from games.core.setups import SETUP
from games.words.vocabulary import vocabulary
from records import disclosure, log_nodes, packing
from records.log import Log
from records.verify import verify
from yonder.conformance import pin
from yonder.conformance.playing import random_line, routes
from yonder.conformance.sitting import Sitting

Options = dict[str, object]


def test_random_play(slug: str, options: Options) -> None:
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


def test_replay_equals_the_live_state(slug: str, options: Options) -> None:
    rng, sitting = random.Random(slug), Sitting(slug, options, clock={"initial": 900, "increment": 2})
    for seat in sitting.play_at_random(rng, longest=120):
        if rng.random() < 0.1 and "offer_takeback" in sitting.seen_by(seat)["actions"]:
            sitting.agree(seat, "takeback")
    live, replayed = sitting.match, Log(sitting.events).match
    assert replayed.state == live.state
    assert replayed._replace(terms=live.terms, position=live.position, before=live.before) == live
    assert verify(sitting.record()).log.match.state == live.state


def _shown(log: Log, seq: int) -> list[object]:
    match, position = log.at(seq), log.at(seq).position
    fields = match._asdict() | {"terms": None, "position": None, "before": match.before and match.before.seq}
    line = [(one.state, one.remaining, one.rolls, one.move) for one in islice(position.backwards(), 8)]
    viewers = (None, match.seq % match.game.seats)
    seen = [(disclosure.state(log, match, one), disclosure.event(log, seq, one)) for one in viewers]
    return [fields, line, orjson.dumps(seen)]


def test_a_snapshot_equals_a_full_replay(slug: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(packing, "PART", 5)  # so that takebacks cross from one part to another
    rng, sitting = random.Random(slug), Sitting(slug, clock={"initial": 900, "increment": 2})
    for seat in sitting.play_at_random(rng, longest=30):
        if rng.random() < 0.2 and "offer_takeback" in sitting.seen_by(seat)["actions"]:
            sitting.agree(seat, "takeback")
    while not sitting.match.over:
        sitting.act(min(sitting.match.active), "resign")
    replayed, packed = Log(sitting.events), packing.PackedLog(packing.pack(sitting.log))
    assert packed.seq == replayed.seq
    for seq in rng.sample(range(1, replayed.seq + 1), replayed.seq):
        assert _shown(packed, seq) == _shown(replayed, seq)
    assert packed.open_nodes() == log_nodes.drawn(replayed, seat=0)


def test_the_scene_spells_every_legal_move_with_targets_that_exist(slug: str, options: Options) -> None:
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


@given(text=st.text(max_size=8) | st.text("abcdehkv0123456789-/@:QKNP²", max_size=9), ply=st.integers(0, 3))
def test_any_text_is_a_legal_move_or_refused_with_a_reason(slug: str, text: str, ply: int) -> None:
    game = games.load(slug)
    *_, (state, actor, _) = random_line(game, random.Random(1), longest=ply + 1)
    try:
        after = game.play(state, actor, text)
    except IllegalMove as error:
        assert str(error).endswith(".")  # noqa: PT017
    else:
        if isinstance(actor, int) and not game.pending(after):
            assert game.spell(state, actor, text) in game.legal_moves(state, actor)


def test_the_pinned_record_of_each_version_still_verifies(slug: str) -> None:
    for version in range(1, catalog.kit(slug).rules.rules_version + 1):
        log, seed = verify(json.loads(pin.path_of(slug, version).read_bytes()))
        game = log.match.game
        assert (game.slug, game.rules_version, log.match.status, bool(seed)) == (
            slug,
            version,
            "finished",
            True,
        )


def test_positions_with_one_key_have_the_same_moves(slug: str, options: Options) -> None:
    game, rng, seen = games.load(slug, options), random.Random(slug), dict[str, object]()
    for longest in 20, 6, 6, 6:
        for state, _, _ in random_line(game, rng, longest):
            assert game.write_position(state).isprintable()
            moves = game.to_move(state), [sorted(game.legal_moves(state, seat)) for seat in range(game.seats)]
            assert seen.setdefault(games.key_of(game, state), moves) == moves


def test_a_written_position_plays_on_as_a_set_up(slug: str, options: Options) -> None:
    game, rng = games.load(slug, options), random.Random(slug)
    assert (game.notation is None) == (SETUP not in game.declared_options)
    if game.notation is None:
        return
    for state, actor, move in random_line(game, rng, longest=60):
        text = game.write_position(state)
        draft = editing.from_text(game, text)
        if game.notation.read(text).rolled:
            with pytest.raises(ValueError, match="before the dice"):
                games.load(slug, {**options, "setup": text})
            continue
        assert (draft.setup, draft.problem) == (text, None)
        twin = games.load(slug, {**options, "setup": text})
        start, seats = twin.start(), range(game.seats)
        assert (twin.write_position(start), twin.to_move(start)) == (text, game.to_move(state))
        assert all(set(twin.legal_moves(start, n)) == set(game.legal_moves(state, n)) for n in seats)
        assert games.key_of(twin, twin.play(start, actor, move)) == games.key_of(
            game, game.play(state, actor, move)
        )
    assert editing.from_pieces(game, draft.arrangement.pieces, draft.arrangement.details).setup == draft.setup
    art, tools = editing.palette(game)
    assert {sprite for tool in tools for sprite in (tool.sprite, *tool.looks.values())} <= art.sprites.keys()


def test_the_rules_page_has_diagrams(slug: str) -> None:
    for listing in listings_of(catalog.kit(slug)):
        assert games.load(slug, listing.options).listed_as == listing.slug
        assert (diagrams := rulebook.diagrams(listing.slug))
        assert all(diagram.caption and "<use" in diagram.picture for diagram in diagrams)


@pytest.mark.parametrize("level", [1, 5])
def test_bots_make_legal_moves(slug: str, options: Options, level: int) -> None:
    game, rng = games.load(slug, options), random.Random(level)
    for state, actor, _ in list(random_line(game, rng, longest=60))[::15]:
        if not isinstance(actor, int):
            continue
        move = bots.choose(game, state, actor, level, 0.02, rng)
        if move is None:
            assert game.is_race
        elif move not in game.legal_moves(state, actor):
            assert set(game.pending(game.play(state, actor, move))[-1].words) <= set(vocabulary(level))
