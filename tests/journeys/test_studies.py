import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.client import Socket, refusal
from tests.support.studies import add_chapter, agree, finished, new_study, notices


@pytest.fixture
def study(north):
    return north.post("studies/", title="Openings", contributors=["south"]).json()["id"]


@pytest.fixture
def match(request, north, south):
    match = north.create(south, visibility=getattr(request, "param", "private"))
    north.move(match, "d")
    south.act(match, "resign")
    return match


@pytest.fixture
def chapter(north, south, study, match):
    north.note(match, seq=5, text="from before", visibility="public")
    added = north.post(f"studies/{study}/chapters/", match=f"{north.url}/matches/{match}/replay/#5")
    for player in north, south:
        agree(player, study, match, "unlisted")
    return added.json()["id"]


def news(client, topic):
    return connect(
        f"{client.url.replace('http', 'ws')}/ws/{topic}/", additional_headers=client.headers, proxy=None
    )


def test_a_chapter_shows_an_agreed_match_and_its_own_notes_to_the_studys_readers(
    north, stranger, study, match, chapter
):
    north.note(match, chapter, seq=5, text="for the class")
    assert [note["text"] for note in stranger.notes(match, chapter=chapter)] == [
        "from before",
        "for the class",
    ]
    assert [note["text"] for note in north.notes(match)] == ["from before"]
    assert stranger.get(f"matches/{match}/").status_code == 404
    assert refusal(stranger.post(f"matches/{match}/notes/?chapter={chapter}", seq=5)) == (403, "forbidden")
    assert study not in [listed["id"] for listed in stranger.get("studies/").json()["results"]]

    north.patch(f"studies/{study}/", visibility="private")
    for route in f"studies/{study}/", f"studies/{study}/export/", f"matches/{match}/tree/?chapter={chapter}":
        assert stranger.http.get(f"/api/v1/{route}").status_code == 404
    with pytest.raises(InvalidStatus), news(stranger, f"studies/{study}"):
        pass
    north.patch(f"studies/{study}/", readers=["stranger"])
    assert stranger.get(f"studies/{study}/").json()["may_edit"] is False


def test_each_role_can_do_only_its_part(north, south, stranger, study, match, chapter):
    [note] = north.notes(match, chapter=chapter)
    assert refusal(south.patch(f"notes/{note['id']}/", text="reworded")) == (403, "forbidden")
    assert refusal(south.patch(f"studies/{study}/", title="Mine")) == (403, "forbidden")
    assert refusal(south.delete(f"studies/{study}/")) == (403, "forbidden")
    for refused in (
        stranger.delete(f"studies/{study}/chapters/{chapter}/"),
        stranger.post(f"studies/{study}/chapters/", match=match),
        stranger.post(f"studies/{study}/presenter/", chapter=chapter),
    ):
        assert refusal(refused) == (403, "forbidden")
    own = stranger.post("studies/", title="Prying").json()["id"]
    assert refusal(stranger.post(f"studies/{own}/chapters/", match=match)) == (404, "not_found")
    assert south.delete(f"notes/{note['id']}/").status_code == 204
    assert north.delete(f"studies/{study}/").status_code == 204
    assert north.state(match)["status"] == "finished"


def test_a_study_hides_others_notes_from_the_players_of_a_running_match(north, south, stranger):
    match = north.create(south)
    study = stranger.post("studies/", title="Live", contributors=["north"]).json()["id"]
    chapter = stranger.post(f"studies/{study}/chapters/", match=match).json()["id"]
    stranger.note(match, chapter, seq=1, text="advice")
    assert north.notes(match, chapter=chapter) == []
    assert "advice" not in north.get(f"studies/{study}/export/").text
    twin = north.post(f"studies/{study}/clone/").json()["chapters"][0]["id"]
    assert north.notes(match, chapter=twin) == []


def test_two_people_editing_at_once_through_two_processes_lose_nothing(
    north, south, second_web, study, match, chapter
):
    def write(author):
        for number, column in enumerate("abcefg"):
            made = author.note(match, chapter, seq=5, moves=[column, column], text=f"{author.name} {number}")
            assert author.patch(f"notes/{made['id']}/", place=0).status_code == 200

    with news(south.at(second_web), f"studies/{study}") as connection:
        with ThreadPoolExecutor() as pool:
            list(pool.map(write, [north, south.at(second_web)]))
        north.post(f"studies/{study}/presenter/", chapter=chapter, node="5")
        heard = Socket(connection)
        assert (
            heard.wait_for("presenter")["presenter"].items()
            >= {
                "name": "north",
                "chapter": chapter,
                "node": "5",
            }.items()
        )
    assert {"type": "notes", "chapter": chapter} in heard.frames
    texts = [note["text"] for note in north.notes(match, chapter=chapter)]
    for name in "north", "south":
        assert [text for text in texts if name in text] == [f"{name} {number}" for number in range(5, -1, -1)]


@pytest.mark.parametrize("match", ["unlisted"], indirect=True)
def test_a_study_is_cloned_and_goes_through_a_file_whole(north, stranger, study, match, chapter):
    second = north.post(f"studies/{study}/chapters/", match=match, title="Again", is_quiz=True).json()["id"]
    north.patch(f"studies/{study}/chapters/{second}/", place=0)
    north.note(
        match, second, parent=north.note(match, second, seq=5, moves=["a"])["id"], moves=["b"], glyphs=["!"]
    )

    def content(client, study):
        records = map(json.loads, client.get(f"studies/{study}/export/").iter_lines())
        fields = ("seq", "ply", "moves", "text", "glyphs", "author")
        return [
            (
                r["chapter"]["title"],
                r["chapter"]["is_quiz"],
                r["head"],
                [[n[f] for f in fields] for n in r["notes"]],
            )
            for r in records
        ]

    original = content(north, study)
    assert [title for title, *_ in original] == ["Again", "north – south"]
    stranger.post(f"studies/{study}/chapters/{second}/quiz/give-up/")
    twin = stranger.post(f"studies/{study}/clone/").json()
    assert (twin["owner"], content(stranger, twin["id"])) == ("stranger", original)
    file = north.get(f"studies/{study}/export/").content
    [imported] = stranger.imported(file)["studies"]
    assert stranger.imported(file)["studies"] == [imported]
    assert content(stranger, imported) == original
    assert "Chapter “Again”" in north.get(f"studies/{study}/export/", **{"as": "pgn"}).json()["detail"]


def test_two_files_with_one_title_make_two_studies(club, north):
    head = b'[StudyName "Mine"]\n[ChapterName "A"]\n'
    [shown] = north.imported(head + b"1. e4 *\n" + head + b"1. e4 *", visibility="public")["studies"]
    [hidden] = north.imported(head + b"1. d4 {secret} *", visibility="private")["studies"]
    assert len(club.visitor().get(f"studies/{shown}/").json()["chapters"]) == 2
    assert club.visitor().get(f"studies/{hidden}/").status_code == 404


def test_members_come_and_go_one_by_one_and_are_told(club, north):
    reader, writer = club.members("new-reader", "new-writer")
    study = new_study(north, "private", contributors=[writer.name])
    assert [notice["path"] for notice in notices(writer)] == [f"/studies/{study}/"]
    members = f"studies/{study}/members/"
    assert refusal(writer.post(members, names=[reader.name], role="reader")) == (403, "forbidden")
    assert refusal(north.post(members, names=["nobody-at-all"], role="reader")) == (400, "bad_request")
    shown = north.post(members, names=[reader.name], role="reader").json()
    assert (shown["contributors"], shown["readers"]) == ([writer.name], [reader.name])
    assert [notice["text"] for notice in notices(reader)] == [
        "north made you a reader of the study “Lessons”."
    ]
    for _ in range(2):
        assert north.delete(f"{members}{reader.name}/").status_code == 204
        north.post(members, names=[reader.name], role="reader")
    north.post(members, names=[reader.name], role="reader")
    assert len(notices(reader)) == 3
    assert north.delete(f"{members}{reader.name}/").status_code == 204
    shown = north.post(members, names=[writer.name], role="reader").json()
    assert (shown["contributors"], shown["readers"]) == ([], [writer.name])
    assert reader.get(f"studies/{study}/").status_code == 404


def test_a_link_to_a_deleted_chapter_says_that_it_is_gone(club, north, south):
    study, match = new_study(north), finished(north, south)
    _, doomed = (add_chapter(north, study, match) for _ in range(2))
    north.delete(f"studies/{study}/chapters/{doomed}/")
    page = club.visitor().http.get(f"/studies/{study}/{doomed}/")
    assert (page.status_code, "This chapter is gone" in page.text) == (404, True)
