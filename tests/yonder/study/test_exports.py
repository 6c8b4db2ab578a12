import re
import secrets
from html import unescape

import pytest

from records.formats.pgn import writing
from records.formats.record import RecordRuling
from tests.support.client import refusal
from tests.support.files import read
from tests.support.studies import new_pgn, new_study

PGN = {"as": "pgn"}
ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]


def test_the_archives_links_export_what_it_found(club, north):
    event = secrets.token_hex(8)
    file = "".join(f'[Event "{event}"]\n[White "{name}"]\n\n1. e4 1-0\n\n' for name in ("One", "Two"))
    _, second = north.imported(file.encode(), visibility="public")["matches"]
    visitor = club.visitor()
    page = visitor.http.get("/archive/", params={"origin": "imports", "event": event, "player": "Two"}).text
    as_json, as_pgn = (
        read(visitor.http.get(unescape(link)).content) for link in re.findall(r'"(\S+/export/\S+)"', page)
    )
    assert ([record.id for record in as_json], [record.players[0] for record in as_pgn]) == (
        [second],
        ["Two"],
    )


def test_a_search_exports_only_what_its_reader_can_list(north, south):
    [record] = read(file := new_pgn())
    north.imported(file)
    assert len(read(north.get("archive/export/", event=record.event).content)) == 1
    assert refusal(south.get("archive/export/", event=record.event)) == (404, "not_found")
    assert refusal(south.get("archive/export/", result="win")) == (400, "bad_request")


def test_an_export_with_no_games_says_so(club, north):
    idle, player = club.members("never-played", "plays-no-chess")
    player.create(north)
    for reply in (
        north.get(f"players/{idle.name}/export/"),
        north.get(f"players/{player.name}/export/", **PGN),
        north.get(f"studies/{new_study(north)}/export/"),
    ):
        assert (refusal(reply), "no games" in reply.json()["detail"]) == ((404, "not_found"), True)


@pytest.mark.parametrize(
    ("head", "names"),
    [("", ROSTER), ('[Round "?"]\n[ECO "A00"]\n[White "One"]\n', [*ROSTER[:4], "ECO", *ROSTER[4:]])],
)
def test_an_import_is_exported_with_the_whole_roster_and_known_again(north, head, names):
    [match] = north.imported(f"{head}\n1. b4 {{{secrets.token_hex(8)}}} 0-1".encode())["matches"]
    file = north.get(f"matches/{match}/export/", **PGN).content
    [record] = read(file)
    assert list(record.tags) == names
    assert [record.tags[name] for name in ("Event", "Date", "Black", "Result")] == [
        "?",
        "????.??.??",
        "?",
        "0-1",
    ]
    assert north.imported(file)["matches"] == [match]


def test_a_ruling_is_the_result_in_pgn_and_says_who_decided():
    [record] = read(new_pgn())
    record.ruling = RecordRuling([1], "The arbiter decided: a phone {rang}.")
    [again] = read(file := writing.write(record))
    assert (
        again.tags.items() >= {"Result": "0-1", "ResultOnBoard": "1-0", "Termination": "adjudication"}.items()
    )
    assert ([note.text for note in again.notes], file.split()[-1]) == ([record.ruling.text], b"0-1")


def test_an_import_says_that_it_is_one_and_no_proof(north):
    [match] = north.imported(new_pgn())["matches"]
    found = north.get(f"matches/{match}/verification/").json()
    assert (found["imported"], "imported from a file" in found["detail"]) == (True, True)
