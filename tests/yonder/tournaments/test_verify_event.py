"""`yonder verify`, on a file that is pinned so that later releases go on reading it."""

import json
import os
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.support.commands import refused, succeeds
from tests.support.event_files import fault, report
from tests.support.shared import ROOT
from yonder.cli import main

PINNED = Path(__file__).with_name("club-night.event.json")
GONE = object()


def changed(path, value):
    file = json.loads(PINNED.read_text())
    holder = reduce(getitem, path[:-1], file)
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return file


def fields_of(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, one in inner:
        yield (*path, key), one
        yield from fields_of(one, (*path, key))


def test_it_needs_no_database_and_no_data_folder(tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "YONDER_DATA": str(tmp_path / "data")}
    command = [sys.executable, "-m", "yonder", "verify", PINNED]
    ran = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, check=False)
    assert succeeds(ran) in (ROOT / "docs/event-file.md").read_text()
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def run(tmp_path, capsys):
    def verify(content):
        (file := tmp_path / "event.json").write_bytes(content)
        return subprocess.CompletedProcess("", main(["verify", str(file)]), *capsys.readouterr())

    return verify


def test_it_reads_the_file_as_an_editor_saves_it(run):
    fields = json.loads(PINNED.read_text(), parse_float=lambda n: int(n[:-2]) if n[-2:] == ".0" else float(n))
    text = json.dumps(fields, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert "Club night: ok." in succeeds(run(text.encode("utf-16")))


def test_a_file_that_is_cut_short_or_newer_is_refused(run):
    assert "is not JSON" in refused(run(PINNED.read_bytes()[:-200]))
    assert "format must be" in refused(run(PINNED.read_bytes().replace(b"event/1", b"event/2")))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("records", 0, "events", -1, "move"), "c", "(B – C): record qw9t9wd2vy53: event 11: its hash"),
        (("records", 0, "outcome", "winners"), [1], "its outcome differs from the replay"),
        (("records", 0, "players"), ["C", "B"], 'but the pairing seats ["B","C"]'),
        (("records", 0), GONE, "Round 1, board 1 (B – C): record qw9t9wd2vy53 is missing"),
        (("pairings", 0, "games"), [], "Record qw9t9wd2vy53 belongs to no pairing"),
        (("pairings", 0, "entries"), [3, 2], "Round 1, board 1 (C – B): record qw9t9wd2vy53 has the players"),
        (("pairings", 0, "result", "winners"), [3], "result.winners is [3] in the file, but [2]"),
        (("pairings", 1, "entries"), [2], "B is paired twice"),
        (("decisions", 1, "ranks"), [1, 2], "Round 2, board 1 (A – B): result.winners is [] in the file"),
        (("decisions", 0, "ranks"), [2, 1], "Decision 1 has been changed"),
        (("decisions", 0), GONE, "has been added, removed or moved"),
        (("entries", 0, "rating"), 2800, "The entry of A has been changed"),
        (("settings", "points", "win"), 3, "result.points is"),
        (("settings", "game"), "chess", "is not of the game"),
        (("settings", "game"), "go", "'go', is not installed"),
        (("settings", "legs"), 10**9, "settings.legs must be a whole number from 1 to 30"),
        (("standings", 0, "points"), 2, "The standings, A: points is 2 in the file, but 1.5"),
        (("standings", 1, "rank"), 2, "The standings, B: rank is 2 in the file, but 1"),
        (("standings", 2, "tiebreaks", "wins"), 1, "C: tiebreaks.wins is 1 in the file, but 0"),
        (("standings", 0), GONE, "Row 1 of the standings is B's, but the results put A there"),
    ],
)
def test_a_change_is_named(path, value, words):
    assert words in fault(changed(path, value))


def test_no_field_outside_the_records_can_be_changed_or_damaged_unnoticed():
    whole = json.loads(PINNED.read_text())
    assert ": ok." in report(whole)
    for path, was in fields_of(whole | {"records": []}):
        if all(key == 0 for key in path[1:2] if isinstance(key, int)):  # the first row of each list
            for value in (one for one in (GONE, None, "x", 7, [[]]) if one != was):
                assert fault(changed(path, value)), path
