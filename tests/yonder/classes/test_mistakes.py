"""Homework from the pupils' own mistakes."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.classes import make_class
from tests.support.client import refusal
from tests.support.mistakes import engine, new_members, play  # noqa: F401
from yonder.accounts.models import ClassMember, User
from yonder.web import sizes

pytestmark = pytest.mark.usefixtures("engine")
DUE = (timezone.now() + timedelta(days=7)).isoformat()


@pytest.fixture
def group(club):
    """Each of its two pupils has missed a win in column a."""
    made = make_class(club)
    play(*made.pupils)
    play(*made.pupils[::-1])
    return made


def search(group, **fields):
    started = group.coach.post(f"classes/{group.id}/mistake-search/", **fields)
    assert started.status_code == 202, started.text
    return proposals(group)


def proposals(group):
    return group.coach.get(f"classes/{group.id}/proposals/").json()["results"]


def assign(group, picked, **fields):
    ids = [one["id"] for one in picked]
    return group.coach.post(f"classes/{group.id}/proposals/assign/", proposals=ids, due=DUE, **fields)


def homework_of(group, pupil):
    listed = pupil.get(f"classes/{group.id}/assignments/").json()["results"]
    return [pupil.get(f"assignments/{one['id']}/").json() for one in listed]


def test_a_coach_searches_one_pupil_and_then_all_and_nothing_is_proposed_twice(group):
    first, second = group.pupils
    [one] = search(group, pupil=second.name)
    assert (one["pupil"], one["played"], one["answers"], one["game"]) == (
        second.name,
        "g",
        ["a"],
        "Drop Four",
    )
    assert (
        group.coach.post(f"classes/{group.id}/proposals/dismiss/", proposals=[one["id"]]).status_code == 204
    )
    assert [one["pupil"] for one in search(group)] == [one["pupil"] for one in search(group)] == [first.name]
    for route in "proposals/", "mistake-search/":
        assert refusal(first.get(f"classes/{group.id}/{route}")) == (403, "forbidden")
    assert first.http.get(proposals(group)[0]["diagram"]).status_code == 403


def test_each_pupil_gets_their_own_and_what_they_get_wrong_comes_back(group):
    picked = search(group)
    assert len(assign(group, picked).json()["assignments"]) == 2
    assert refusal(assign(group, picked)) == (409, "stale")
    assert search(group) == []
    for pupil, moves, comes_back in zip(group.pupils, ["a", "ga"], [0, 1], strict=True):
        [homework] = homework_of(group, pupil)
        [exercise] = homework["exercises"]
        for move in moves:
            assert pupil.get("training/").json()["results"] == []  # its answer would be open there
            tried = pupil.post(
                f"assignments/{homework['id']}/attempts/", exercise=exercise["id"], moves=[move]
            )
        assert tried.json()["status"] == "solved"
        assert [card["is_due"] for card in pupil.get("training/").json()["results"]] == [False] * comes_back


def test_the_whole_class_gets_a_shared_mistake_once_and_without_a_name(group):
    assign(group, search(group), whole_class=True, title="Look first")
    for pupil in group.pupils:
        [homework] = homework_of(group, pupil)
        [exercise] = homework["exercises"]
        assert homework["title"] == "Look first"
        assert not any(other.name in str(homework) for other in group.pupils)
    pupil.post(f"{exercise['url'][1:]}give-up/")
    assert len(pupil.get("training/").json()["results"]) == 1


def test_training_does_not_give_unfinished_homework_away(group):
    early, late = group.pupils
    early.post("mistake-search/")
    [card] = early.get("training/").json()["results"]
    assign(group, search(group))
    assert refusal(early.post(f"training/{card['id']}/give-up/")) == (422, "not_allowed")
    assert "also in your homework" in early.http.get("/train/next/", follow_redirects=True).text
    late.post("mistake-search/")
    assert [one["code"] for one in late.get("mistake-search/").json()["passed_over"]] == ["homework"]

    [homework] = homework_of(group, early)
    early.post(f"{homework['exercises'][0]['url'][1:]}give-up/")
    assert early.get(f"training/{card['id']}/answer/").status_code == 200
    assert len(early.get("training/").json()["results"]) == 1


def test_a_member_who_has_joined_shows_only_public_games_and_only_while_in_the_class(club):
    group, (member, rival) = make_class(club, 1), new_members(club)
    place = ClassMember.objects.create(school_class_id=group.id, user=User.objects.get(username=member.name))
    for visibility in "private", "unlisted":
        play(member, rival, "a c a c a c g c", visibility=visibility)
    assert refusal(group.coach.post(f"classes/{group.id}/mistake-search/")) == (422, "not_allowed")
    public = play(member, rival, visibility="public")
    assert [one["match"] for one in search(group)] == [public]
    assert group.coach.get(f"classes/{group.id}/mistake-search/").json()["games"] == 1
    place.delete()
    assert proposals(group) == []


def test_a_search_and_its_proposals_have_limits(group, monkeypatch):
    monkeypatch.setattr(sizes, "SEARCHED_GAMES", 3)
    monkeypatch.setattr(sizes, "PROPOSALS", 1)
    route = f"classes/{group.id}/mistake-search/"
    assert refusal(group.coach.post(route)) == (413, "too_large")
    monkeypatch.setattr(sizes, "SEARCHED_GAMES", 4)
    assert len(search(group)) == 1
    assert [one["code"] for one in group.coach.get(route).json()["passed_over"]] == ["full"]
    monkeypatch.setattr(sizes, "SEARCHED_MOVES", 7)
    search(group, games=1)
    assert [one["code"] for one in group.coach.get(route).json()["passed_over"]] == ["too_long"] * 2


def test_the_list_takes_one_query_however_many_proposals_it_has(group):
    counts = []
    for pupil in group.pupils:
        search(group, pupil=pupil.name)
        with CaptureQueriesContext(connection) as queries:
            group.coach.get(f"classes/{group.id}/proposals/")
        counts.append(sum('exercises_mistake"' in query["sql"] for query in queries))
    assert counts == [1, 1]
