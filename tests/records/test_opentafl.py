import json
from dataclasses import replace

import pytest

from games.tafl.rule_sets import BY_NAME
from records.formats import json_record
from records.formats.forms import forms
from records.formats.record import MOST_EVENTS
from records.notes.note import LONGEST_LINE, TreeNote
from tests.support.files import attempt, moves, pinned, played, read, shape
from tests.support.shared import sample

RULES = "[rules:dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]\n"
TWO_TURNS = RULES + "\n1. d2-e2 c4-c5\n[|]\n\n2. f4-f5 c5-a5\n[|]\n"
SETUP = "/7/1t5/7/3K3/7/5T1/2t4/ vikings"
write = forms()["otn"].write


def through_both(record):
    """As JSON, which is verified, and then as an OpenTafl record."""
    [again] = read(write(read(json_record.write(record))[0]))
    return again


def texts(record):
    return [note.text for note in record.notes if note.text]


@pytest.mark.parametrize(
    "name",
    [
        "ard-ri-puzzle",
        "brandub-annotated",
        "copenhagen-annotated",
        "custom-board-variations",
        "fetlar-puzzle-variations",
    ],
)
def test_a_real_record_is_read_and_written_back(name):
    [record] = read(sample(f"tafl/{name}.otg"))
    assert json.loads(sample("tafl/expected.json"))[f"{name}.otg"] == {
        "plies": len(moves(record).split()),
        "result": record.tags["result"],
        "has_variations": any(note.moves for note in record.notes),
    }
    again = through_both(record)
    assert record.game.options.keys() == {"otn"}
    assert replace(again, game=None) == replace(record, game=None)


def test_tags_give_the_players_the_day_and_the_result():
    head = "[date:2015.05.04][attackers:Åse]\n[defenders:Ulf] [result:-1]\n[event:Yule: round 2]\n"
    [record] = read(head + TWO_TURNS)
    assert (record.players, record.event, record.outcome.winners) == (["Åse", "Ulf"], "Yule: round 2", (1,))
    assert json.loads(json_record.write(record))["events"][0]["at"].startswith("2015-05-04")


def test_a_variation_replaces_a_main_move_and_follows_a_move_of_another_variation():
    text = TWO_TURNS + (
        "2a.1.1a. b4-b5 c5-c6\n[Instead|]\n"
        "2a.1.1a.1.1a. ..... c5-c7\n[After b4-b5]\n"
        "2a.1.1a.1.2a. b5-c5\n"
        "2b.1.1a. ..... c5-b5\n"
    )
    [record] = read(text)
    assert [(n.seq, n.parent, n.ply, n.moves or n.text) for n in record.notes] == [
        (4, None, None, ["b4-b5", "c5-c6"]),
        (4, 1, 1, "Instead"),
        (4, 1, 1, ["c5-c7", "b5-c5"]),
        (4, 3, 1, "After b4-b5"),
        (5, None, None, ["c5-b5"]),
    ]
    assert through_both(record).notes == record.notes


def test_clocks_and_their_overtime():
    turns = "1. d2-e2 c4-c5\n[595 30/3 2i Quick|0 30/2 2i ]\n2. f4-f5\n[12 men are left]"
    [record] = read(f"[time-control:600 30/3 2i]\n{RULES}{turns}")
    assert (record.clocks, texts(record)) == ({3: 595_000, 4: 0}, ["Quick", "12 men are left"])
    assert record.events[2].at - record.events[1].at == 5000
    assert b"[595 30/3 2i Quick|0 30/2 2i ]" in write(through_both(record))


@pytest.mark.parametrize(("start", "seat", "seq"), [("0a", 0, None), ("1a", 1, 3), ("1b", 0, 4)])
def test_a_puzzle_is_a_quiz_for_the_side_that_moves_at_its_start(start, seat, seq):
    [record] = read(f"[puzzle-mode:strict]\n[puzzle-start:{start}]\n{TWO_TURNS}")
    assert (record.chapter.is_quiz, record.chapter.seat) == (True, seat)
    assert [note.seq for note in record.notes if "quiz" in note.commands] == [seq] * bool(seq)
    again = through_both(record)
    assert (again.chapter, again.tags, again.notes) == (record.chapter, record.tags, record.notes)
    assert f"[puzzle-start:{start}]".encode() in write(replace(record, tags=None))


def test_a_resignation_gives_the_result():
    [record] = read(TWO_TURNS + "3. b4-b5 ---")
    assert record.outcome.winners == through_both(record).outcome.winners == (0,)


def test_the_first_version_had_its_rules_and_position_without_brackets():
    [record] = read(f"{RULES[7:-2]}\n{SETUP.split()[0]}\n\n1. b2-b3 Kd4-d5")
    assert record.game.options["setup"] == SETUP.replace("vikings", "attackers")


@pytest.mark.parametrize(
    "options",
    [
        *({"rules": name} for name in BY_NAME),
        *({"size": size} for size in (7, 9, 11)),
        {"rules": "brandubh", "setup": SETUP},
        {"size": 7, "setup": SETUP},
        {"otn": RULES[7:-2]},
        {"otn": "dim:7 ka:h cor:g7, cen:b1, cenh: cens:tTK sw:w swf:n" + RULES[17:-2], "setup": SETUP},
    ],
)
def test_a_match_keeps_its_rules_and_its_notes(options):
    record = played("tafl", 1, options)
    again = through_both(record)
    assert (again.game.options, shape(again)) == (record.game.options, shape(record))
    assert [left // 1000 for left in again.clocks.values()] == [ms // 1000 for ms in record.clocks.values()]
    assert (again.outcome.winners, again.players) == (record.outcome.winners, list(record.players))
    assert write(through_both(again)) == write(again)


def test_rules_that_equal_a_named_set_are_that_set_and_an_edited_string_counts():
    start = "start:/3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3/"
    assert read(f"[rules:dim:11 {start}]")[0].game.options == {"rules": "fetlar"}
    edited = read(f"[yonder-rules:copenhagen][rules:dim:11 ks:w {start}]")[0]
    assert edited.game.options.keys() == {"otn"}


@pytest.mark.parametrize("text", ["a ] | [b]", "60 30/3 left", "12", "date: soon", "&#93; {%next} {%a b}"])
def test_any_text_survives(text):
    [record] = read("[time-control:60]" + TWO_TURNS + "3. b4-b5")
    record.notes = [TreeNote(seq, seq, text=text) for seq in (2, 3, 7)]
    assert texts(through_both(record)) == [text] * 3


def test_brackets_inside_a_sentence_do_not_end_a_comment():
    assert texts(read(RULES + "1. d2-e2 c4-c5 [See [1] below|Fine] 2. f4-f5")[0]) == ["See [1] below", "Fine"]


def test_a_file_may_hold_several_games_and_a_bad_one_spoils_no_other():
    bare = "[date:2020.01.01]\n" + RULES + "1. d2-e2\n\n"
    found = attempt(
        bare + TWO_TURNS.replace("c4-c5", "c4-d5") + bare + write(read(pinned("tafl"))[0]).decode()
    )
    assert [type(one).__name__ for one in found] == ["Record", "Fault", "Record", "Record"]


@pytest.mark.parametrize(
    ("old", "new", "line", "named"),
    [
        ("ks:w", "ber:c", 1, "berserk"),
        ("ks:w", "spd:2", 1, "speed limits"),
        ("ttTKTtt", "ctTKTtt", 1, "commanders"),
        ("d2-e2", "d2^e2", 3, "berserk"),
        ("f4-f5", "f4-f5xe5", 6, "Move 2. f4-f5xe5: By these rules it does not capture e5"),
        ("2. f4", "3. f4", 6, "does not follow"),
        ("2. f4-f5", "7a.1.1a. f4-f5", 6, "not there"),
        ("c4-c5\n[|]", "c4-c5\n[Open", 4, "not closed"),
        ("c5-a5\n[|]", "c5-a5\n[Open", 7, "never closed"),
        ("2. f4-f5", "f4-f5", 6, "not a tag"),
        ("[rules", "[result:1-0][rules", 1, "must be 1"),
        ("[rules", "[event", 1, "no [rules"),
    ],
)
def test_a_fault_names_its_cause_and_its_line(old, new, line, named):
    [fault] = attempt(TWO_TURNS.replace(old, new))
    assert (named in fault.detail, fault.line) == (True, line), fault.detail


def test_what_is_too_long_is_refused_before_a_move_is_played():
    main = "".join(f"{turn}. a1-a1 a1-a1\n" for turn in range(1, MOST_EVENTS // 2 + 1))
    side = "".join(f"1a.1.{turn}a. a1-a1 a1-a1\n" for turn in range(1, LONGEST_LINE // 2 + 2))
    assert ["at most" in attempt(RULES + turns)[0].detail for turns in (main, side)] == [True, True]
