"""The archive, the explorer, and playing on from a position."""

import pytest

from records.verify import verify
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.files import moves, read

OPTIONS = {"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"}  # no other test starts from here


def finish(first, second, played, loser, **terms):
    match = first.create(second, game="chess", options=OPTIONS, **terms)
    for number, move in enumerate(played.split()):
        (first, second)[number % 2].move(match, move)
    if loser:
        loser.act(match, "resign")
    else:
        second.act(match, "accept", offer=first.act(match, "offer_draw").json()["seq"])
    return match


@pytest.fixture(scope="module")
def league(club):
    east, west, third = club.members("east", "west", "third")
    return {
        "won": finish(east, west, "Nf3 Nf6 Nc3", west),
        "lost": finish(third, east, "Nc3 Nf6 Nf3", east),
        "drawn": finish(east, west, "Nf3 d5", None),
        "unlisted": finish(west, third, "Nf3 Nf6", west, visibility="unlisted"),
        "imported": east.imported(
            b'[Event "Spring Cup"][Date "1999.04.02"][White "east"][Black "Zed"] 1. e4 0-1',
            visibility="public",
        )["matches"][0],
    }


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"player": "EAST"}, "drawn lost won"),
        ({"player": "east", "opponent": "west"}, "drawn won"),
        ({"player": "east", "result": "win"}, "won"),
        ({"player": "east", "result": "loss"}, "lost"),
        ({"player": "west", "result": "draw", "game": "chess"}, "drawn"),
        ({"player": "east", "game": "tafl"}, ""),
        ({"player": "zed", "origin": "imports", "result": "win"}, "imported"),
        ({"event": "spring c"}, "imported"),
        ({"since": "1999-04-02", "until": "1999-04-02"}, "imported"),
        ({"player": "east", "until": "2001-01-01"}, ""),
    ],
)
def test_the_archive_filters(stranger, league, filters, found):
    wanted = [league[name] for name in found.split()]
    assert [match["id"] for match in stranger.get("matches/", **filters).json()["results"]] == wanted
    page = stranger.http.get("/archive/", params=filters).text
    assert {match for match in league.values() if match in page} == set(wanted)


def test_a_filter_that_makes_no_sense_is_explained(stranger):
    assert "name a player" in stranger.http.get("/archive/?result=win").text
    assert refusal(stranger.get("matches/", since="yesterday")) == (400, "bad_request")


def test_the_explorer_counts_each_public_match_once_and_by_position(club, league):
    def played(*line):
        reply = club.visitor().post("games/chess/position/", options=OPTIONS, moves=line, explore=True)
        return [(row["text"], row["games"], row["wins"], row["draws"]) for row in reply.json()["played"]]

    eventually(lambda: sum(games for _, games, *_ in played()) == 3)
    assert played() == [("Nf3", 2, [1, 0], 1), ("Nc3", 1, [1, 0], 0)]
    first, second = club.members("east", "west")
    finish(first, second, "Nf3 Nf6 Nc3 d5", first)
    assert eventually(lambda: played("Nc3", "Nf6", "Nf3")) == [("d5", 1, [0, 1], 0)]
    assert played()[0] == ("Nf3", 3, [1, 1], 1)


def test_a_match_plays_on_from_a_position_unrated(north, south):
    line = [[0, "e4"], [1, "0000"]]
    match = north.create(south, game="chess", line=line)
    north.note(match, seq=1, moves=["Nf3"])
    assert "1. e4 -- ( 1... -- 2. Nf3 ) *" in north.get(f"matches/{match}/export/", **{"as": "pgn"}).text
    assert north.move(match, "d4").status_code == 201
    assert refusal(south.move(match, "0000")) == (422, "illegal")
    south.act(match, "resign")
    assert verify(north.get(f"matches/{match}/export/").json()).seed
    assert moves(read(north.get(f"matches/{match}/export/", **{"as": "pgn"}).content)[0]) == "e2e4 0000 d2d4"
    seats = [{"user": "north"}, {"bot": 1}]
    for terms, status in ({"rated": True}, 400), ({"line": [[1, "e5"]]}, 422), ({"line": ["e4"]}, 400):
        assert (
            north.post("matches/", game="chess", seats=seats, **{"line": line} | terms).status_code == status
        )


def test_the_line_before_a_match_with_secrets_stays_hidden(north, south):
    deal = north.post("games/rummy/position/", moves=["?"]).json()["last"]["move"]
    match = north.create(south, game="rummy", line=[["chance", deal]])
    assert set(north.state(match)["view"]["hands"][0]) == set(deal[5:].split(",")[:20:2])
    assert deal not in south.get(f"matches/{match}/events/").text + south.get(f"matches/{match}/tree/").text


def test_the_archive_finds_a_tournaments_matches_by_part_of_its_name(event, stranger):
    cups = {name: event(2, name=name).pair(1)[0]["matches"][0] for name in ("Yule 100% Cup", "Yule Shield")}

    def found(part):
        return {match["id"] for match in stranger.get("matches/", event=part).json()["results"]}

    assert found("YULE") == set(cups.values())
    assert found("e 100%") == {cups["Yule 100% Cup"]}
    assert found("yule%") == set()
