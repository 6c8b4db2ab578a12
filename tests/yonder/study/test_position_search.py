"""Finding the games that reached a position, and one player's moves from it."""

import html
import json
import re
from importlib import import_module

import pytest
from django.db import connection

import games
from games import lines
from tests.support.client import refusal
from tests.support.files import pinned
from tests.support.in_process import sweep
from yonder.accounts.models import User
from yonder.play.actions import imported_names
from yonder.play.models import ImportedName
from yonder.study.actions import indexing
from yonder.study.models import MatchPositions

# No other test opens with these pawns.
ONE_WAY, OTHER_WAY = "a3 h6 b3 g6", "b3 g6 a3 h6"


def finish(white, black, moves, **terms):
    match = white.create(black, game="chess", **terms)
    for number, move in enumerate(moves.split()):
        assert (white, black)[number % 2].move(match, move).status_code == 201
    black.act(match, "resign")
    return match


def bring(owner, moves, white="?", black="?", result="1-0", visibility="public"):
    file = f'[White "{white}"][Black "{black}"]\n{moves} {result}'
    [match] = owner.imported(file.encode(), visibility=visibility)["matches"]
    return match


def search(who, moves, game="chess", **body):
    reply = who.post(f"games/{game}/search/", moves=moves.split(), **body)
    assert reply.status_code == 200, reply.text
    return {one["match"]: one["seq"] for one in reply.json()["results"]}


def played(who, moves, **whose):
    reply = who.post("games/chess/position/", moves=moves.split(), explore=True, **whose)
    return [(row["text"], row["games"], row["wins"], row["draws"]) for row in reply.json()["played"]]


def test_any_order_of_moves_finds_matches_and_imports_at_that_position(club, north, south):
    ours, running = finish(north, south, f"{ONE_WAY} c3"), north.create(south, game="chess")
    north.move(running, "a3")
    theirs, unfinished = bring(south, OTHER_WAY), bring(south, f"{ONE_WAY} d3", result="*")
    found = search(club.visitor(), "b3 h6 a3 g6")
    assert list(found) == [unfinished, theirs, ours]
    boards = [north.state(match, at=seq)["view"]["fen"] for match, seq in found.items()]
    assert len(set(boards)) == 1
    assert list(search(north, "a3")) == [unfinished, ours]
    assert search(north, "")[ours] == 1
    assert search(north, ONE_WAY, game="crazyhouse") == {}


def test_a_position_is_found_at_any_depth_and_at_its_first_visit(north):
    match = bring(north, "a4 h5 " + "Nf3 Nf6 Ng1 Ng8 " * 15 + "Ra3 Rh6")
    assert search(north, "a4 h5") == {match: 4}
    end = north.state(match)["view"]["fen"]
    assert search(north, "", options={"fen": end}) == {match: 66}


def test_a_match_has_reached_its_start_but_not_what_was_taken_back(north, south):
    match = north.create(south, game="chess", line=[[0, "h4"], [1, "a5"]])
    north.move(match, "Rh3")
    south.act(match, "accept", offer=north.act(match, "offer_takeback").json()["seq"])
    north.move(match, "Rh2")
    south.act(match, "resign")
    found = [match in search(north, moves) for moves in ("h4", "h4 a5", "h4 a5 Rh3", "h4 a5 Rh2")]
    assert found == [False, True, False, True]


def test_a_set_up_finds_the_matches_that_began_there_and_those_that_came_to_it(club, north, south):
    game = games.load("drop-four")
    options = {"setup": game.write_position(lines.states(game, zip([0, 1] * 2, "gafb", strict=True))[-1])}
    began, came = north.create(south, options=options), north.create(south)
    for number, move in enumerate("fbga"):
        (north, south)[number % 2].move(came, move)
    reached = north.state(came)["seq"]
    for match in began, came:
        north.move(match, "c")
        south.act(match, "resign")
    assert search(north, "", game="drop-four", options=options) == {began: 1, came: reached}
    assert search(north, "g a f b c", game="drop-four").keys() == {began, came}
    visitor = club.visitor()
    assert f"/matches/{began}/replay/#1" in visitor.http.get("/games/drop-four/search/", params=options).text
    assert json.dumps(options["setup"]) in visitor.http.get("/games/drop-four/explorer/", params=options).text


def test_only_what_the_callers_archive_lists_is_found(club, north, south, stranger):
    private = finish(north, south, "c3 a6 f3", visibility="private")
    unlisted = finish(north, south, "c3 a6 f3", visibility="unlisted")
    own = bring(north, "c3 a6 f3", white="Hidden, H", visibility="private")
    seen = [set(search(who, "c3 a6")) for who in (north, south, stranger, club.visitor())]
    assert seen == [{private, unlisted, own}, {private, unlisted}, set(), set()]
    assert played(stranger, "c3 a6", player="north; Hidden") == []
    assert played(north, "c3 a6", player="north; Hidden") == [("f3", 3, [3, 0], 0)]
    for visibility, found in ("public", {own}), ("unlisted", set()):
        north.patch(f"matches/{own}/import/", visibility=visibility)
        assert set(search(stranger, "c3 a6")) == found


def test_a_match_with_secrets_is_found_only_when_it_is_over(north, south):
    deal = north.post("games/rummy/position/", moves=["?"]).json()["last"]["move"]
    match = north.create(south, game="rummy", line=[["chance", deal]])
    assert search(south, deal, game="rummy") == {}
    north.act(match, "resign")
    assert search(south, deal, game="rummy") == {match: 1}


@pytest.mark.parametrize("game", ["bughouse", "word-hunt", "drunkards-walk"])
def test_games_without_simple_turns_are_found_by_their_moves(north, game):
    [match] = north.imported(pinned(game))["matches"]
    *_, last = moves = [one for one in north.get(f"matches/{match}/tree/").json()["nodes"] if one["main"]][
        1:6
    ]
    line = {"moves": [one["move"] for one in moves], "actors": [one["actor"] for one in moves]}
    found = north.post(f"games/{game}/search/", options=north.state(match)["options"], **line).json()
    assert any(one["match"] == match and one["seq"] <= last["seq"] for one in found["results"])


@pytest.mark.parametrize("is_chapter", [False, True])
def test_a_deleted_import_leaves_the_index(north, is_chapter):
    name = f"Gone {is_chapter}"
    match, kept = bring(north, "g3 a6 f3", name, "Stays"), bring(north, "g3 a6 h3", "Stays")
    if is_chapter:
        north.post(f"studies/{north.post('studies/', title='Kept').json()['id']}/chapters/", match=match)
    assert north.delete(f"matches/{match}/import/").status_code == 204
    assert list(search(north, "g3 a6", player="Stays")) == [kept]
    assert not MatchPositions.objects.filter(match=match).exists()
    assert ImportedName.objects.filter(text=name).exists() == is_chapter


def test_a_search_does_not_wait_for_the_follower(north, south):
    match = finish(north, south, "f3 a6 h3")
    MatchPositions.objects.filter(match=match).delete()
    assert list(search(north, "f3 a6 h3")) == [match]


def test_the_next_page_is_fetched_with_get_or_with_the_same_post(north):
    file = "\n".join(f'[White "Pager"][Round "{n}"]\nNa3 a6 1-0\n' for n in range(52))
    matches = north.imported(file.encode())["matches"]
    bring(north, "Na3 a6", black="Pager")
    body = {"moves": ["Na3", "a6"], "player": "Pager", "side": 0}
    first = north.post("games/chess/search/", **body).json()
    for rest in north.http.get(first["next"]).json(), north.http.post(first["next"], json=body).json():
        assert [one["match"] for one in first["results"] + rest["results"]] == matches[::-1]
        assert rest["next"] is None


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"moves": ["e4", "e4"]}, 422, "Move 2, e4"),
        ({"options": {"size": 3}}, 400, "no option 'size'"),
        ({"options": {"fen": "8/8"}}, 400, "fen"),
        ({"side": 0}, 400, "name a player"),
        ({"player": "north", "side": 2}, 400, "0 to 1"),
        ({"player": ["north"]}, 400, "player"),
    ],
)
def test_a_bad_search_is_told_its_cause(north, body, status, cause):
    reply = north.post("games/chess/search/", **body)
    assert (refusal(reply)[0], cause in reply.json()["detail"]) == (status, True)


def test_a_member_is_found_under_all_their_names_and_by_side(club, north):
    [magnus] = club.members("m.lindqvist")
    User.objects.filter(username=magnus.name).update(former_names=["DrNyk", "south"])
    listed = magnus.post("account/names/", name="Måns Lindqvist").json()["id"]
    here = finish(magnus, north, "Nh3 a6 e4")
    theirs = [
        bring(north, "Nh3 a6 e4", "Lindqvist, M", result="1/2-1/2"),
        bring(north, "Nh3 a6 e4", "LINDQVIST, Mans", result="*"),
        bring(north, "Nh3 a6 d4", "drnyk", result="0-1"),
    ]
    as_black = bring(north, "Nh3 a6 c4", black="Mans Lindqvist")
    for other in "Lindqvist, Måns Erik", "Lindqvist", "south":
        bring(north, "Nh3 a6 g4", other)
    assert set(search(north, "Nh3 a6", player=magnus.name)) == {here, *theirs, as_black}
    assert list(search(north, "Nh3 a6", player=magnus.name, side=1)) == [as_black]
    assert played(north, "Nh3 a6", player=magnus.name, side=0) == [("e4", 3, [1, 0], 1), ("d4", 1, [0, 1], 0)]
    assert played(north, "Nh3 a6", player="erik; DrNyk;") == [("g4", 1, [1, 0], 0), ("d4", 1, [0, 1], 0)]

    north.delete(f"account/names/{listed}/")
    assert "Måns Lindqvist" in club.logged_in(magnus.name).http.get("/accounts/names/").text
    magnus.delete(f"account/names/{listed}/")
    assert magnus.get("account/names/").json()["results"] == []
    assert search(north, "Nh3 a6", player=magnus.name, side=1) == {}


def test_the_page_takes_moves_options_or_a_key(club, north):
    match, visitor = bring(north, "Nc3 h5 Nb1", "<b>Bold</b>"), club.visitor()
    position = north.post("games/chess/position/", moves=["Nc3", "h5"], explore=True).json()
    for query in (
        {"moves": "Nc3 h5"},
        {"key": position["key"]},
        {"fen": north.state(match, at=4)["view"]["fen"]},
    ):
        page = visitor.http.get("/games/chess/search/", params=query).text
        assert (f"/matches/{match}/replay/#4" in page, "<b>Bold" in page) == (True, False)
    assert "explorer/#1/0:b1c3" in visitor.http.get("/games/chess/search/?moves=Nc3").text
    assert "32 hexadecimal" in visitor.http.get("/games/chess/search/?key=x").text


def preparations(client, path):
    return re.findall(r'href="([^"]+)">Prepare against ([^<]+)', html.unescape(client.http.get(path).text))


def test_a_pairing_links_to_the_opponents_games_in_the_sides_that_they_will_have(club, event, league):
    cup = event(2, game="tafl", options={"size": 7})
    first, second = cup.pair(1)[0]["players"]
    reader, path = club.logged_in(first), f"/{cup.route}rounds/"
    [(link, words)] = preparations(reader, path)
    assert (link, words.split()[0]) == (f"/games/tafl/explorer/?size=7&player={second}&side=1&seat=0", second)
    assert reader.http.get(link).status_code == 200
    assert preparations(club.visitor(), path) == []

    [division] = league(2, game="chess", legs=2, clock={"initial": 600}).start(1)
    [fixture] = division.fixtures()
    found = preparations(reader, path := f"/{division.route}fixtures/{fixture['id']}/")
    assert {words for _, words in found} == {f"{second} (White)", f"{second} (Black)"}
    division.rule(fixture, first)
    assert preparations(reader, path) == []


def upgrade():
    with connection.cursor() as cursor:
        cursor.execute(import_module("yonder.study.migrations.0008_search_by_position").READ_AGAIN)
    sweep()


@pytest.mark.parametrize("redo", [indexing.rebuild, upgrade])
def test_the_index_is_made_again_from_the_logs(north, south, redo):
    opening = f"d3 h5 {'Kd2' if redo is upgrade else 'Qd2'}"
    matches = [finish(north, south, f"{opening} a6"), bring(north, opening, "Again")]
    MatchPositions.objects.update(keys=[], buckets=[])
    ImportedName.objects.update(fragments=[])
    redo()
    imported_names.rebuild()
    assert list(search(north, opening, player="Again; south")) == matches[::-1]
    assert played(north, opening) == [("a6", 1, [1, 0], 0)]
