"""A study is no way round the homework that was set from it."""

import pytest

from tests.support.classes import make_class
from tests.support.client import refusal
from tests.support.studies import chapters, quiz_from, routes_that_tell

START = ["e4", "e5"]


@pytest.fixture
def group(club):
    return make_class(club, pupils=2)


def assign(group, quiz):
    made = group.coach.post(f"classes/{group.id}/assignments/", study=quiz.study, due="2099-01-01T10:00Z")
    return made.raise_for_status().json()["id"]


def solve(pupil, assignment, quiz):
    tried = pupil.post(f"assignments/{assignment}/attempts/", chapter=quiz.chapter, moves=["Na3", "Nc4"])
    assert tried.json()["status"] == "solved"


@pytest.mark.parametrize("is_quiz", [True, False])
def test_no_route_tells_the_answer_while_the_homework_is_open(club, group, stranger, is_quiz):
    quiz, (quick, slow) = quiz_from(group.coach, is_quiz), group.pupils
    slow.post(f"{quiz.route}quiz/give-up/")  # before it was homework
    assignment = assign(group, quiz)
    solve(quick, assignment, quiz)
    assert quiz.secret in quick.get(f"{quiz.route}tree/").text

    for reader in slow, stranger, club.visitor():
        for name, body in ("give-up", {}), ("answer", {}), ("hint", {}), ("attempts", {"moves": ["Na3"]}):
            assert refusal(reader.post(f"{quiz.route}quiz/{name}/", **body)) == (403, "forbidden")
        assert routes_that_tell(reader, quiz) == []
    assert f"/assignments/{assignment}/" in slow.http.get(f"/studies/{quiz.study}/{quiz.chapter}/").text

    own = make_class(club, pupils=1, coach=stranger)
    taken = stranger.post(f"classes/{own.id}/assignments/", study=quiz.study, due="2099-01-01T10:00Z")
    assert refusal(taken) == (403, "forbidden")

    with club.database() as database:
        database.execute("UPDATE classes_assignment SET due = now() WHERE id = %s", [assignment])

    def closed():
        return [chapters(one, quiz.study)[quiz.chapter]["closed"] for one in (quick, slow, club.visitor())]

    assert closed() == [None, "homework", "homework"]
    solve(slow, assignment, quiz)
    assert closed() == [None, None, "quiz" if is_quiz else None]


def test_homework_from_the_study_of_another_closes_it_only_to_the_pupils(club, group, north):
    quiz = quiz_from(north)
    assign(group, quiz)
    readers = group.pupils[0], club.visitor()
    assert [chapters(one, quiz.study)[quiz.chapter]["closed"] for one in readers] == ["homework", "quiz"]


def test_the_engine_and_the_explorer_refuse_a_pupil_the_position_of_their_homework(group):
    quiz, pupil = quiz_from(group.coach), group.pupils[0]
    assignment = assign(group, quiz)
    seats = [{"user": pupil.name}, {"bot": 1}]
    own = pupil.post("matches/", game="chess", seats=seats, line=[[0, "e2e4"], [1, "e7e5"]]).json()["id"]
    setup = pupil.post("games/chess/position/", moves=START).json()["setup"]

    def refused():
        replies = [pupil.post("games/chess/advice/", moves=[*START, *more]) for more in ([], ["Na3"], ["a3"])]
        replies.append(pupil.post("games/chess/advice/", options={"setup": setup}))
        replies += [pupil.post(f"matches/{own}/hint/"), pupil.post("games/chess/search/", moves=START)]
        replies.append(pupil.post("games/chess/position/", moves=START, explore=True))
        return ["Your homework has this position" in reply.text for reply in replies]

    assert all(refused())
    assert pupil.post("games/chess/position/", moves=["d4"], explore=True).json()["played"] is not None
    solve(pupil, assignment, quiz)
    assert not any(refused())


def test_private_notes_stay_out_of_homework(group):
    coach, quiz = group.coach, quiz_from(group.coach)
    start = coach.get(f"{quiz.route}tree/").json()["nodes"][2]["seq"]
    coach.post(f"{quiz.route}notes/", seq=start, text="Too hard for them", visibility="private")
    shown = group.pupils[0].get(f"assignments/{assign(group, quiz)}/").raise_for_status()
    assert "Too hard" not in shown.text

    answer = coach.post(f"{quiz.route}notes/", seq=start, moves=["Nf3"], visibility="private").json()["id"]
    [warning] = coach.patch(f"{quiz.route}exercise/", parent=answer, mark="answer").json()["warnings"]
    assert "not shown to readers" in warning
    again = coach.post(f"classes/{group.id}/assignments/", study=quiz.study, due="2099-02-01T10:00Z")
    assert "readers do not see" in again.json()["detail"]
