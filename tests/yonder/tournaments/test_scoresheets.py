"""An arbiter attaches the moves of a game that was played at a real board."""

import json

import pytest

from records.models import Match
from tests.support.client import refusal
from tests.support.event_files import download, fault, verified
from tests.support.events import Event
from yonder.accounts.models import User
from yonder.club.actions.erasure import erase

MATE = "1. f3 e5 2. g4 Qh4#"


class Board:
    """A against B, in the only round."""

    def __init__(self, event, **terms):
        self.cup = event(2, **{"game": "chess", "rounds": 1, "venue": "over_the_board"} | terms)
        [self.pairing] = self.cup.pair(1)
        self.route = f"pairings/{self.pairing['id']}/"

    def attach(self, moves):
        return self.cup.organiser.post(f"{self.route}scoresheet/", moves=moves)

    def attached(self, moves):
        reply = self.attach(moves)
        assert reply.status_code == 201, reply.text
        return reply.json()["scoresheet"]["match"]

    def rule(self, *winners, **more):
        return self.cup.rule(self.pairing, *winners, **more).json()


@pytest.fixture
def board(event):
    return Board(event)


def test_the_pages_and_files_have_it_under_the_pairings_names_and_result(club, board):
    match = board.attached('[White "Mr A"]\n[WhiteBorn "1999"]\n\n1. e4 {Hush} e5 (1... c5) *')
    board.rule("B")
    assert f"/matches/{match}/" in board.cup.page("rounds/1/")
    assert "Replace the scoresheet" in board.cup.page(board.route, club.logged_in("director"))
    pgn, record = board.cup.file("pgn"), json.loads(board.cup.file("json"))
    for words in '[Event "Cup"]', '[Round "1"]', '[White "A"]', '[Black "B"]', "1. e4 e5 0-1":
        assert words in pgn
    assert (record["players"], record["outcome"]["winners"], record["notes"]) == (["A", "B"], [1], [])
    assert "Born" not in pgn
    assert "its scoresheet's moves are legal, and do not end the game" in verified(board.cup)
    file = download(board.cup)
    file["records"][0]["events"][2]["move"] = "e2e5"
    assert f"record {match}: event 3" in fault(file)


def test_it_is_replaced_and_removed_with_its_import(board):
    first = board.attached("e4 e5")
    assert board.attached("1. e4 e5") == first
    second = board.attached(MATE)
    assert [one.id for one in Match.objects.filter(id__in=[first, second])] == [second]
    assert "scoresheet" not in board.cup.organiser.delete(f"{board.route}scoresheet/").json()
    assert not Match.objects.filter(id=second).exists()
    assert [line.split()[-1] for line in board.cup.trail()] == ["attached.", "replaced.", "removed."]


def test_one_whose_import_is_deleted_is_no_longer_attached(board):
    board.cup.organiser.delete(f"matches/{board.attached(MATE)}/import/").raise_for_status()
    assert "scoresheet" not in board.rule("B")
    assert "Games replayed: 0." in verified(board.cup)


def test_moves_that_will_not_do_are_refused_with_the_cause(board):
    board.rule("A")
    for moves, words in {
        "1. e4 e5 2. Ke3": "Move 2. Ke3",
        MATE: "the game is won by B, but the result that was entered is: won by A",
        "1. e4 e5 1/2-1/2": "the game is drawn",
        "1. e4 1-0\n\n1. d4 1-0": "A second game begins on line 3",
        '[White "B"]\n[Black "A"]\n\n1. e4': "the other way round",
        '[Variant "Crazyhouse"]\n\n1. e4': "It is not Chess",
        '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n\n1. e4': "starting position",
        '[Event "Cup"]\n\n1-0': "no moves",
    }.items():
        reply = board.attach(moves)
        assert (refusal(reply), words in reply.json()["detail"]) == ((400, "bad_request"), True), reply.text


def test_a_later_result_that_contradicts_it_is_flagged_and_counts(board):
    board.attached(MATE)
    conflict = board.rule("A")["scoresheet"]["conflict"]
    assert conflict in board.cup.page("rounds/1/")
    assert conflict in verified(board.cup)
    assert '[Result "1-0"]' in board.cup.file("pgn")
    assert board.rule("B")["scoresheet"]["conflict"] is None
    assert "are legal, and end the game" in verified(board.cup)


def test_an_erased_member_is_not_named_on_it(club, organisers):
    members = club.members("sheet-writer", "sheet-reader")
    board = Board(lambda _, **terms: Event(organisers[0], members, **terms))
    match = board.attached(MATE)
    board.rule("sheet-reader")
    erase(User.objects.get(username="sheet-writer"))
    assert "sheet-writer" not in organisers[0].get(f"matches/{match}/export/").text + board.cup.file("event")
    assert "Games replayed: 1." in verified(board.cup)


def test_any_game_takes_one(event):
    board = Board(event, game="drop-four")
    board.rule("A")
    assert board.cup.organiser.state(board.attached("a b a b a b a"))["outcome"]["winners"] == [0]
    assert "Games replayed: 1." in verified(board.cup)


def test_a_pairing_that_was_played_here_takes_none(event):
    board = Board(event, venue="online")
    board.cup.lose(board.pairing["matches"][0], "A")
    assert "has its moves already" in board.attach(MATE).json()["detail"]
