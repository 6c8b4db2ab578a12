"""Searches for mistakes hold up nothing else. tests/benchmarks/mistakes.py times that."""

import os

import games
from tests.support.classes import make_class
from tests.support.mistakes import QuickAnalyst, new_members, play
from yonder.celery import JOBS, app
from yonder.exercises import tasks
from yonder.exercises.actions import finding
from yonder.exercises.models import TrainingCard
from yonder.local import running
from yonder.reviews import tasks as review_tasks
from yonder.reviews.actions import reviewing
from yonder.reviews.analyst import Analyst, NoAnswer
from yonder.reviews.models import Review
from yonder.study.tasks import importers


def findings(*matches):
    made = dict(Review.objects.filter(match__in=matches).values_list("match", "findings"))
    return [len(made.get(match, ())) for match in matches]


def test_it_thinks_in_a_process_of_its_own_at_the_lowest_priority():
    engines = [tasks.searcher, review_tasks.reviewer, review_tasks.adviser]
    assert len(set(engines)) == 3
    assert len(engines) + importers._value < running.JOBS_AT_ONCE
    try:
        tasks.searcher.ask(games.load("chomp"), [])
        assert os.getpriority(os.PRIO_PROCESS, tasks.searcher._engine.pid) == 19 > running.BOT_NICENESS
    finally:
        tasks.searcher._dismiss()


def test_it_sends_one_task_and_none_to_the_workers_of_bots_or_verdicts(club, no_jobs, monkeypatch):
    group, sent = make_class(club), []
    play(*group.pupils)
    monkeypatch.setattr(app, "send_task", lambda name, _, queue, **more: sent.append((name, queue)))
    for _ in "12":  # a double tap
        assert group.coach.post(f"classes/{group.id}/mistake-search/").json()["games"] == 2
    assert sent == [("find_mistakes", JOBS)]


def test_requesters_take_turns_however_many_searches_each_has(club, engine, no_jobs):
    first, (member, rival) = make_class(club), new_members(club)
    second = make_class(club, coach=first.coach)
    matches = play(*first.pupils), play(*second.pupils), play(member, rival)
    for group in first, second:
        group.coach.post(f"classes/{group.id}/mistake-search/")
    member.post("mistake-search/")
    for step in range(1, 9):
        assert finding.advance_one(engine)
        assert len(engine.questions) == step
    one, other, own = findings(*matches)
    assert (one + other, own) == (4, 4)


def test_a_members_own_review_goes_first_and_keeps_what_the_search_has_found(club, engine, no_jobs):
    member, rival = new_members(club)
    match = play(member, rival)
    member.post("mistake-search/")
    for _ in range(3):
        finding.advance_one(engine)
    assert not reviewing.advance_one(engine)
    assert rival.get(f"matches/{match}/review/").json()["status"] == "none"

    assert len(rival.post(f"matches/{match}/review/").json()["moves"]) == 3
    assert not finding.advance_one(engine)
    engine.keep_at(reviewing.advance_one)
    assert len(engine.questions) == 8
    restarted = QuickAnalyst()
    restarted.keep_at(finding.advance_one)
    assert restarted.questions == [{"seat": 0, "mistake": "g"}]
    assert member.get("mistake-search/").json()["found"] == 1


def test_a_search_that_is_stopped_or_fails_can_be_taken_up_again(club, engine, no_jobs):
    class Broken(Analyst):
        def ask(self, *question, **about):
            raise NoAnswer

    member, rival = new_members(club)
    match = play(member, rival)
    member.post("mistake-search/")
    finding.advance_one(engine)
    assert 0 < member.get("mistake-search/").json()["progress"] < 1
    assert member.delete("mistake-search/").status_code == 204
    assert not finding.advance_one(engine)

    member.post("mistake-search/")
    Broken().keep_at(finding.advance_one)
    assert [one["code"] for one in member.get("mistake-search/").json()["passed_over"]] == ["failed"]
    member.post("mistake-search/")
    engine.keep_at(finding.advance_one)
    assert (findings(match), len(engine.questions)) == ([8], 9)
    assert TrainingCard.objects.filter(match=match).count() == 1
