"""What a tree of notes costs to view, and how its twins are shown."""

import json
from itertools import cycle, islice

from tests.support.client import refusal
from tests.yonder.study.trees import E4, E5, outline

OF_MATCH = "analysis_id IN (SELECT id FROM study_analysis WHERE match_id = %s)"
DANCE = ["Nf3", "Nf6", "Ng1", "Ng8"]
TABLE = "|a" * 180 + "|\n" + "|-" * 180 + "|\n" + "a\n" * 640
COSTLY = ["[" * 20_000, TABLE, f"[a]: /{'x' * 9000}\n\n" + "[a]" * 290, "*a" * 10_000, ">" * 200 + " deep"]


def tree(client, match, **query):
    reply = client.get(f"matches/{match}/tree/", **query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_view_neither_replays_a_variation_nor_renders_a_comment(club, north, stranger, match):
    note = north.note(match, seq=E4, moves=["c5", "Nf3"], text="*Sharp*", visibility="public")
    with club.database() as database:
        unplayable = "UPDATE study_note SET moves = %s, text = 'Other' WHERE id = %s"
        database.execute(unplayable, [json.dumps(["a1a1", "b2b2"]), note["id"]])
    assert outline(stranger, match) == "e4 (c5 Nf3) e5"
    assert tree(stranger, match)["notes"][0]["html"] == "<p><em>Sharp</em></p>\n"


def test_notes_from_before_renderings_were_kept_get_them_at_the_first_view(club, north, south, match):
    line = north.note(match, seq=E4, moves=["c5", "Nf3", "d6"], text="*Sharp*", visibility="public")
    south.note(match, parent=line["id"], ply=1, moves=["c3"], text="Alapin")
    with club.database() as database:
        database.execute(
            f"UPDATE study_note SET html = NULL, steps = NULL WHERE {OF_MATCH}",
            [match],
        )
    assert outline(south, match) == "e4 (c5 (c3) Nf3 d6) e5"
    with club.database() as database:
        kept = database.execute(
            f"SELECT html FROM study_note WHERE {OF_MATCH} ORDER BY id",
            [match],
        )
        assert kept.fetchall() == [("<p><em>Sharp</em></p>\n",), ("<p>Alapin</p>\n",)]


def test_a_tree_past_its_limit_opens_and_locks_nobody_else_out(club, north, south, stranger, match):
    line = north.note(match, seq=E5, moves=list(islice(cycle(DANCE), 12)), visibility="public")
    with club.database() as database:
        columns = "analysis_id, author_id, credit, seq, rank, moves, actors, text, glyphs, marks, commands"
        columns += ", visibility, shared_with"
        database.execute(
            f"INSERT INTO study_note ({columns}) SELECT {columns} FROM study_note, generate_series(1, 2600)"
            " WHERE id = %s",
            [line["id"]],
        )
    assert len(tree(stranger, match)["notes"]) == 2601
    refused = north.post(f"matches/{match}/notes/", seq=E4, moves=["c5"])
    assert (refusal(refused), "10,000 moves" in refused.text) == ((413, "too_large"), True)
    north.note(match, seq=E4, text="A comment has room.")
    south.note(match, seq=E4, moves=["c5"], visibility="public")
    assert north.patch(f"notes/{line['id']}/", visibility="private").status_code == 200
    assert north.delete(f"notes/{line['id']}/").status_code == 204
    assert refusal(north.post(f"notes/{line['id']}/restore/")) == (413, "too_large")


def test_costly_markdown_is_shown_as_written_in_a_bounded_size(north, match):
    for text in COSTLY:
        north.note(match, seq=E4, text=text)
    north.note(match, seq=E5, text="a|b\n-|-\n1|[2](https://example.org/)")
    [imported] = north.imported(north.get(f"matches/{match}/export/").content)["matches"]
    for one in match, imported:
        *costly, table = tree(north, one)["notes"]
        for note in costly:
            assert len(note["html"]) < 4 * len(note["text"]) + 20
            assert note["text"][-4:].strip() in note["html"]
        assert "<td><a " in table["html"]


def test_imported_comments_are_shown_and_exported_as_they_were_written(north):
    said = ["- 1.5", "# in 4", "1. d4 is *the* move", "> 2 & <b>", "+ 0.3"]
    pgn = "1. e4 " + " ".join(f"{{{text}}}" for text in said) + " e5 {Solid.} *"
    [match] = north.imported(pgn.encode())["matches"]
    [again] = north.imported(north.get(f"matches/{match}/export/").content, visibility="public")["matches"]
    shown = [f"<p>{text}</p>\n" for text in [*said[:3], "&gt; 2 &amp; &lt;b&gt;", said[4], "Solid."]]
    for one in match, again:
        assert [note["html"] for note in tree(north, one)["notes"]] == shown
    exported = north.get(f"matches/{match}/export/", **{"as": "pgn"}).text
    assert all(f"{{ {text} }}" in exported for text in said)

    first, *_, last = north.notes(match)
    north.patch(f"notes/{first['id']}/", text="- 1.7")
    north.patch(f"notes/{last['id']}/", text="*Solid*")
    first, *_, last = (note["html"] for note in tree(north, match)["notes"])
    assert (first, last) == ("<p>- 1.7</p>\n", "<p><em>Solid</em></p>\n")


def test_a_members_markdown_comes_back_from_pgn(north, match):
    north.note(match, seq=E4, text="*Sharp*")
    [copy] = north.imported(north.get(f"matches/{match}/export/", **{"as": "pgn"}).content)["matches"]
    assert "<em>" in tree(north, copy)["notes"][0]["html"]


def test_two_editors_who_play_the_same_move_make_one_variation(north, south, match, chapter):
    first, second = (one.note(match, chapter, seq=E4, moves=["c5"]) for one in (north, south))
    assert first["id"] == second["id"]
    south.note(match, chapter, seq=E4, moves=["c5", "c3"], text="Alapin")
    north.note(match, chapter, seq=E4, moves=["e6"])
    open_line = north.note(match, chapter, parent=first["id"], moves=["Nf3", "d6"])
    assert outline(north, match, chapter=chapter) == "e4 (c5 (c3) Nf3 d6) (e6) e5"
    alapin = next(note for note in north.notes(match, chapter=chapter) if note["text"])
    tail = north.post(f"notes/{alapin['id']}/split/", ply=1).json()
    assert north.patch(f"notes/{open_line['id']}/", place=1).status_code == 200
    assert outline(south, match, chapter=chapter) == "e4 (c5 (Nf3 d6) c3) (e6) e5"
    assert [note["id"] for note in south.notes(match, chapter=chapter) if note["text"]] == [tail["id"]]


def test_an_undone_deletion_joins_the_moves_that_were_played_again(north, south, match, chapter):
    line = north.note(match, chapter, seq=E4, moves=["c5", "Nf3", "d6"], text="Najdorf")
    north.delete(f"notes/{line['id']}/")
    again = south.note(match, chapter, seq=E4, moves=["c5", "Nf3"])
    south.note(match, chapter, parent=again["id"], ply=1, text="Sicilian")
    south.note(match, chapter, parent=again["id"], moves=["Nc6"])
    assert north.post(f"notes/{line['id']}/restore/").status_code == 200
    assert outline(north, match, chapter=chapter) == "e4 (c5 Nf3 (Nc6) d6) e5"
    pgn = north.get(f"matches/{match}/export/", chapter=chapter, **{"as": "pgn"}).text
    assert "( 1... c5 { Sicilian } 2. Nf3 d6 { Najdorf } ( 2... Nc6 ) )" in " ".join(pgn.split())


def test_twins_of_two_members_are_shown_as_one_and_each_keeps_their_own(north, south, stranger, match):
    north.note(match, seq=E4, moves=["c5", "Nf3"], visibility="public")
    own = south.note(match, seq=E4, moves=["c5", "c3"])
    assert [outline(one, match) for one in (south, stranger)] == ["e4 (c5 (c3) Nf3) e5", "e4 (c5 Nf3) e5"]
    assert south.notes(match)[-1] == own
