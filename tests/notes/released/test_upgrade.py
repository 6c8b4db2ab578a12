"""Release 0.1.0 showed all of these studies' chapters and notes to everyone."""

import json

import pytest

from tests.notes.released.pin import BACKUP
from tests.support.client import Client
from tests.support.club import Club
from tests.support.commands import succeeds
from tests.support.studies import agree, texts

pytestmark = pytest.mark.thorough

PINNED = json.loads(BACKUP.with_suffix(".json").read_text())
CASES = PINNED["cases"]


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("released")) as club:
        succeeds(club.run("restore", BACKUP))
        club.start("web")
        members = {name: Client(club.url, name, token) for name, token in PINNED["demo_tokens"].items()}
        yield members | {"visitor": club.visitor()}
        assert "Traceback" not in club.output()


def read(reader, case):
    return texts(reader, CASES[case]["match"], CASES[case]["id"])


@pytest.mark.parametrize("case", ["private match", "private match as json", "private match as pgn"])
def test_a_private_match_waits_for_both_players(people, case):
    visitor, study, match = people["visitor"], CASES[case]["study"], CASES[case]["match"]
    assert (texts(visitor, match), read(people["author"], case)) == (None, [])
    for name in "author", "opponent":
        assert read(visitor, case) is None
        agree(people[name], study, match)
    assert read(visitor, case) == []


@pytest.mark.parametrize(
    ("case", "owner", "shown", "hidden"),
    [
        ("private notes", "author", ["for the class", "open"], "mine"),
        ("private notes as json", "author", ["open"], "mine"),
        ("private notes as pgn", "author", ["open"], "mine"),
        ("clone", "reader", [], "plan"),
    ],
)
def test_a_copied_note_is_as_private_as_its_source_and_is_not_lost(people, case, owner, shown, hidden):
    assert read(people["visitor"], case) == shown
    assert hidden not in texts(people["visitor"], CASES[case]["match"])
    assert read(people[owner], case) == sorted([*shown, hidden])


def test_a_deleted_import_is_shown_as_far_as_it_was(people):
    cases = ["deleted public import", "deleted private import"]
    assert [read(people["visitor"], case) for case in cases] == [["- 1.5"], None]
    assert read(people["opponent"], cases[1]) == ["- 1.5"]


def test_an_imported_comment_is_shown_as_written(people):
    chapter = CASES["deleted public import"]
    tree = people["visitor"].get(f"matches/{chapter['match']}/tree/", chapter=chapter["id"]).json()
    assert [note["html"] for note in tree["notes"]] == ["<p>- 1.5</p>\n"]
