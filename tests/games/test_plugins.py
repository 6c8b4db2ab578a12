"""Each test runs a process of its own, as a process looks for plug-ins only once."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

import games
from games import catalog
from games.bots.kernels import cache
from records.log import Log
from tests.support import plugins
from tests.support.club import YONDER
from tests.support.files import attempt
from tests.support.playing import Sitting

REPORT = """
import json, games
print(json.dumps([games.slugs(), games.catalog.broken_plugins(), games.load("chess").name]))
"""
SCORESHEET = """
from games.core.scoresheet import Scoresheet

class Sheet(Scoresheet):
    variants = ({!r},)
    recognises = classmethod(lambda cls, tags: "WhiteA" in tags)

KIT = Kit(Noughts, NoughtsArtist, scoresheet=Sheet)
"""
BROKEN_KERNEL = """
from games.core.strategy import Kernelled
from . import kernel

class Search(Kernelled):
    kernel = kernel
    pack = list

KIT = Kit(Noughts, NoughtsArtist, Search)
"""


def run(folder, *command, **environment):
    environment = os.environ | {"PYTHONPATH": str(folder)} | environment
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)


def python(folder, script, **environment):
    done = run(folder, sys.executable, "-P", "-c", script, **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def conformance(folder, *arguments):
    return run(folder, sys.executable, "-P", "-m", "yonder.conformance", *arguments)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    for fault in plugins.FAULTS:
        plugins.install(folder, fault, fault)
    plugins.install(folder, more="import games\nprint(games.load('chess').name)\n")
    plugins.install(folder, "second", more="Noughts.slug = 'noughts'\n")
    plugins.install(folder, "standard", more=SCORESHEET.format("Standard"))
    plugins.install(folder, "older", more="KIT = Kit(Noughts, NoughtsArtist, older_rules=[Noughts])\n")
    return python(folder, REPORT)


def test_only_the_sound_plugin_is_listed_and_no_built_in_game_is_replaced(report):
    slugs, broken, chess = report
    assert (slugs, chess) == (sorted([*catalog.built_in(), "noughts"]), "Chess")
    assert broken.keys() == {*plugins.FAULTS, "second", "standard", "older"}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, fault[-1]) for name, fault in plugins.FAULTS.items()),
        ("second", "'noughts' is taken by Noughts and Crosses"),
        ("standard", "PGN variant 'standard' is taken by Chess"),
        ("older", "a lower rules_version"),
    ],
)
def test_a_broken_plugin_has_a_reason_of_one_line(report, name, reason):
    [line] = report[1][name].splitlines()
    assert reason in line


def test_one_command_pins_and_tests_a_plugin_and_then_catches_a_change_to_its_rules(tmp_path):
    done = conformance(plugins.install(tmp_path), "noughts")
    assert done.returncode == 0, done.stdout + done.stderr
    pinned, source = tmp_path / "noughts/pinned.json", tmp_path / "noughts/__init__.py"
    assert "ok: Noughts and Crosses" in run(tmp_path, YONDER, "verify", pinned).stdout

    written = pinned.read_bytes()
    source.write_text(source.read_text().replace("three in a row", "a line").replace("full board", "a draw"))
    done = conformance(tmp_path, "noughts", "-k", "pinned")
    assert (done.returncode, pinned.read_bytes()) == (1, written)
    assert "its outcome differs from the replay" in done.stdout


def test_the_command_says_why_a_plugin_is_not_listed(tmp_path):
    done = conformance(plugins.install(tmp_path, fault="no_kit"), "noughts")
    assert done.returncode == 1
    assert "The plug-in noughts is broken. noughts has no KIT" in done.stderr


def test_a_plugins_games_are_converted_until_it_is_removed(tmp_path):
    folder = plugins.install(tmp_path / "plugins", "angles", more=SCORESHEET.format("Noughts"))
    pgn, record = tmp_path / "game.pgn", tmp_path / "game.json"
    pgn.write_text('[Variant "Noughts"]\n\n1. a1 b1 2. a2 b2 3. a3 1-0\n\n[WhiteA "Ann"]\n\n1A. e4 *\n')
    ours, bughouse = run(folder, YONDER, "convert", pgn, "--to", "json").stdout.splitlines()
    assert [json.loads(line)["game"] for line in (ours, bughouse)] == ["angles", "bughouse"]
    record.write_text(ours)
    assert "1. a1 b1 2. a2 b2 3. a3 1-0" in run(folder, YONDER, "convert", record, "--to", "pgn").stdout

    for command in ("verify", record), ("convert", record, "--to", "pgn"):
        done = run(tmp_path, YONDER, *command)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        assert "ts game, 'angles', is not installed." in done.stderr
    assert attempt(ours)[0].detail == "Its game, 'angles', is not installed."


def test_a_game_that_is_not_installed_is_named_by_the_fold(toys, monkeypatch):
    events = Sitting("nim").events
    monkeypatch.delitem(catalog.kits(), "nim")
    with pytest.raises(games.MissingGame, match="no game called 'nim'") as raised:
        Log(events)
    assert raised.value.slug == pickle.loads(pickle.dumps(raised.value)).slug == "nim"


@pytest.mark.thorough
def test_a_plugins_kernel_is_compiled_though_anothers_cannot_be(tmp_path):
    folder = plugins.install(tmp_path / "plugins", "awkward", more=BROKEN_KERNEL)
    (folder / "awkward/kernel.py").write_text("SLOTS = 4\n")
    plugins.install(folder, "copied")
    for file in catalog.kit("drop-four").folder.glob("*.[pm][yd]"):
        text = file.read_text().replace("games.drop_four", "copied").replace('"drop-four"', '"copied"')
        (folder / "copied" / file.name).write_text(text)
    cache.compile_missing()
    shutil.copytree(cache.folder(), tmp_path / "cache/kernels")  # so that only the plug-ins' are missing
    script = """
import json, games
from games.bots.kernels import cache
cache.compile_missing()
game = games.load("copied")
move = games.bots.choose(game, game.start(), 0, 3)
print(json.dumps([[kernel.__name__ for kernel in cache.missing()], move]))
"""
    missing, move = python(folder, script, YONDER_CACHE=str(tmp_path / "cache"))
    assert missing == ["awkward.kernel"]
    assert move in list("abcdefg")
