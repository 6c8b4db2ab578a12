"""Chapters, matches and the editor's route, from a position."""

import io
import json

import chess.pgn
import pytest

from records.models import Match
from records.verify import verify
from tests.support.client import refusal
from tests.support.studies import add_chapter, agree, chapters, finished, new_study
from yonder.study.actions import rendering
from yonder.study.models import Consent, Note

ENDING = "4k3/8/8/4K3/4P3/8/8/8 w - - 0 30"


@pytest.fixture
def lesson(north):
    """The route of a chapter from a position, with a line, a comment and a variation."""
    study = new_study(north)
    reply = north.post(
        f"studies/{study}/chapters/", game="chess", options={"setup": ENDING}, title="Opposition"
    )
    assert (reply.status_code, reply.json()["match"], reply.json()["game"]) == (201, None, "chess")
    route = f"studies/{study}/chapters/{reply.json()['id']}/"
    for note in {"moves": ["Ke6", "Kd8"], "text": "Wins"}, {"moves": ["Kd5"]}:
        assert north.post(f"{route}notes/", seq=1, **note).status_code == 201
    return study, route


def test_a_chapter_needs_no_match(north, south, lesson):
    study, route = lesson
    assert not Match.objects.filter(creator__username="north", options__setup=ENDING).exists()
    assert [note["text"] for note in south.get(f"{route}notes/").json()["results"]] == ["Wins", ""]
    assert south.post(f"{route}position/", moves=["Ke6"]).json()["setup"].startswith("4k3/8/4K3/8/4P3")
    assert refusal(south.post(f"{route}notes/", seq=1, text="Mine")) == (403, "forbidden")
    [note, _] = north.get(f"{route}notes/").json()["results"]
    assert north.patch(f"notes/{note['id']}/", text="Best").json()["text"] == "Best"
    north.patch(f"studies/{study}/", visibility="private")
    assert (
        south.get(f"{route}tree/").status_code
        == south.patch(f"notes/{note['id']}/", text="").status_code
        == 404
    )


def test_its_first_line_is_the_main_line_of_its_pgn(north, south, lesson):
    study, route = lesson
    written = north.get(f"studies/{study}/export/", **{"as": "pgn"}).read()
    game = chess.pgn.read_game(io.StringIO(written.decode()))
    assert (game.errors, game.board().fen()) == ([], ENDING)
    assert [move.uci() for move in game.mainline_moves()] == ["e5e6", "e8d8"]
    assert [one.san() for one in game.variations] == ["Ke6", "Kd5"]
    record = north.get(f"{route}export/").read()
    assert verify(json.loads(record)).log.match.game.options == {"setup": ENDING}
    assert south.imported(record)["errors"] == []


def test_it_is_cloned_and_rebuilt_with_its_notes(north, south, lesson):
    twin = south.post(f"studies/{lesson[0]}/clone/").json()
    Note.objects.filter(analysis__chapter__study=twin["id"]).update(html=None, steps=None)
    rendering.rebuild()
    notes = Note.objects.filter(analysis__chapter__study=twin["id"], analysis__match=None)
    assert [[step[0] for step in note.steps] for note in notes] == [["Ke6", "Kd8"], ["Kd5"]]


def test_a_consent_goes_with_its_chapter_though_another_has_no_match(north, south, lesson):
    study, match = lesson[0], finished(north, south, "private")
    chapter = add_chapter(north, study, match)
    agree(north, study, match)
    north.delete(f"studies/{study}/chapters/{chapter}/")
    assert (len(chapters(north, study)), Consent.objects.filter(study=study).count()) == (1, 0)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({}, "either `match`"),
        ({"game": "chess", "match": "x"}, "either `match`"),
        ({"game": "chess", "options": {"setup": "8/8/8/8/8/8/8/K7 w - - 0 1"}}, "king is missing"),
        ({"game": "chess", "options": {"setup": "7k/8/8/8/8/8/8/K7 w - - 0 1"}}, "already over"),
        ({"game": "rummy", "options": {"setup": "x"}}, "no option 'setup'"),
        ({"game": "chess", "seat": 2}, "no such seat"),
    ],
)
def test_a_bad_chapter_is_refused(north, body, reason):
    reply = north.post(f"studies/{(study := new_study(north))}/chapters/", **body)
    assert (reply.status_code, chapters(north, study)) == (400, {})
    assert reason in reply.json()["detail"]


def test_a_game_with_secrets_has_chapters_from_its_start(north):
    study = new_study(north)
    chapter = north.post(f"studies/{study}/chapters/", game="rummy").json()
    assert chapter["title"] == "Rummy"
    assert north.post(f"studies/{study}/chapters/{chapter['id']}/position/").json()["picks"]
    assert json.loads(north.get(f"studies/{study}/export/").read())["game"] == "rummy"


@pytest.mark.parametrize("option", ["setup", "fen"])
def test_a_match_from_a_set_up_is_unrated(north, south, option):
    match = north.create(south, game="chess", options={option: ENDING}, rated=True)
    assert north.get(f"matches/{match}/").json()["rated"] is False


def test_the_engine_is_kept_from_a_set_up_of_a_match_in_play(north, south):
    match = north.create(south, game="chomp", options={"rows": 3, "cols": 4})
    north.move(match, "c1")
    options = {"rows": 3, "cols": 4, "setup": "cccc/cccc/cc2 blue"}
    assert refusal(south.post("games/chomp/advice/", options=options))[1] == "not_allowed"
    south.act(match, "resign")
    assert south.post("games/chomp/advice/", options=options).status_code in (200, 202)


def test_the_editors_route_goes_from_text_to_pieces_and_back(north):
    draft = north.post("games/drop-four/setup/", setup="7/7/7/7/7/3r3 yellow").json()
    assert (draft["pieces"], draft["details"], draft["problem"]) == ([["d1", "r"]], {"turn": "yellow"}, None)
    draft = north.post("games/drop-four/setup/", pieces=[["d2", "r"]], details=draft["details"]).json()
    assert (draft["setup"], draft["problem"]) == (
        "7/7/7/7/3r3/7 yellow",
        "The disc on d2 has nothing under it.",
    )
    assert "6 rows" in north.post("games/drop-four/setup/", setup="7").json()["detail"]
    assert "cannot start from a position" in north.post("games/rummy/setup/").json()["detail"]
