"""Writing an exercise, solving it as a quiz, and that no route gives its answer away."""

import json

import pytest

from tests.support.client import refusal
from tests.support.studies import add_chapter, chapters, finished, new_study, quiz_from, routes_that_tell

PUZZLE = "[rules:dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]\n\n1. d2-e2 c4-c5\n2. f4-f5 c5-a5\n"


def summary(client, route, **change):
    reply = client.patch(f"{route}exercise/", **change) if change else client.get(f"{route}exercise/")
    shown = reply.raise_for_status().json()
    return " ".join(shown["asks"] + shown["warnings"])


def first_chapter(client, study):
    return f"studies/{study}/chapters/{next(iter(chapters(client, study)))}/"


@pytest.mark.parametrize(("who", "ending"), [("member", "gave up"), ("visitor", "solved")])
def test_no_route_tells_the_answer_before_the_quiz_is_finished(club, north, stranger, who, ending):
    quiz, reader = quiz_from(north), stranger if who == "member" else club.visitor()
    assert routes_that_tell(reader, quiz) == []

    wrong = reader.post(f"{quiz.route}quiz/attempts/", moves=["Qh5"]).json()
    assert (wrong["status"], "Too early" in wrong["comment"]) == ("wrong", True)
    assert "rim" in reader.post(f"{quiz.route}quiz/hint/").json()["hint"]
    assert reader.post(f"{quiz.route}quiz/attempts/", moves=["Na3"]).json()["status"] == "continue"
    assert refusal(reader.get(f"{quiz.route}tree/")) == (403, "forbidden")

    if ending == "solved":
        assert reader.post(f"{quiz.route}quiz/attempts/", moves=["Na3", "Nc4"]).json()["status"] == "solved"
    else:
        steps = reader.post(f"{quiz.route}quiz/answer/").json()["steps"]
        assert [step["text"] for step in steps] == ["Na3", "h6", "Nc4"]
    assert quiz.secret in reader.get(f"{quiz.route}tree/").text
    assert refusal(club.visitor().get(f"{quiz.route}tree/")) == (403, "forbidden")


def test_the_crawl_finds_the_answer_of_a_chapter_that_is_no_quiz(north, stranger):
    quiz = quiz_from(north, is_quiz=False)
    assert len(routes_that_tell(stranger, quiz)) > 20


def test_a_real_match_stays_public_but_its_quiz_does_not_name_it(north, south, stranger):
    match, study = finished(north, south), new_study(north)
    quiz, again = add_chapter(north, study, match, is_quiz=True), add_chapter(north, study, match)
    listed = chapters(stranger, study)
    assert [(one["title"], one["match"], one["closed"]) for one in listed.values()] == [
        ("Exercise", None, "quiz"),
        ("Exercise", None, "same_game"),
    ]
    for chapter in quiz, again:
        page = stranger.http.get(f"/studies/{study}/{chapter}/").text
        assert [word for word in (match, "south") if word in page] == []
    assert stranger.get(f"matches/{match}/tree/").status_code == 200
    stranger.post(f"studies/{study}/chapters/{quiz}/quiz/give-up/")
    assert [one["match"] for one in chapters(stranger, study).values()] == [match, match]


def test_a_quiz_cannot_close_the_import_of_someone_else(north, south, stranger):
    quiz = quiz_from(north, is_quiz=False)
    add_chapter(south, new_study(south), quiz.match, is_quiz=True)
    assert stranger.get(f"matches/{quiz.match}/tree/").status_code == 200


def test_a_quiz_on_a_match_with_secrets_waits_for_its_end_and_shows_one_seat(north, south, stranger):
    match, study = north.create(south, game="rummy"), new_study(north)
    route = f"studies/{study}/chapters/{add_chapter(north, study, match)}/"
    assert "still has secrets" in summary(north, route, goal={"kind": "win", "level": 1})
    assert refusal(stranger.get(f"{route}quiz/"))[1] == "not_allowed"
    south.act(match, "resign")
    last = north.get(f"{route}tree/").json()["nodes"][-1]["seq"]
    [seat] = north.post(f"{route}position/", at=last).json()["to_move"]
    seen, whole = (
        north.post(f"{route}position/", at=last, seat=seat, eyes=one).json() for one in ("seat", "all")
    )
    north.post(f"{route}notes/", seq=last, moves=seen["legal_moves"][:1])
    summary(north, route, seq=last, mark="start", goal=None)
    assert (
        stranger.get(f"{route}quiz/").json()["start"]["position"]["scene"] == seen["scene"] != whole["scene"]
    )


@pytest.mark.parametrize(
    ("text", "moves", "forms"),
    [
        ("1. e4 e5 2. Nf3 Nc6 *", ["Bc4", "d4"], ["pgn", "json"]),
        (PUZZLE, ["b4-b5", "b4-b3"], ["otn", "json"]),
    ],
    ids=["chess", "tafl"],
)
def test_marks_survive_files_and_clones(north, south, text, moves, forms):
    study = new_study(north, contributors=["south"])
    north.imported(text, study=study)
    route = first_chapter(north, study)
    seqs = [node["seq"] for node in north.get(f"{route}tree/").json()["nodes"]]
    answer, also = (north.post(f"{route}notes/", seq=seqs[2], moves=[move]).json()["id"] for move in moves)
    summary(north, route, seq=seqs[1], mark="start")
    summary(south, route, seq=seqs[2], hint="Look left")
    summary(south, route, seq=seqs[2], mark="start")  # and so no longer where north had it
    summary(north, route, parent=also, mark="answer")
    summary(south, route, parent=answer, mark="answer")
    asked = summary(north, route, parent=also, mark="also")
    assert asked.endswith(f"must find 1 move: {moves[0]}. It has 1 other right move, 1 hint.")
    assert chapters(north, study).popitem()[1]["is_quiz"]

    copies = [south.post(f"studies/{study}/clone/").json()["id"]]
    for form in forms:
        copies += south.imported(north.get(f"studies/{study}/export/", **{"as": form}).content)["studies"]
    assert [summary(south, first_chapter(south, copy)) for copy in copies] == [asked] * 3


def test_a_goal_goes_with_the_start_and_an_empty_exercise_is_warned_of(north):
    study = new_study(north)
    north.post(f"studies/{study}/chapters/", game="drop-four")
    route = first_chapter(north, study)
    assert summary(north, route).startswith("It asks for nothing")
    line = north.post(f"{route}notes/", seq=1, moves=["d", "d", "c"]).json()["id"]
    assert "2 moves" in summary(north, route)
    assert "1 move:" in summary(north, route, parent=line, ply=1, mark="end")
    summary(north, route, goal={"kind": "hold", "level": 2, "moves": 15})
    moved = summary(north, route, parent=line, ply=3, mark="start")
    assert moved.endswith("must not lose for 15 moves against the Casual bot.")
    [record] = map(json.loads, north.get(f"{route}export/").iter_lines())
    assert [note["commands"] for note in record["notes"]].count({"goal": "hold 2 15"}) == 1
    assert summary(north, route, goal=None).startswith("It asks for nothing")
    for change in {"mark": "end"}, {"seq": 1, "mark": "also"}, {"goal": {"kind": "win", "level": 9}}:
        assert refusal(north.patch(f"{route}exercise/", **change)) == (400, "bad_request")


def test_two_hints_that_are_written_at_once_are_both_kept(north, south):
    quiz = quiz_from(north, contributors=["south"])
    seq = north.get(f"{quiz.route}tree/").json()["nodes"][2]["seq"]
    for editor in north, south:
        summary(editor, quiz.route, seq=seq, hint=f"By {editor.name}", was_hint="Try the rim")
    assert north.post(f"{quiz.route}quiz/hint/").json()["hint"].split() == [
        *("<p>By", "north</p>"),
        *("<p>By", "south</p>"),
    ]


def test_a_goal_that_is_reached_opens_its_quiz(north, stranger):
    study = new_study(north)
    north.post(
        f"studies/{study}/chapters/", game="chess", options={"setup": "7k/6pp/8/8/8/8/8/R6K w - - 0 1"}
    )
    route = first_chapter(north, study)
    summary(north, route, goal={"kind": "win", "level": 1})
    [match] = {stranger.post(f"{route}quiz/play/").json()["match"] for _ in range(2)}
    assert stranger.post(f"{route}quiz/goal/").json() == {"is_reached": False}
    assert refusal(stranger.get(f"{route}tree/")) == (403, "forbidden")
    stranger.move(match, "Ra8#").raise_for_status()
    assert stranger.post(f"{route}quiz/goal/").json() == {"is_reached": True}
    assert stranger.get(f"{route}tree/").status_code == 200
