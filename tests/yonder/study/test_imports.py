import json
import xml.etree.ElementTree as ET

import psycopg
import pytest

import games
from records.verify import verify
from tests.support.client import refusal
from tests.support.files import HOSTILE, pinned, read, shape, without_added_roster
from tests.support.shared import sample
from tests.support.studies import pgn

PGN = {"as": "pgn"}


def test_a_file_imports_but_for_its_bad_game_and_a_second_time_adds_nothing(north):
    content = (pgn("one") + pgn("two", "1. e4 e5\n2. Qh7") + pgn("three")).encode("utf-16")
    job = north.imported(content)
    [error] = job["errors"]
    assert (job["status"], len(job["matches"]), job["progress"]) == ("done", 2, 1)
    assert (error["game"], error["line"], "2. Qh7" in error["detail"]) == (2, 14, True)
    again = north.imported(content)
    assert (again["matches"], again["duplicates"]) == (job["matches"], 2)
    for form in {}, PGN:
        exported = north.get(f"matches/{job['matches'][0]}/export/", **form).content
        assert north.imported(exported)["matches"] == job["matches"][:1]
    assert b"Best" not in north.get(f"matches/{job['matches'][0]}/export/", notes="false", **PGN).content


def test_an_import_cannot_pass_as_a_members_game(north, south, stranger):
    played = north.create(south, rated=True)
    north.move(played, "d")
    running = north.get(f"matches/{played}/export/").content
    south.act(played, "resign")
    files = running, north.get(f"matches/{played}/export/").content, pgn("posing").encode()
    imports = [stranger.imported(content, visibility="public")["matches"][0] for content in files]
    states = [north.state(match) for match in imports]
    assert [state["status"] for state in states] == ["unfinished", "finished", "finished"]
    for match, state in zip(imports, states, strict=True):
        assert (state["imported"], state["rated"], state["seats"][0]["alias"]) == (True, False, "north")
        assert "user" not in state["seats"][0]
        assert refusal(north.move(match, "a")) == (403, "no_seat")
        record = north.get(f"matches/{match}/export/").json()
        assert (record["imported"], verify(record).log.seq) == (True, state["seq"])
        assert "Imported" in north.http.get(f"/matches/{match}/").text
    assert not {match["id"] for match in north.get("matches/", player="north").json()["results"]} & set(
        imports
    )


def test_every_games_record_imports_with_its_log_unchanged(north):
    job = north.imported(b"".join(map(pinned, games.slugs())))
    assert job["errors"] == []
    for slug, match in zip(games.slugs(), job["matches"], strict=True):
        assert north.get(f"matches/{match}/export/").json()["events"] == json.loads(pinned(slug))["events"]
        assert north.get(f"matches/{match}/verification/").json()["verifies"]
        nodes = north.get(f"matches/{match}/tree/").json()["nodes"]
        assert any(node["spent"] for node in nodes)
        picture = north.http.get(
            f"/matches/{match}/position.svg", params={"node": nodes[len(nodes) // 2]["id"]}
        )
        assert ET.fromstring(picture.text).tag.endswith("svg")


@pytest.mark.parametrize(
    "name", ["lichess-study-nested-nags.pgn", "zeros-null-variations-a.pgn", "bughouse-fics-2005.bpgn"]
)
def test_a_sample_comes_out_of_the_club_as_it_went_in(north, name):
    records, job = read(content := sample(f"pgn/{name}")), north.imported(content)
    for record, match in zip(records, job["matches"], strict=True):
        [again] = read(north.get(f"matches/{match}/export/", **PGN).content)
        again = without_added_roster(again, record)
        assert (shape(again), list(again.tags.items())) == (shape(record), list(record.tags.items()))
    assert north.get(f"matches/{job['matches'][0]}/tree/").status_code == 200


def test_a_record_that_was_changed_is_not_imported(north):
    job = north.imported(pinned("tafl").replace(b'"kind":"move"', b'"kind":"resign"', 1))
    assert (job["status"], job["matches"]) == ("failed", [])
    assert job["errors"][0]["detail"].startswith("Event 5:")


def test_what_is_no_file_or_too_large_is_refused(club, north, south):
    assert "no games" in north.imported(b"")["errors"][0]["detail"]
    assert refusal(north.post("imports/")) == (400, "bad_request")
    assert refusal(north.start_import(b"1" * (52 << 20))) == (413, "too_large")
    assert club.visitor().start_import(b"1. e4").status_code == 401
    pasted = north.post("imports/", text=pgn("pasted")).json()["id"]
    assert north.end_of(pasted)["status"] == "done"
    assert south.get(f"imports/{pasted}/").status_code == 404


def test_names_stay_text_in_pages_and_pictures(north):
    record = json.loads(pinned("tafl")) | {"players": [HOSTILE + "\x01", "</title>"], "event": HOSTILE}
    [match] = north.imported(json.dumps(record).encode(), visibility="public")["matches"]
    for page in f"/matches/{match}/", f"/matches/{match}/replay/", f"/matches/{match}/embed/", "/archive/":
        text = north.http.get(page).text
        assert ("alert(1)" in text, "<script>alert" in text, "<img src=x" in text) == (True, False, False)
    picture = ET.fromstring(north.http.get(f"/matches/{match}/position.svg").text)
    assert "<script>alert(1)</script>" in picture[0].text


def test_only_a_whole_import_is_deleted_and_only_by_its_owner(club, north, south):
    match, kept = north.imported((pgn("doomed") + pgn("borrowed")).encode())["matches"]
    played = north.create(south)
    for statement in (
        f"DELETE FROM records_event WHERE match_id = '{match}' AND seq > 3",
        f"UPDATE records_match SET fingerprint = 'x' WHERE id = '{played}'",
    ):
        with club.database() as database, pytest.raises(psycopg.errors.RestrictViolation):
            database.execute(statement)
    assert refusal(south.delete(f"matches/{match}/import/")) == (403, "forbidden")
    assert refusal(north.delete(f"matches/{played}/import/")) == (403, "forbidden")
    study = south.post("studies/", title="Borrowing").json()["id"]
    chapter = south.post(f"studies/{study}/chapters/", match=kept).json()["id"]
    for one in match, kept:
        assert north.delete(f"matches/{one}/import/").status_code == 204
        assert north.get(f"matches/{one}/").status_code == 404
    assert len(south.notes(kept, chapter=chapter)) == 2


def test_convert_needs_no_database_and_reports_a_bad_game(new_club, tmp_path):
    (file := tmp_path / "games.pgn").write_text(pgn("one") + pgn("two", "1. e5") + pgn("three"))
    as_json = new_club.run("convert", file, "--to", "json")
    assert (as_json.returncode, len(as_json.stdout.splitlines())) == (1, 2)
    assert as_json.stderr.startswith("game 2, line 13: Move 1. e5:")
    assert new_club.run("verify", "-", input=as_json.stdout).returncode == 0
    as_pgn = new_club.run("convert", "-", "--to", "pgn", input=as_json.stdout + pinned("tafl").decode())
    assert [record.event for record in read(as_pgn.stdout)] == ["one", "three"]
    assert "game 3, line 3: Tafl has no PGN" in as_pgn.stderr
    assert not new_club.folder.exists()
