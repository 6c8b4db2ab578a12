"""Setting homework, solving it, and its results."""

import csv
import random
from datetime import timedelta

import pytest
from django.utils import timezone

import games
from games import lines
from records.exercises.exercise import Branch, Exercise
from records.exercises.judging import judge_own, opening
from tests.support.classes import make_class
from tests.support.homework import (
    add_exercise,
    add_goal,
    assign,
    exercise_route,
    in_hours,
    mark,
    opening_study,
    write,
)
from tests.support.in_process import queries_for, sweep
from tests.support.studies import add_chapter, agree, finished, new_study, notices
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.classes.actions import homework
from yonder.classes.models import Assignment
from yonder.exercises.models import StoredExercise
from yonder.play.tasks.bots import play_bot
from yonder.study.queries import solving

LINE = ["e2e4", "e7e5", "g1f3"]


@pytest.fixture
def school(club):
    made = make_class(club, ["=Ada", "Ben"])
    made.coach.http.cookies = club.logged_in(made.coach.name).http.cookies  # for the pages
    return made


def results(school, route):
    return school.coach.get(f"{route}results/").raise_for_status().json()["results"]


def counts(school, route):
    return [(row["solved"], row["attempts"]) for row in results(school, route)]


def told(pupil):
    return [notice["text"] for notice in reversed(notices(pupil, "homework"))]


def test_a_pupil_solves_a_private_study_and_is_sent_no_answer(school):
    study, chapter = opening_study(school.coach)
    route, (ada, ben) = assign(school, study), school.pupils

    def attempt(*moves, **more):
        return ada.post(f"{route}attempts/", chapter=chapter, moves=moves, **more)

    [exercise] = (listed := ada.get(route)).json()["exercises"]
    assert exercise["chapter"] == chapter
    assert "<strong>centre</strong>" in exercise["task"]
    assert "e2e4" not in listed.text
    for text in listed.text, ada.http.get(exercise["url"]).raise_for_status().text, attempt().text:
        assert not any(secret in text for secret in ("e7e5", "Free the bishop", "The edge"))
    assert ada.get(f"{exercise_route(ada, route)}answer/").status_code == 403
    assert ada.get(f"studies/{study}/").status_code == 404

    assert attempt("e2e5").json()["code"] == "illegal"
    wrong = [attempt("a2a4", key="once").json() for _ in range(2)][-1]
    assert (wrong["status"], wrong["reply"], wrong["comment"]) == (
        "wrong",
        None,
        "<p>The edge can wait</p>\n",
    )
    assert [attempt("e2e4").json()[name] for name in ("status", "reply")] == ["continue", "e7e5"]
    assert counts(school, route) == [(0, 1), (0, 0)]
    assert [attempt(*moves).json()["status"] for moves in (LINE, LINE[::2], ["h2h4"])] == [
        "solved",
        "solved",
        "wrong",
    ]
    assert counts(school, route) == [(1, 2), (0, 0)]
    assert [row["pupil"] for row in results(school, route)] == [ada.name, ben.name]
    assert [step["move"] for step in ada.get(f"{exercise_route(ada, route)}answer/").json()["steps"]] == LINE
    assert ben.get(f"{exercise_route(ada, route)}answer/").status_code == 403

    tries = school.coach.get(f"{exercise_route(ada, route)}tries/{ada.name}/").json()["results"]
    assert [(one["kind"], one["moves"]) for one in tries] == [
        ("wrong", ["a4"]),
        ("solved", ["e4", "e5", "Nf3"]),
    ]
    assert (
        "a4"
        in school.coach.get(f"{route}tries/{tries[0]['id']}/", at=1).json()["position"]["scene"]["pieces"]
    )
    assert ada.name not in ben.http.get(f"/{route}").raise_for_status().text


def test_hints_giving_up_and_lateness_show_in_the_file(school):
    study, chapter = opening_study(school.coach)
    route, (ada, ben) = assign(school, study, hours=-1), school.pupils
    hints = [ada.post(f"{exercise_route(ada, route)}hints/").json()["hint"] for _ in range(2)]
    assert "Free the bishop" in hints[1]
    ada.post(f"{route}attempts/", chapter=chapter, moves=LINE)
    assert (
        ben.post(f"{exercise_route(ada, route)}hints/", moves=["d2d4"]).status_code == 422
    )  # which counts as a try
    assert ben.post(f"{exercise_route(ada, route)}give-up/").status_code == 204
    ben.post(f"{route}attempts/", chapter=chapter, moves=LINE)
    assert results(school, route)[0]["exercises"][0]["hints"] == 1

    def table():
        text = school.coach.http.get(f"/{route}results.csv").content.decode("utf-8-sig")
        return list(csv.reader(text.splitlines()))

    assert table() == [
        ["Pupil", "Login", "Solved", "Tries", "Open the game"],
        ["'=Ada", ada.name, "1", "1", "Solved first try, with a hint, late"],
        ["Ben", ben.name, "0", "1", "Gave up after 1 wrong try, late"],
    ]
    school.coach.patch(route, due=in_hours(5)).raise_for_status()
    assert table()[1][-1] == "Solved first try, with a hint"


def test_editing_the_study_changes_nothing_until_an_update_and_records_stay(school):
    coach, ada = school.coach, school.pupils[0]
    study, first = opening_study(coach)
    second, third = (add_exercise(coach, study, ["d"], "drop-four", title) for title in ("Second", "Third"))
    route = assign(school, study)
    for chapter, moves in (first, LINE), (second, ["d"]):
        ada.post(f"{route}attempts/", chapter=chapter, moves=moves)
    old = ada.get(route).json()["exercises"]
    write(coach, study, first, text="A further remark")
    better = write(coach, study, second, moves=["c"])
    mark(coach, study, second, parent=better, ply=1, mark="answer")
    coach.delete(f"studies/{study}/chapters/{third}/").raise_for_status()
    assert ada.get(route).json()["exercises"] == old

    for _ in range(2):
        coach.post(f"{route}update/").raise_for_status()
    marks = [
        (one["chapter"], one["is_current"], one["standing"]) for one in results(school, route)[0]["exercises"]
    ]
    assert marks == [(first, True, "solved"), (second, True, "open"), (second, False, "solved")]
    assert "A further remark" in ada.get(route).text
    assert len(told(ada)) == 2
    assert ada.post(f"{route}attempts/", exercise=old[1]["id"], moves=["d"]).status_code == 404

    coach.delete(f"studies/{study}/").raise_for_status()
    assert ada.post(f"{route}attempts/", chapter=second, moves=["c"]).json()["status"] == "solved"
    assert coach.post(f"{route}update/").status_code == 422
    assert coach.delete(route).status_code == 204
    assert not StoredExercise.objects.filter(pk__in=[one["id"] for one in old])


def test_which_chapters_are_set_and_which_are_named_as_left_out(school, north):
    coach, due = school.coach, in_hours(9)
    study, match = new_study(coach, "private"), finished(coach, north, "private")

    def set_it(study):
        return coach.post(f"classes/{school.id}/assignments/", study=study, due=due)

    def chapters_in(reply):
        return [one["chapter"] for one in coach.get(f"assignments/{reply.json()['id']}/").json()["exercises"]]

    played, empty = add_chapter(coach, study, match, title="Ours"), add_exercise(coach, study, is_quiz=False)
    assert "“Ours” is left out. Its players have not agreed" in set_it(study).json()["detail"]
    plain = add_exercise(coach, study, LINE, is_quiz=False)
    made = set_it(study)
    assert [one["chapter"] for one in made.json()["left_out"]] == [played, empty]
    assert chapters_in(made) == [plain]
    assert set_it(study).json()["id"] == made.json()["id"]
    coach.post(f"studies/{study}/consent-requests/")
    agree(north, study, match, "private")
    assert chapters_in(set_it(study)) == [played, plain]
    quiz = add_exercise(coach, study, LINE)
    assert chapters_in(set_it(study)) == [quiz]
    assert set_it(opening_study(north)[0]).status_code == 404


def test_pupils_are_told_and_those_who_have_not_finished_are_reminded_once(school, club):
    study, chapter = opening_study(school.coach)
    route, (ada, ben) = assign(school, study), school.pupils
    assignment = Assignment.objects.filter(school_class=school.id)
    assert assignment.get().due - assignment.get().remind_at == timedelta(days=1)
    assert "Your homework" in ada.http.get("/").text
    ada.post(f"{route}attempts/", chapter=chapter, moves=LINE)
    assert "Your homework" not in ada.http.get("/").text

    [late] = club.members(f"late-{school.id}")
    ClassMember.objects.create(school_class_id=school.id, user=User.objects.get(username=late.name))
    for _ in range(2):
        assignment.update(remind_at=timezone.now())
        sweep()
    assert [len(told(pupil)) for pupil in (ada, ben, late)] == [1, 2, 2]
    assert "new homework" in told(late)[0]
    assert "not finished" in told(ben)[1]
    assert told(school.coach) == []
    assert len(late.get(route).json()["exercises"]) == 1


def test_homework_for_one_pupil_is_hidden_from_the_others(school):
    (ada, ben), exercise = school.pupils, Exercise("drop-four", {}, 1, [], 0, [Branch(None, 0, "d")])
    coach, pupil = (User.objects.get(username=one.name) for one in (school.coach, ada))
    due, school_class = timezone.now() + timedelta(days=1), SchoolClass.objects.get(pk=school.id)
    made = homework.assign_exercises(coach, school_class, "Yours", due, [("One", exercise)], pupil)
    route = f"assignments/{made.pk}/"
    [listed] = ada.get(route).json()["exercises"]
    assert ada.post(f"{route}attempts/", exercise=listed["id"], moves=["d"]).json()["status"] == "solved"
    assert counts(school, route) == [(1, 1)]
    assert (ben.get(route).status_code, told(ben)) == (404, [])
    assert ben.get(f"classes/{school.id}/assignments/").json()["results"] == []


def test_a_goal_is_judged_from_the_log_of_a_match_without_help(school):
    study = new_study(school.coach, "private")
    chapter = add_goal(school.coach, study)
    route, (ada, ben) = assign(school, study), school.pupils

    def play():
        return ada.post(f"{exercise_route(ada, route)}matches/")

    assert ada.post(f"{route}attempts/", chapter=chapter, moves=["a"]).status_code == 422
    aborted = play().json()["match"]
    assert play().json()["match"] == aborted
    assert ben.get(f"matches/{aborted}/").status_code == 404
    assert ada.post(f"matches/{aborted}/hint/").json()["code"] == "not_allowed"
    ada.act(aborted, "abort").raise_for_status()
    lost = play().json()["match"]
    ada.move(lost, "b").raise_for_status()
    assert "no takebacks" in ada.act(lost, "offer_takeback").text
    ada.act(lost, "resign").raise_for_status()
    assert counts(school, route)[0] == (0, 1)
    won = play().json()["match"]
    ada.move(won, "a").raise_for_status()
    assert counts(school, route)[0] == (1, 2)
    assert "Back to the exercise" in ada.http.get(f"/matches/{won}/").text
    assert ada.get(f"matches/{won}/verification/").json()["verifies"]
    assert (play().status_code, ada.post(f"matches/{won}/rematch/").status_code) == (422, 422)


def test_holding_for_some_moves_is_solved_once_the_bot_has_answered_the_last(school):
    study = new_study(school.coach, "private")
    add_goal(school.coach, study, ("d", "d"), hold=2)
    route, ada = assign(school, study), school.pupils[0]
    match = ada.post(f"{exercise_route(ada, route)}matches/").json()["match"]
    for move in "ag":
        ada.move(match, move).raise_for_status()
        assert counts(school, route)[0] == (0, 0)
        play_bot(match, 1, ada.state(match)["seq"])
        sweep()
    assert "held out" in notices(ada, "result")[0]["text"]
    ada.act(match, "resign").raise_for_status()
    assert counts(school, route)[0] == (1, 1)


def test_the_grid_and_the_lists_make_a_fixed_number_of_queries(school):
    study, chapter = opening_study(school.coach)

    def queries(route):
        return queries_for(school.coach, f"/{route}", f"/classes/{school.id}/homework/")

    few = queries(assign(school, study))
    add_exercise(school.coach, study, LINE)
    route = assign(school, study)
    for pupil in school.pupils:
        pupil.post(f"{route}attempts/", chapter=chapter, moves=LINE)
    assert queries(route) <= few


@pytest.mark.parametrize("slug", games.slugs())
def test_a_solver_is_sent_only_what_their_seat_sees(slug):
    game, rng, steps = games.load(slug), random.Random(1), []
    state = game.start()
    while len(steps) < 8 and (movers := game.to_move(state)):
        actor = next((one for one in movers if isinstance(one, int) and game.moves(state, one)), movers[0])
        if isinstance(actor, int) and not game.moves(state, actor):
            break
        move = rng.choice(list(game.moves(state, actor))) if isinstance(actor, int) else lines.DRAW
        step, state = lines.take(game, state, move, actor)
        steps.append(step)
    seat = next((actor for actor, _ in steps if isinstance(actor, int)), 0)
    branches = [Branch(index - 1 if index else None, *step) for index, step in enumerate(steps)]
    exercise = Exercise(slug, game.options, game.rules_version, [], seat, branches)
    setup = solving.solver_setup(exercise)
    assert len(setup["exercise"]["start"]["steps"]) == len(opening(exercise).steps)
    solved = judge_own(exercise, [move for actor, move in steps if actor == seat])
    shown = solving.shown_try(exercise, solved)
    assert shown["status"] == "solved"
    assert not shown["position"]["legal_moves"]
    for before, step, sent in zip(lines.states(game, steps), steps, shown["steps"], strict=False):
        assert sent["move"] == (step.move if game.shows_move(before, *step, seat) else None)
