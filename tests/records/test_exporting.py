"""What is exported imports again to the same thing."""

import io
import random
from dataclasses import replace

import chess.pgn
import pytest

import games
from records.formats import json_record
from records.formats.pgn import tags, writing
from records.formats.record import Record, Unwritable
from records.notes.note import TreeNote
from tests.support.files import CLOCK, HOSTILE, moves, played, read, shape
from tests.support.playing import Sitting


def record_of(sitting, **more):
    return Record.of(sitting.log, sitting.seed, ["north", "south"], **more)


@pytest.mark.parametrize("slug", games.slugs())
def test_a_json_record_comes_back_with_its_notes(slug):
    record = played(slug, 1)
    [again] = read(written := json_record.write(record))
    assert any(note.moves for note in again.notes)
    assert json_record.write(again) == written


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("slug", tags.scoresheets())
def test_pgn_comes_back_with_its_tree_clocks_and_result(slug, seed):
    options = {"position": 7} if slug == "chess960" else {"check": seed % 2 == 0} if "house" in slug else {}
    record = played(slug, seed, options)
    [again] = read(written := writing.write(record))
    assert shape(again) == shape(record)
    assert list(again.clocks.values()) == list(record.clocks.values()) != []
    assert (again.outcome.winners, again.players) == (record.outcome.winners, list(record.players))
    assert again.game.options.get("check") == record.game.options.get("check")
    assert writing.write(again) == written


@pytest.mark.parametrize("slug", tags.scoresheets())
def test_pgn_keeps_a_set_up(slug):
    sitting = Sitting(slug, {"position": 7} if slug == "chess960" else {})
    list(sitting.play_at_random(random.Random(1), 3))
    record = played(slug, 1, {"setup": (setup := sitting.game.write_position(sitting.match.state))})
    [again] = read(writing.write(record))
    assert (again.game.write_position(again.game.start()), shape(again)) == (setup, shape(record))


def test_a_drawn_back_row_is_written_as_a_fen():
    sitting = Sitting("chess960")
    fen = sitting.seen_by(0)["view"]["fen"]
    sitting.play("a2a3")
    [again] = read(writing.write(record_of(sitting)))
    assert (again.game.slug, again.game.options, moves(again)) == ("chess960", {"fen": fen}, "a2a3")


def test_what_was_taken_back_is_written_only_if_it_has_notes():
    sitting = Sitting("chess")
    sitting.play("f2f3")
    regretted = sitting.match.seq
    sitting.agree(0, "takeback")
    sitting.play("e2e4")
    assert writing.write(record_of(sitting)).endswith(b"\n1. e4 *\n\n")
    assert b"1. e4 ( 1. f3 { Oops } ) *" in writing.write(
        record_of(sitting, notes=[TreeNote(1, regretted, text="Oops")])
    )


def test_out_of_time_against_a_bare_king_is_exported_as_a_draw():
    sitting = Sitting("chess", {"fen": "7k/8/8/8/8/8/8/KR6 w - - 0 1"}, clock=CLOCK)
    sitting.play("Rc1 Kg8")
    sitting.wait(1000)
    written = writing.write(record_of(sitting)).decode()
    assert '[Result "1/2-1/2"]' in written
    assert written.split()[-1] == "1/2-1/2"
    assert not any(word in written.lower() for word in ("win", "won", "1-0", "0-1"))


def test_quotes_in_an_events_name_are_escaped_and_come_back():
    written = writing.write(record_of(Sitting("chess"), event='Club "A" Cup'))
    assert rb'[Event "Club \"A\" Cup"]' in written
    assert read(written)[0].event == 'Club "A" Cup'


def test_no_name_or_comment_can_add_a_tag_a_move_or_a_game():
    sitting = Sitting("chess")
    sitting.play("e2e4")
    record = record_of(sitting, notes=[TreeNote(1, sitting.match.seq, text=f"}} e5 2. Ke2 {{ {HOSTILE}")])
    name = '"]\n[Result "0-1"] } <b>\\'
    file = io.StringIO((written := writing.write(replace(record, players=[name, "south"]))).decode())
    game = chess.pgn.read_game(file)
    assert (len([*game.mainline()]), game.headers["Result"], game.end().arrows()) == (1, "*", [])
    assert chess.pgn.read_game(file) is None
    [again] = read(written)
    assert (again.players[0], again.notes[0].text) == (name.replace("\n", " "), record.notes[0].text)


def test_a_game_without_pgn_says_so():
    with pytest.raises(Unwritable, match="Tafl has no PGN"):
        writing.write(record_of(Sitting("tafl")))
