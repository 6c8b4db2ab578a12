"""OpenTafl records and bare lists of moves, through the API and the command."""

import json

from tests.support.client import refusal
from tests.support.studies import chapters

RULES = "[rules:dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]"
PUZZLE = f"[event:Yule]\n[puzzle-mode:loose]\n[puzzle-start:1a]\n{RULES}\n\n1. d2-e2 c4-c5\n[|Well found]\n\n"
LIST = "d2-e2 c4-c5 f4-f5 c5-a5 d6-a6xa5 resigned"


def test_a_puzzle_becomes_a_quiz_and_its_study_comes_back(north, south):
    def headings(member, study):
        return [(one["title"], one["is_quiz"], one["seat"]) for one in chapters(member, study).values()]

    job = north.imported(PUZZLE + PUZZLE.replace("c4-c5", "c4-c6"))
    [study] = job["studies"]
    assert (job["assumed"]["format"], headings(north, study)) == ("otn", [("Yule", True, 1)] * 2)
    assert north.get(f"matches/{job['matches'][0]}/export/", **{"as": "otn"}).text == PUZZLE
    north.patch(f"studies/{study}/chapters/{next(iter(chapters(north, study)))}/", title="A", is_quiz=False)
    file = north.get(f"studies/{study}/export/", **{"as": "otn"})
    assert file.headers["Content-Disposition"].endswith('yule.otg"')
    assert headings(south, south.imported(file.content)["studies"][0]) == [("A", False, 1), ("Yule", True, 1)]


def test_the_export_of_a_private_match_stays_private_and_so_do_its_notes(north, south):
    match = north.create(south, game="tafl", options={"rules": "brandubh"}, visibility="private")
    north.post(f"matches/{match}/moves/", move="d2-e2")
    south.post(f"matches/{match}/moves/", move="c4-c5")
    seq = south.post(f"matches/{match}/actions/", action="resign").json()["seq"]
    for text, visibility in ("Mine", "private"), ("Ours", "public"):
        north.post(f"matches/{match}/notes/", seq=seq, text=text, visibility=visibility)
    job = north.imported(north.get(f"matches/{match}/export/", **{"as": "otn"}).content, visibility="public")
    notes = north.get(f"matches/{job['matches'][0]}/notes/").json()["results"]
    assert (job["restricted"], north.state(job["matches"][0])["options"]) == (1, {"rules": "brandubh"})
    assert [(note["text"], note["visibility"]) for note in notes] == [("Mine", "private"), ("Ours", "public")]


def test_only_tafl_has_an_opentafl_record(north):
    [match] = north.imported("1. a3 a6 *")["matches"]
    reply = north.get(f"matches/{match}/export/", **{"as": "otn"})
    assert (refusal(reply), reply.json()["detail"][:28]) == (
        (400, "bad_request"),
        "Chess has no OpenTafl record",
    )


def test_an_import_takes_the_game_of_a_list_and_its_options(north):
    assert "--game" in north.imported(LIST)["errors"][0]["detail"]
    ways = [
        {"game": "tafl", "options": json.dumps({"rules": "brandubh"})},
        {"game": "tafl-brandubh"},
    ]
    [match] = {north.imported(LIST, **fields)["matches"][0] for fields in ways}
    assert north.state(match)["outcome"]["winners"] == [0]
    shown = north.post("imports/", text=LIST, game="tafl", options={"rules": "brandubh"}, preview=True).json()
    assert (shown["assumed"]["format"], shown["games"][0]["name"]) == ("list", "Brandubh")
    for fields in {"game": "tufl"}, {"game": "tafl", "options": "[]"}, {"options": '{"size": 9}'}:
        assert refusal(north.start_import(LIST, **fields)) == (400, "bad_request")


def test_convert_writes_a_list_as_a_record_that_verifies(new_club, tmp_path):
    (file := tmp_path / "game").write_text(LIST)
    flags = "--game", "tafl", "--option", "rules=brandubh", "--to", "otn"
    file.write_text(record := new_club.run("convert", file, *flags).stdout)
    assert all(part in record for part in ("[result:1]", "3. d6-a6xa5\n[Resigned]"))
    file.write_text(new_club.run("convert", file, "--to", "json").stdout)
    assert "ok: Tafl" in new_club.run("verify", file).stdout
