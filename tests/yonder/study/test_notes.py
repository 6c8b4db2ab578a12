import pytest

from tests.support.client import refusal
from tests.support.files import HOSTILE
from tests.yonder.study.trees import E4, E5, outline


def test_a_note_has_the_contracts_shape_and_leaves_the_log_alone(north, match):
    before = north.state(match)
    marks = [{"from": "c7", "to": "c5", "colour": "green"}]
    note = north.note(match, seq=E4, moves=["c5", "Nf3"], text="*Sharp*", glyphs=["!?"], marks=marks)
    expected = {"seq": E4, "parent": None, "author": "north", "moves": ["c7c5", "g1f3"], "text": "*Sharp*"}
    assert note.items() >= (expected | {"glyphs": ["!?"], "marks": marks, "visibility": "private"}).items()
    child = north.note(match, parent=note["id"], moves=["d6"])
    changed = north.patch(f"notes/{child['id']}/", text="Najdorf", moves=["d6", "d4"]).json()
    assert (changed["seq"], changed["moves"]) == (E4, ["d7d6", "d2d4"])
    assert north.notes(match) == [note, changed]
    assert north.state(match) == before


@pytest.mark.parametrize(
    ("fields", "status", "named"),
    [
        ({"seq": E4, "moves": ["c5", "e6"]}, 422, "Move 2, e6"),
        ({"seq": E4, "moves": ["0000"]}, 422, "cannot pass"),
        ({"seq": E4, "moves": ["c5"], "actors": [0]}, 422, "not your turn"),
        ({"seq": 99}, 400, "seq"),
        ({"parent": 10**9}, 400, "parent"),
        ({"text": "where?"}, 400, "seq"),
        ({"seq": E4, "moves": [1]}, 400, "moves"),
        ({"seq": E4, "glyphs": ["<b>"]}, 400, "glyphs"),
        ({"seq": E4, "marks": [{"from": '"/>', "colour": "red"}]}, 400, "marks"),
        ({"seq": E4, "text": "x" * 20_001}, 400, "20,000"),
        ({"seq": E4, "shared_with": ["nobody"]}, 400, "nobody"),
    ],
    ids=range(11),
)
def test_a_bad_note_is_refused_with_its_cause(north, match, fields, status, named):
    reply = north.post(f"matches/{match}/notes/", **fields)
    assert (reply.status_code, named in reply.json()["detail"], north.notes(match)) == (status, True, [])


def test_notes_are_private_shared_or_public(club, north, south, stranger, match):
    secret = north.note(match, seq=E4, text="private")
    north.note(match, seq=E4, text="shared", visibility="shared", shared_with=["South"])
    public = north.note(match, seq=E4, text="public", visibility="public")
    north.note(match, parent=secret["id"], text="under a private one", visibility="public")
    for reader, texts in (south, ["shared", "public"]), (stranger, ["public"]), (club.visitor(), ["public"]):
        assert [note["text"] for note in reader.notes(match)] == texts
        for route in "tree/", "export/", "export/?as=pgn":
            assert "private one" not in reader.http.get(f"/api/v1/matches/{match}/{route}").text
    assert refusal(south.patch(f"notes/{secret['id']}/", text="x")) == (404, "not_found")
    assert refusal(south.post(f"matches/{match}/notes/", parent=secret["id"])) == (400, "bad_request")
    assert refusal(south.patch(f"notes/{public['id']}/", text="x")) == (403, "forbidden")
    assert refusal(south.delete(f"notes/{public['id']}/")) == (403, "forbidden")
    north.patch(f"matches/{match}/notes/", visibility="public")
    assert len(stranger.notes(match)) == 4


def test_players_see_only_their_own_notes_until_the_match_is_over(north, south, stranger, running):
    stranger.note(running, seq=E5, moves=["Qh5"], text="advice", visibility="public")
    south.note(running, seq=E5, text="a plan", visibility="public")
    assert north.notes(running) == []
    assert [note["text"] for note in south.notes(running)] == ["a plan"]
    for route in f"matches/{running}/export/", f"matches/{running}/tree/":
        assert ["advice" in reader.get(route).text for reader in (stranger, north)] == [True, False]
    south.act(running, "resign")
    assert len(north.notes(running)) == 2


def test_variations_are_promoted_reordered_deleted_and_restored(north, match):
    sicilian = north.note(match, seq=E4, moves=["c5", "Nf3", "d6"], text="at its end")
    french, caro = (north.note(match, seq=E4, moves=[move]) for move in ("e6", "c6"))
    closed = north.note(match, parent=sicilian["id"], ply=1, moves=["Nc3"])
    assert outline(north, match) == "e4 (c5 (Nc3) Nf3 d6) (e6) (c6) e5"
    north.patch(f"notes/{caro['id']}/", place=1)
    north.patch(f"notes/{closed['id']}/", place=0)
    assert outline(north, match) == "e4 (c5 (Nf3 d6) Nc3) (c6) (e6) e5"
    assert [note["moves"] for note in north.notes(match) if note["text"]] == [["g1f3", "d7d6"]]
    assert refusal(north.patch(f"notes/{sicilian['id']}/", moves=["d5"])) == (422, "illegal")

    north.delete(f"notes/{closed['id']}/")
    assert north.delete(f"notes/{sicilian['id']}/").status_code == 204
    north.patch(f"notes/{french['id']}/", place=0)
    assert outline(north, match) == "e4 (e6) (c6) e5"
    north.post(f"notes/{sicilian['id']}/restore/")
    assert outline(north, match) == "e4 (c5 Nf3 d6) (e6) (c6) e5"


def test_nobody_loses_a_note_because_the_one_it_hangs_on_goes(north, south, match):
    theirs = north.note(match, seq=E4, moves=["c5", "Nf3", "d6"], text="mine", visibility="public")
    south.note(match, parent=theirs["id"], ply=1, moves=["c3"], text="Alapin")
    north.delete(f"notes/{theirs['id']}/")
    assert (outline(north, match), outline(south, match)) == ("e4 e5", "e4 (c5 c3) e5")
    assert [note["text"] for note in south.notes(match)] == ["", "Alapin"]


def test_variations_nest_to_the_limit_and_no_further(north, match):
    dance, place = ["Nf3", "Nf6", "Ng1", "Ng8"], {"seq": E5}
    pawns = [f"{file}{rank}" for file in "abcdgh" for rank in "36"]
    lines = [move for pair in zip(pawns[::2], pawns[1::2], strict=True) for move in (*dance * 3, *pair)]
    lines += [move for pawn in "abcd" for move in (f"{pawn}4", f"{pawn}5", *dance * 3)]
    for depth, move in enumerate(lines[:100]):
        made = north.post(f"matches/{match}/notes/", moves=[move, lines[depth + 1]], **place)
        assert made.status_code == 201, made.text
        place = {"parent": made.json()["id"], "ply": 1}
    assert refusal(north.post(f"matches/{match}/notes/", moves=[lines[100]], **place)) == (413, "too_large")


def test_the_annotator_picks_a_roll_or_has_one_drawn(north, south):
    match = north.create(south, game="drunkards-walk")
    position = north.post(f"matches/{match}/position/", at=1).json()
    assert len(position["picks"]) == 1 + 36
    assert north.note(match, seq=1, moves=["roll:2,3"])["actors"] == ["chance"]
    drawn = {north.note(match, seq=1, moves=["?"])["moves"][0] for _ in range(8)}
    assert len(drawn) > 1  # and so not the match's own dice
    assert drawn <= {pick["move"] for pick in position["picks"][1:]}


def test_a_running_match_gives_no_secret_away_to_a_note_or_a_viewpoint(north, south, stranger):
    match = north.create(south, game="rummy")
    state = south.state(match)
    for asker in south, stranger:
        own = asker.state(match)["scene"]["pieces"]
        for asked in {"eyes": "all"}, {"eyes": "seat", "seat": 0}:
            assert asker.post(f"matches/{match}/position/", **asked).json()["scene"]["pieces"] == own
            assert "deck:" not in asker.get(f"matches/{match}/tree/", **asked).text
        for route in "notes", "position":
            tried = asker.post(f"matches/{match}/{route}/", seq=state["seq"], moves=["draw"])
            assert refusal(tried) == (422, "not_allowed")
    hand = north.state(match)["view"]["hands"][0]
    picture = stranger.http.get(f"/matches/{match}/position.svg?eyes=all&seat=0&moves=draw").text
    assert [card for card in [*hand, state["view"]["discards"][0]] if f'"#card-{card}"' in picture] == list(
        state["view"]["discards"]
    )

    south.act(match, "resign")
    seen = {
        (eyes, seat): set(
            stranger.post(f"matches/{match}/position/", eyes=eyes, seat=seat).json()["scene"]["pieces"]
        )
        for eyes, seat in [("all", 1), ("seat", 0), ("seat", 1), ("spectator", 0)]
    }
    assert [set(hand) <= cards for cards in seen.values()] == [True, True, False, False]


def test_markup_in_a_comment_stays_text(north, match):
    north.note(match, seq=E4, text=f"**b** [x](javascript:alert(1)) ![i](http://a.example/i.png) {HOSTILE}")
    [note] = north.get(f"matches/{match}/tree/").json()["notes"]
    assert "<strong>b</strong>" in note["html"]
    assert not any(markup in note["html"] for markup in ("<script", "<img", 'href="javascript'))
