"""Long matches that are over open from a snapshot. The conformance tests hold one to a full replay."""

from random import Random
from types import SimpleNamespace

import pytest

from games import catalog
from records import packing, seating, snapshots
from records.log import Log
from records.match.commands import Command
from records.models import Snapshot
from records.packing import PackedLog
from records.table import PAGE
from tests.support.client import refusal
from tests.support.in_process import sweep
from tests.support.playing import Sitting
from yonder.live import matches, runtime
from yonder.web import sizes


def forget(match):
    store = runtime.current().store
    store.recent.pop(match, None)
    store.tables.pop(match, None)


def opened(match):
    """As by a process that has just started."""
    forget(match)
    return matches.stored(match).log


def shown(client, match):
    positions = [client.post(f"matches/{match}/position/", at=at).json() for at in (1, 64, 65, PAGE)]
    return client.get(f"matches/{match}/tree/").json(), client.state(match), client.events(match), positions


@pytest.fixture
def played(north, south):
    """It has more events than a page, and ends with a resignation that has a key."""
    match = north.create(south, game="chinese-checkers", options={"players": 2})
    table, rng = seating.read_table(match), Random(1)
    while table.log.seq < PAGE:
        game, state, [seat] = table.log.match.game, table.log.match.state, table.log.match.to_move
        move = rng.choice(game.legal_moves(state, seat))
        for step in seating.submit_now(match, Command("move", seat, move), table):
            table.log.adopt(step)
    assert north.act(match, "resign", key="last").status_code == 201
    return match


def test_a_long_match_shows_the_same_from_its_snapshot(played, north):
    north.note(played, seq=70, text="Here it turns.")
    before = shown(north, played)
    assert isinstance(opened(played), PackedLog)
    assert shown(north, played) == before
    assert north.act(played, "resign", key="last").status_code == 200
    assert refusal(north.act(played, "resign", key="again")) == (409, "not_in_play")


def test_a_late_move_does_not_unpack_the_whole_match_on_the_event_loop(played, north, monkeypatch):
    monkeypatch.setattr(sizes, "EVENTS_OF_A_SEAT", PAGE)
    unpacked, at = [], packing.PackedPart.at
    monkeypatch.setattr(packing.PackedPart, "at", lambda part, seq: unpacked.append(seq) or at(part, seq))
    log = opened(played)
    assert refusal(north.move(played, "a1-a2")) == (409, "not_in_play")
    assert matches.stored(played).log is log
    assert min(unpacked) > packing.PART


def test_a_snapshot_of_other_code_or_with_other_bytes_is_made_again(played, monkeypatch):
    for spoil in (
        lambda: monkeypatch.setattr(snapshots, "code_digest", lambda: "of another release"),
        lambda: Snapshot.objects.filter(match=played).update(content=b"no pickle"),
        snapshots.forget_all,
    ):
        spoil()
        assert not isinstance(opened(played), PackedLog)
        sweep()
        assert isinstance(opened(played), PackedLog)


@pytest.mark.parametrize(("moves", "count"), [(PAGE, 1), (PAGE // 2, 0)])
def test_only_a_long_import_has_one_and_it_goes_with_the_import(north, moves, count):
    sitting = Sitting("chinese-checkers", {"players": 2})
    list(sitting.play_at_random(Random(moves), moves))
    [match] = north.imported(sitting.export())["matches"]
    assert Snapshot.objects.filter(match=match).count() == count
    assert north.delete(f"matches/{match}/import/").status_code == 204
    assert not Snapshot.objects.filter(match=match).exists()


@pytest.mark.parametrize("reduced", [None, (object, ())], ids=["fails", "comes back as another"])
def test_a_game_whose_states_cannot_be_pickled_is_imported_without_one(north, monkeypatch, reduced):
    sitting = Sitting("chinese-checkers", {"players": 2})
    list(sitting.play_at_random(Random(4), PAGE))
    monkeypatch.setattr(type(sitting.match.state), "__reduce_ex__", lambda *_: reduced, raising=False)
    [match] = north.imported(sitting.export())["matches"]
    assert not Snapshot.objects.filter(match=match).exists()
    assert opened(match).match.state == sitting.match.state
    sweep()
    assert not Snapshot.objects.filter(match=match).exists()
    assert not snapshots.FOLLOWER.backlog().filter(match=match).exists()


def test_the_digest_covers_every_module_of_a_plug_in(tmp_path, monkeypatch):
    (tmp_path / "parts").mkdir()
    (tmp_path / ".#rules.py").symlink_to("nowhere")  # as an editor leaves it
    monkeypatch.setattr(catalog, "kits", lambda: {"noughts": SimpleNamespace(folder=tmp_path)})
    digests = set()
    for size in (3, 4):
        (tmp_path / "parts/board.py").write_text(f"SIZE = {size}")
        digests.add(snapshots.code_digest.__wrapped__())
    assert len(digests) == 2


def test_play_goes_on_from_a_snapshot_after_a_rewind():
    sitting = Sitting("chinese-checkers", {"players": 2}, grace=0)
    list(sitting.play_at_random(Random(2), 2 * packing.PART))
    sitting.act(0, "resign")
    sitting.log = PackedLog(packing.pack(sitting.log))
    sitting.act(None, "rewind", ruling={"to": packing.PART + 1, "reason": "A slip"})
    assert len(list(sitting.play_at_random(Random(3), 4))) == 4
    assert sitting.log.open_nodes() is None
    replayed = Log(sitting.events).match
    lines = ([one.state for one in match.position.backwards()] for match in (sitting.match, replayed))
    assert next(lines) == next(lines)
