"""Encodings, piece letters, the preview of an import, and the side of a chapter."""

import json

import pytest

import games
from tests.support.client import refusal
from tests.support.files import pinned
from tests.support.shared import reported
from tests.support.studies import chapters, pgn

CYRILLIC, IVANOV = reported("cp1251-names.pgn"), "Иванов, Пётр"
DUTCH = b"1. e4 e5 2. Pf3 Pc6 *"


def preview(member, content, **fields):
    reply = member.start_import(content, preview="true", **fields)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_an_import_says_which_encoding_it_guessed_and_takes_a_name(north):
    guessed, named = north.imported(CYRILLIC), north.imported(CYRILLIC, encoding="Windows-1251")
    assert [
        (job["assumed"]["encoding"], job["assumed"]["is_encoding_guessed"]) for job in (guessed, named)
    ] == [
        ("windows-1252", True),
        ("cp1251", False),
    ]
    assert north.state(named["matches"][0])["seats"][0]["alias"] == IVANOV


def test_an_import_takes_letters(north):
    assert "--letters" in north.imported(DUTCH)["errors"][0]["detail"]
    [match] = north.imported(DUTCH, letters="kdtlp")["matches"]
    assert "2. Nf3 Nc6" in north.get(f"matches/{match}/export/", **{"as": "pgn"}).text


@pytest.mark.parametrize("field", ["encoding", "letters"])
def test_a_bad_choice_is_refused_by_its_name(north, field):
    reply = north.start_import(DUTCH, **{field: "klingon"})
    assert (refusal(reply), reply.json()["detail"].startswith(field)) == ((400, "bad_request"), True)


def test_a_preview_shows_games_and_errors_and_stores_nothing(north):
    content = (pgn("seen first") + pgn("two", "1. e5")).encode() + CYRILLIC.replace(b"e4", b"d4")
    good, bad, russian = preview(north, content, encoding="cp1251")["games"]
    assert (good["event"], good["moves"], russian["players"]) == ("seen first", "1. e4 e5", [IVANOV, None])
    assert (bad["line"], bad["error"][:10]) == (13, "Move 1. e5")
    pasted = north.post(
        "imports/?preview=true", text=f'[White "{IVANOV}"] 1. Sf3 *', encoding="cp1251"
    ).json()
    assert (pasted["games"][0]["players"][0], pasted["assumed"]["letters"]) == (IVANOV, ["KDTLS"])
    assert "ZIP" in preview(north, b"PK\3\4")["error"]
    assert north.imported(content, encoding="cp1251")["added"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_cutting_a_long_file_makes_no_error_and_no_guess(north, encoding):
    shown = preview(north, (pgn("long", f"1. e4 {{{'Ж' * 19_000}}} *") * 9).encode(encoding))
    assert {game["error"] for game in shown["games"]} == {None}
    assert (shown["has_more"], shown["assumed"]["is_encoding_guessed"]) == (True, False)


def test_every_games_record_has_a_preview(north):
    for slug in games.slugs():
        shown = preview(north, pinned(slug))
        assert (shown["assumed"]["format"], bool(shown["games"][0]["moves"])) == ("json", True), slug


def test_convert_takes_both_choices_and_reports_a_guess(new_club, tmp_path):
    (file := tmp_path / "games.pgn").write_bytes(CYRILLIC + b"\n" + DUTCH)

    def convert(*flags):
        return new_club.run("convert", file, "--to", "json", *flags)

    guessed, named = convert(), convert("--encoding", "cp1251", "--letters", "KDTLP")
    assert all(part in guessed.stderr for part in ("windows-1252", "--encoding", "--letters"))
    assert (named.returncode, named.stderr) == (0, "")
    assert json.loads(named.stdout.splitlines()[0])["players"][0] == IVANOV
    assert convert("--encoding", "klingon").stderr.startswith("yonder: There is no encoding called")


def test_a_gamebook_keeps_its_side_through_exports_and_clones(north, south):
    def sides(member, study):
        return [(one["title"], one["is_quiz"], one["seat"]) for one in chapters(member, study).values()]

    def copies():
        south.post(f"studies/{study}/chapters/{next(iter(chapters(south, study)))}/quiz/give-up/")
        files = (north.get(f"studies/{study}/export/", **{"as": form}).content for form in ("pgn", "json"))
        made = [south.imported(file)["studies"][0] for file in files]
        return [sides(south, one) for one in [*made, south.post(f"studies/{study}/clone/").json()["id"]]]

    [study] = north.imported(reported("gamebook-for-black.pgn"))["studies"]
    assert copies() == [[("answer the king's pawn", True, 1)]] * 3
    route = f"studies/{study}/chapters/{next(iter(chapters(north, study)))}/"
    assert refusal(north.patch(route, seat=2)) == (400, "bad_request")
    for sent, seat in (0, 0), ("", None):
        assert north.patch(route, seat=sent).json()["seat"] == seat
        assert copies() == [[("answer the king's pawn", True, seat)]] * 3
