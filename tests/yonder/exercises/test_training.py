"""A member trains on their own mistakes."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from tests.support.client import refusal
from tests.support.mistakes import new_members, play
from yonder.accounts.models import User
from yonder.club.actions import erasure, pruning
from yonder.club.demo import puzzles
from yonder.exercises.actions import training
from yonder.exercises.models import Mistake, MistakeSearch, TrainingCard


@pytest.fixture
def trainee(club, engine):
    """With one exercise, at `route`, whose answer is a."""
    member, member.rival = new_members(club)
    member.match = play(member, member.rival)
    assert member.post("mistake-search/").status_code == 202
    [member.card] = [card["id"] for card in member.get("training/").json()["results"]]
    member.route = f"training/{member.card}/"
    return member


def wait_until_due(card_id):
    """Moves the past back, and says by how many days."""
    card = TrainingCard.objects.get(pk=card_id)
    wait = card.due - timezone.now()
    last = timezone.datetime.fromisoformat(card.memory["last_review"]) - wait
    memory = card.memory | {"last_review": last.isoformat()}
    TrainingCard.objects.filter(pk=card_id).update(due=F("due") - wait, memory=memory)
    return round(wait / timedelta(days=1))


def test_a_mistake_becomes_an_exercise_whose_answer_is_not_sent(trainee):
    search = trainee.get("mistake-search/").json()
    assert (search["status"], search["searched"], search["found"]) == ("done", 1, 1)
    shown = trainee.get(trainee.route)
    assert shown.json()["is_due"]
    assert "branches" not in shown.text
    assert refusal(trainee.get(f"{trainee.route}answer/")) == (403, "forbidden")
    assert refusal(trainee.rival.get(trainee.route)) == (404, "not_found")
    assert refusal(trainee.post(f"{trainee.route}attempts/", moves=["z"])) == (422, "illegal")

    wrong = trainee.post(f"{trainee.route}attempts/", moves=["g"]).json()
    assert wrong["status"] == "wrong"
    assert "It allows b. It lowers the winning chances from 100% to 0%." in wrong["comment"]
    assert trainee.post(f"{trainee.route}attempts/", moves=["a"]).json()["status"] == "solved"
    assert trainee.get(f"{trainee.route}answer/").json()["steps"][0]["move"] == "a"
    assert trainee.get(trainee.route).json()["answers"] == 1


def test_it_comes_back_at_growing_intervals_and_soon_after_a_wrong_try(trainee):
    days = []
    for move in "gaaaag":
        trainee.post(f"{trainee.route}attempts/", moves=[move])
        days.append(wait_until_due(trainee.card))
    assert days[0] == 1
    assert days[:5] == sorted(set(days[:5]))
    assert days[5] < days[2]


def test_two_answers_at_once_count_as_one(trainee):
    def answer(card):
        try:
            return training.attempt(card, ["a"]).status
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as tabs:
        assert (
            list(tabs.map(answer, [TrainingCard.objects.get(pk=trainee.card) for _ in "12"]))
            == ["solved"] * 2
        )
    assert trainee.get(trainee.route).json()["answers"] == 1


def test_a_later_search_repeats_no_work_and_brings_back_nothing(trainee, engine):
    asked = len(engine.questions)
    trainee.post("mistake-search/")
    assert len(engine.questions) == asked
    play(trainee, trainee.rival)  # the same mistake again
    assert trainee.delete(trainee.route).status_code == trainee.delete(trainee.route).status_code == 204
    trainee.post("mistake-search/")
    search = trainee.get("mistake-search/").json()
    assert (search["searched"], search["found"]) == (2, 0)
    assert trainee.get("training/").json()["results"] == []


def test_it_says_which_games_it_passed_over_and_why(club, engine):
    member, rival = new_members(club)
    assert refusal(member.post("mistake-search/")) == (422, "not_allowed")
    race, unplayed = member.create(game="word-hunt", options={"players": 1}), rival.create(member)
    rival.move(unplayed, "a")
    for match in race, unplayed:
        assert member.act(match, "resign").status_code == 201
    member.post("mistake-search/")
    passed = member.get("mistake-search/").json()["passed_over"]
    assert {one["match"]: one["code"] for one in passed} == {race: "no_turns", unplayed: "no_moves"}


def test_a_copy_of_a_match_in_play_is_not_reviewed(club, engine):
    member, rival = new_members(club)
    moves = "a b c d e f g a b c d e"
    play(member, rival, moves)
    member.act(play(member, rival, moves), "resign")
    member.post("mistake-search/")
    assert [one["code"] for one in member.get("mistake-search/").json()["passed_over"]] == ["in_play"]
    assert engine.questions == []


def test_a_full_list_is_said_to_be_full(trainee, monkeypatch):
    monkeypatch.setattr(training.sizes, "TRAINING", 1)
    play(trainee, trainee.rival, "a c a c a c g c")
    trainee.post("mistake-search/")
    assert [one["code"] for one in trainee.get("mistake-search/").json()["passed_over"]] == ["full"]


def test_download_pruning_and_erasure(trainee):
    download = zipfile.ZipFile(io.BytesIO(trainee.get("account/export/").content))
    assert trainee.match in download.read("training.jsonl").decode()
    assert trainee.match in download.read("mistakes.jsonl").decode()
    user = User.objects.get(username=trainee.name)
    held = [
        Mistake.objects.filter(player=user),
        MistakeSearch.objects.filter(requester=user),
        TrainingCard.objects.filter(user=user),
    ]
    long_ago = timezone.now() - timedelta(days=91)
    held[0].update(created_at=long_ago)
    held[1].update(served_at=long_ago)
    pruning.prune(timezone.now())
    assert [rows.exists() for rows in held] == [False, False, True]
    trainee.post("mistake-search/")
    assert all(rows.exists() for rows in held)
    erasure.erase(user)
    assert not any(rows.exists() for rows in held)


def test_the_demos_puzzles_can_be_solved(club):
    [member] = new_members(club, 1)
    user, rng = User.objects.get(username=member.name), Random(1)
    for slug in "drop-four", "chess", "drop-four":
        training.add(user.pk, "Win at once", puzzles.win_at_once(slug, rng))
    cards = TrainingCard.objects.filter(user=user)
    verdicts = [
        member.post(f"training/{one.pk}/attempts/", moves=[one.exercise.branches[0].move]) for one in cards
    ]
    assert [verdict.json()["status"] for verdict in verdicts] == ["solved"] * 3
