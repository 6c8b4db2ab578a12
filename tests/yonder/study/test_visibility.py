"""What chapters, clones and imports show, one example at a time."""

import pytest

from tests.support.accounts import bot_of, member
from tests.support.client import refusal
from tests.support.studies import (
    add_chapter,
    agree,
    chapters,
    exported,
    finished,
    new_pgn,
    new_study,
    notices,
    texts,
    ways_in,
)


@pytest.fixture
def visitor(club):
    return club.visitor()


@pytest.mark.parametrize("visibility", ["private", "unlisted"])
def test_a_public_study_shows_nothing_of_a_match_that_is_not_public(
    north, south, stranger, visitor, visibility
):
    match, study = finished(north, south, visibility), new_study(north)
    chapter = add_chapter(north, study, match, title="A telling title")
    for way in *ways_in(study, match, chapter), f"/matches/{match}/embed/?chapter={chapter}":
        assert visitor.http.get(way).status_code == 404, way
    assert stranger.post(f"matches/{match}/review/?chapter={chapter}").status_code == 404
    for page in (
        "/studies/",
        f"/studies/{study}/",
        f"/studies/{study}/{chapter}/",
        f"/api/v1/studies/{study}/",
    ):
        text = visitor.http.get(page).text
        assert ("A telling title" in text, match in text) == (False, False), page
    assert exported(stranger, study) == []
    assert stranger.post(f"studies/{study}/clone/").json()["chapters"] == []
    assert list(chapters(south, study)) == [chapter]


def test_consent_is_asked_for_given_by_all_and_taken_back(club, north, stranger, visitor):
    [opponent] = club.members("consenting")
    match, study = finished(north, opponent, "private"), new_study(north, "private", readers=["stranger"])
    chapter = add_chapter(north, study, match)
    answer = {"match_ids": [match], "visibility": "private"}
    for outsider in opponent, stranger:  # one has not been asked, and the other did not play
        assert refusal(outsider.post(f"studies/{study}/consents/", **answer)) == (404, "not_found")
    for _ in range(2):
        [withheld] = north.post(f"studies/{study}/consent-requests/").json()["withheld"]
    assert (withheld["id"], withheld["awaits_you"], withheld["is_asked"]) == (chapter, True, True)
    assert [notice["path"] for notice in notices(opponent)] == ["/consents/"]
    [asked] = opponent.get("consents/").json()["results"]
    assert (asked["study"]["id"], asked["match"], asked["visibility"]) == (study, match, None)

    agree(opponent, study, match, "private")
    assert chapters(stranger, study) == {}
    agree(north, study, match)
    assert list(chapters(stranger, study)) == [chapter]
    north.patch(f"studies/{study}/", visibility="public")
    assert (list(chapters(stranger, study)), chapters(visitor, study)) == ([chapter], {})
    agree(opponent, study, match)
    assert list(chapters(visitor, study)) == [chapter]

    twin = stranger.post(f"studies/{study}/clone/").json()
    assert (twin["chapters"], [one["match"] for one in twin["withheld"]]) == ([], [None])
    assert opponent.delete(f"studies/{study}/consents/{match}/").status_code == 204
    assert (chapters(stranger, study), texts(visitor, match, chapter)) == ({}, None)


def test_a_members_bot_leaves_consent_to_its_owner(club, north, visitor):
    owner = member(club, "bot-keeper")
    match, study = finished(north, bot_of(owner, "discreet"), "private"), new_study(north)
    add_chapter(north, study, match)
    agree(north, study, match)
    assert chapters(visitor, study) == {}
    agree(owner, study, match)
    assert len(chapters(visitor, study)) == 1


def test_private_notes_stay_private_in_a_study_until_their_author_shows_them(north, south, visitor):
    match, study = finished(north, south), new_study(north)
    north.note(match, seq=1, text="mine")
    north.note(match, seq=1, text="ours", shared_with=["south"])
    open_note = north.note(match, seq=1, text="open", visibility="public")
    chapter = add_chapter(north, study, match)
    assert [texts(reader, match, chapter) for reader in (visitor, south)] == [["open"], ["open", "ours"]]
    copy = next(note for note in north.notes(match, chapter=chapter) if note["text"] == "mine")
    north.patch(f"notes/{copy['id']}/", text="mine still").raise_for_status()
    north.patch(f"notes/{open_note['id']}/", visibility="private")
    assert texts(visitor, match, chapter) == []
    north.patch(f"matches/{match}/notes/?chapter={chapter}", visibility="public")
    assert (texts(visitor, match, chapter), texts(visitor, match)) == (["mine still", "open", "ours"], [])


@pytest.mark.parametrize("form", ["json", "pgn"])
def test_the_file_of_a_private_match_or_of_private_notes_publishes_neither(north, south, visitor, form):
    study = new_study(north)
    private, public = (finished(north, south, seen, "chess", ["e2e4"]) for seen in ("private", "public"))
    north.note(public, seq=1, text="mine")
    north.note(public, seq=1, text="open", visibility="public")
    file = b"".join(
        north.get(f"matches/{match}/export/", **{"as": form}).content for match in (private, public)
    )
    job = north.imported(file, study=study, visibility="public")
    copy, shown = job["matches"]
    assert exported(visitor, study) == [(shown, ["open"])]
    assert (texts(visitor, copy), texts(visitor, shown), job["restricted"]) == (None, ["open"], 1)
    assert refusal(north.patch(f"matches/{copy}/import/", visibility="unlisted")) == (422, "not_allowed")
    agree(north, study, copy)
    assert len(chapters(visitor, study)) == 1
    agree(south, study, copy)
    assert len(chapters(visitor, study)) == 2


def test_a_private_note_on_an_import_stays_private_through_pgn(north, visitor):
    study, [match] = new_study(north), north.imported(new_pgn("1. h4 {open} h5 1-0"))["matches"]
    north.note(match, seq=4, text="mine")
    file = north.get(f"matches/{match}/export/", **{"as": "pgn"}).content
    [copy] = north.imported(file, study=study, visibility="public")["matches"]
    assert exported(visitor, study) == [(copy, ["open"])]
    assert (texts(visitor, copy), texts(north, copy)) == (["open"], ["mine", "open"])


def test_a_file_that_only_names_a_private_match_tells_nothing_of_it(north, south, stranger):
    match = finished(north, south, "private")
    job = stranger.imported(f'[Site "Yonder, match {match}"]\n\n1. e4 *'.encode(), visibility="public")
    assert stranger.state(job["matches"][0])["visibility"] == "public"


def test_a_clone_shows_other_peoples_notes_no_further_than_their_study_does(north, south, stranger, visitor):
    match, study = finished(north, south), new_study(north, "private", readers=["stranger"])
    north.note(match, add_chapter(north, study, match), seq=1, text="preparation")
    twin = stranger.post(f"studies/{study}/clone/").json()
    [copy] = [chapter["id"] for chapter in twin["chapters"]]
    stranger.patch(f"studies/{twin['id']}/", visibility="public")
    stranger.patch(f"matches/{match}/notes/?chapter={copy}", visibility="public")
    assert (texts(visitor, match, copy), texts(stranger, match, copy)) == ([], ["preparation"])
    north.patch(f"studies/{study}/", visibility="public")
    assert texts(visitor, match, copy) == ["preparation"]
    assert north.delete(f"studies/{study}/").status_code == 204
    assert texts(visitor, match, copy) == ["preparation"]


def test_a_copied_comment_that_is_rewritten_stands_under_the_new_writers_name(north, south, stranger):
    match, study = finished(north, south), new_study(north)
    north.note(match, add_chapter(north, study, match), seq=1, text="sound")
    cloned = stranger.post(f"studies/{study}/clone/").json()["id"]
    [imported] = stranger.imported(north.get(f"studies/{study}/export/").content)["studies"]
    for copy in cloned, imported:
        [chapter] = chapters(stranger, copy).values()
        [note] = stranger.notes(chapter["match"], chapter=chapter["id"])
        assert note["credit"] == "north"
        stranger.patch(f"notes/{note['id']}/", text="nonsense")
        [written] = stranger.get(f"studies/{copy}/export/").json()["notes"]
        assert (written["text"], written["author"]) == ("nonsense", "stranger")


def test_an_imports_owner_chooses_who_sees_it_and_its_chapters_follow(north, south, visitor):
    file, study = new_pgn(), new_study(south)
    [match] = north.imported(file)["matches"]
    north.imported(file, visibility="public")
    assert visitor.state(match)["visibility"] == "public"
    chapter = add_chapter(south, study, match)
    assert refusal(south.patch(f"matches/{match}/import/", visibility="private")) == (403, "forbidden")
    assert north.patch(f"matches/{match}/import/", visibility="private").json() == {"visibility": "private"}
    north.imported(file)
    assert (texts(visitor, match), texts(visitor, match, chapter), texts(south, match, chapter)) == (
        None,
    ) * 3
    assert south.delete(f"studies/{study}/chapters/{chapter}/").status_code == 204


def test_a_deleted_import_stays_as_a_chapter_with_everyones_notes(club, north, south, stranger):
    study = new_study(north, "unlisted", contributors=["south"])
    shared, hidden = (
        north.imported(new_pgn(), visibility=seen)["matches"][0] for seen in ("unlisted", "private")
    )
    chapter, withheld = (add_chapter(north, study, match) for match in (shared, hidden))
    south.note(shared, chapter, seq=1, text="my work")
    for match in shared, hidden:
        assert north.delete(f"matches/{match}/import/").status_code == 204
        assert north.get(f"matches/{match}/").status_code == 404
    assert texts(stranger, shared, chapter) == ["my work"]
    assert [list(chapters(reader, study)) for reader in (north, south)] == [[chapter, withheld], [chapter]]
    north.delete(f"studies/{study}/")
    with club.database() as database:
        assert not database.execute(
            "SELECT FROM records_match WHERE id IN (%s, %s)", [shared, hidden]
        ).rowcount


def test_a_chapter_moves_among_those_that_its_editor_sees(north, south, stranger):
    study = new_study(north, contributors=["stranger"])
    add_chapter(north, study, finished(north, south, "private"))
    first, second = (add_chapter(north, study, finished(north, south)) for _ in range(2))
    stranger.patch(f"studies/{study}/chapters/{first}/", place=1)
    assert list(chapters(stranger, study)) == [second, first]
