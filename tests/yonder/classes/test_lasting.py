"""A class with homework, goals, mistakes and training, through a download and erasures."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.accounts import member, tables_that_hold
from tests.support.classes import make_class
from tests.support.client import PASSWORD
from tests.support.homework import add_goal, assign, exercise_route, in_hours, opening_study, write
from tests.support.in_process import sweep
from tests.support.mistakes import engine, play  # noqa: F401
from yonder.accounts.models import User
from yonder.classes.models import AssignedExercise
from yonder.exercises.models import Attempt, Mistake, TrainingCard


def download(client):
    archive = ZipFile(BytesIO(client.get("account/export/").content))
    return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.usefixtures("engine")
def test_a_busy_class_is_downloaded_and_erased(club):
    group = make_class(club, ["Zephyrine", "Barnaby Quux"], member(club, "erased-coach"))
    coach, (first, second), joiner = group.coach, group.pupils, member(club, "erased-joiner")
    of_class = f"classes/{group.id}/"
    joiner.post("classes/join/", code=coach.post(f"{of_class}code/").json()["code"], real_name="Jo Quux")
    people = list(User.objects.filter(class_places__school_class=group.id))
    study, chapter = opening_study(coach)
    write(coach, study, chapter, text="Mind the quagga")
    add_goal(coach, study)
    route = assign(group, study)
    for pupil in first, joiner:
        pupil.post(f"{route}attempts/", chapter=chapter, moves=["e4", "a3"]).raise_for_status()
        pupil.post(f"{exercise_route(pupil, route)}give-up/").raise_for_status()
        match = pupil.post(f"{exercise_route(pupil, route, 1)}matches/").json()["match"]
    joiner.move(match, "a").raise_for_status()
    play(first, second)
    coach.post(f"{of_class}mistake-search/").raise_for_status()
    picked = [one["id"] for one in coach.get(f"{of_class}proposals/").json()["results"]]
    coach.post(f"{of_class}proposals/assign/", proposals=picked, due=in_hours(9)).raise_for_status()
    sweep()

    files = download(first)
    assert '"moves":["e2e4","a2a3"]' in files["attempts.jsonl"]
    assert '"played":"g"' in files["mistakes.jsonl"]
    assert '"a"' not in files["mistakes.jsonl"]  # which their homework asks for
    assert "training.jsonl" in files
    assert "Barnaby" not in str([files, download(joiner)])

    results = coach.get(f"{route}results/").json()["results"]
    assert [(row["solved"], row["attempts"]) for row in results] == [(0, 0), (1, 2), (0, 1)]

    assert "is erased" in joiner.submit("/accounts/erase/", password=PASSWORD).text
    assert coach.get(f"{route}results/").json()["results"] == [results[0], results[2]]
    assert "is erased" in coach.submit("/accounts/erase/", password=PASSWORD).text
    sweep()
    for name in coach.name, joiner.name, first.name, second.name, "Quux", "Mind the quagga":
        assert tables_that_hold(club, name) == set(), name
    for rows in Attempt.objects, TrainingCard.objects:
        assert not rows.filter(user__in=people).exists()
    assert not Mistake.objects.filter(player__in=people).exists()


def test_erasure_takes_a_name_out_of_homework_and_leaves_its_moves(club):
    group = make_class(club, ["Ottoline", "Perpetua"])
    coach, (leaver, stayer), joiner = group.coach, group.pupils, member(club, "e2e4")
    joiner.post("classes/join/", code=coach.post(f"classes/{group.id}/code/").json()["code"])
    study, chapter = opening_study(coach)
    write(coach, study, chapter, text=f"Look:\n{leaver.name} beat e2e4 here")
    coach.patch(f"studies/{study}/", title=f"Games of {leaver.name}").raise_for_status()
    route = assign(group, study)
    for pupil in leaver, stayer:
        pupil.post(f"{exercise_route(pupil, route)}give-up/").raise_for_status()
    card = TrainingCard.objects.filter(user__username=stayer.name)
    question = card.get().exercise.question
    assert leaver.name in card.get().exercise.task

    assert "is erased" in joiner.submit("/accounts/erase/", password=PASSWORD).text
    coach.delete(f"classes/{group.id}/members/{leaver.name}/").raise_for_status()
    sweep()
    assert stayer.get(route).json()["title"].startswith("Games of Former member")
    for copy in card.get(), AssignedExercise.objects.get(assignment__school_class=group.id).exercise:
        assert re.search(r"Look:\nFormer member \d+ beat Former member \d+ here", copy.exercise.task)
        assert copy.exercise.question == question


def test_erasure_takes_a_real_name_out_of_homework_unless_a_classmate_has_it_too(club):
    group = make_class(club, ["Zoë O'Hara-Quill", "Wendeline", "Wendeline Oakes"])
    study, chapter = opening_study(group.coach)
    write(group.coach, study, chapter, text="Zoë O'Hara-Quill beat Wendeline here")
    assign(group, study)
    for pupil in group.pupils[:2]:
        group.coach.delete(f"classes/{group.id}/members/{pupil.name}/").raise_for_status()
    sweep()
    task = AssignedExercise.objects.get(assignment__school_class=group.id).exercise.exercise.task
    assert re.search(r"Former member \d+ beat Wendeline here", task)
