"""Changes to notes from pages that are old, that try again, or that are someone else's."""

from tests.support.client import refusal
from tests.yonder.study.trees import E4

ARROW, RING = {"from": "e2", "to": "e4", "colour": "green"}, {"from": "d4", "colour": "red"}


def test_a_note_within_the_choice_reaches_only_those_whom_both_admit(north, match):
    def readers(chosen, asked):
        assert north.patch(f"matches/{match}/notes/", **chosen).status_code == 200
        note = north.note(match, seq=E4, text="x", within_choice=True, **asked)
        return note["visibility"], note["shared_with"]

    public, private = {"visibility": "public"}, {"visibility": "private"}
    south, both = ({"visibility": "shared", "shared_with": n} for n in (["south"], ["south", "stranger"]))
    assert readers(private, public) == readers(public, private) == readers(private, south) == ("private", [])
    for chosen, asked in (south, public), (public, south), (south, both), (both, south):
        assert readers(chosen, asked) == ("shared", ["south"])
    assert readers(public, public) == ("public", [])
    assert north.note(match, seq=E4, text="A program's")["visibility"] == "private"


def test_a_repeat_with_the_same_key_adds_nothing(north, south, match):
    notes = [one.note(match, seq=E4, text="Once", key="k")["id"] for one in (north, north, south)]
    assert notes[0] == notes[1] != notes[2]


def test_a_change_to_a_note_that_has_changed_meanwhile_is_stale(north, match):
    route = f"notes/{north.note(match, seq=E4, text='one', marks=[ARROW])['id']}/"
    assert north.patch(route, text="two", was={"text": "one"}).status_code == 200
    assert refusal(north.patch(route, text="three", was={"text": "one"})) == (409, "stale")
    assert north.patch(route, marks=[], was={"marks": [ARROW]}, drop_if_empty=True).status_code == 200
    assert [note["text"] for note in north.notes(match)] == ["two"]
    north.patch(route, text="", drop_if_empty=True)
    assert north.notes(match) == []


def test_a_contributor_removes_anothers_glyphs_and_marks_but_adds_none(north, south, match, chapter):
    made = north.note(
        match, chapter, seq=E4, moves=["c5"], text="Mine", glyphs=["!", "N"], marks=[ARROW, RING]
    )
    route = f"notes/{made['id']}/"
    left = south.patch(route, glyphs=["N"], marks=[RING]).json()
    assert (left["glyphs"], left["marks"], left["text"]) == (["N"], [RING], "Mine")
    for change in {"glyphs": ["?"]}, {"marks": [ARROW]}, {"text": ""}, {"visibility": "private"}:
        assert refusal(south.patch(route, **change)) == (403, "forbidden")
    said = south.post(f"{route}split/", ply=1).json()
    assert south.delete(f"notes/{said['id']}/").status_code == 204
    assert [(note["moves"], note["text"]) for note in north.notes(match, chapter=chapter)] == [(["c7c5"], "")]

    public = north.note(match, seq=E4, glyphs=["!"], visibility="public")
    assert refusal(south.patch(f"notes/{public['id']}/", glyphs=[])) == (403, "forbidden")


def test_an_old_list_of_readers_brings_nobody_back_and_a_suspended_reader_blocks_no_change(
    club, north, south
):
    first, second, third = (one.name for one in club.members("first-ear", "second-ear", "third-ear"))
    match = north.create(south)

    def share(*names, was):
        return north.patch(
            f"matches/{match}/notes/", visibility="shared", shared_with=names, was_shared_with=was
        )

    assert share(first, second, was=[]).is_success
    assert share(second, was=[first, second]).is_success
    assert refusal(share(first, second, third, was=[first, second])) == (409, "stale")
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_active = false WHERE username = %s", [second])
    assert share(second, third, was=[second]).is_success
    assert north.get(f"matches/{match}/tree/").json()["audience"]["shared_with"] == [second, third]
