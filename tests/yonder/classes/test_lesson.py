"""Pairing a class, and watching its boards."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.classes import make_class
from yonder.accounts.models import User
from yonder.classes.seating import tables_for
from yonder.live import presence


def anyone(one, other):
    return True


def test_pupils_meet_new_opponents_and_take_turns_to_begin():
    earlier = []
    for seed in range(3):
        earlier += tables_for(range(1, 9), 2, earlier, anyone, Random(seed))
    assert len({frozenset(table) for table in earlier}) == 12
    assert tables_for([1, 2], 2, [(1, 2)], anyone, Random(0)) == [[2, 1]]


def test_bots_fill_the_last_table_and_stand_between_those_who_may_not_meet():
    tables = tables_for(range(1, 7), 4, [], anyone, Random(0))
    assert [table.count(None) for table in tables] == [0, 2]
    assert sorted(tables_for([1, 2], 2, [], lambda *_: False, Random(0))) == [[1, None], [2, None]]


def test_a_coach_pairs_named_pupils_from_a_position_once(club):
    taught = make_class(club, 3)
    route, names = f"classes/{taught.id}/boards/", [pupil.name for pupil in taught.pupils]
    body = {"game": "drop-four", "pupils": names, "line": [[0, "d"]], "key": "once"}
    boards = taught.coach.post(route, **body).json()["results"]
    assert taught.coach.post(route, **body).json()["results"] == boards
    assert sorted(name for board in boards for name in board["players"]) == [
        "Bot (level 1)",
        *(pupil.real_name for pupil in taught.pupils),
    ]
    for board in boards:
        state = taught.coach.get(f"matches/{board['match']}/").json()
        assert (state["visibility"], state["rated"], state["status"]) == ("private", False, "playing")
        assert club.visitor().get(f"matches/{board['match']}/").status_code == 404
    for pupil in taught.pupils:
        assert len(pupil.get("started-matches/").json()["results"]) == 1
    assert len(taught.coach.get(route).json()["results"]) == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"pupils": ["nobody-at-all"]}, "no pupil of this class"),
        ({"pupils": []}, "at least one"),
        ({"clock": {"days": 1}}, "live clock"),
        ({"line": [[0, "z"]]}, "Name a column"),
        ({}, "No pupil has the club open"),
    ],
)
def test_a_bad_pairing_starts_nothing(club, body, cause):
    taught = make_class(club, 1)
    route = f"classes/{taught.id}/boards/"
    reply = taught.coach.post(route, game="drop-four", **body)
    assert reply.status_code in (400, 422)
    assert cause in reply.text
    assert taught.coach.get(route).json()["results"] == []


def test_a_pupil_who_is_paired_again_is_called_only_to_the_new_board(club):
    taught = make_class(club)
    names = [pupil.name for pupil in taught.pupils]
    for game in "drop-four", "chess":
        [board] = taught.coach.post(f"classes/{taught.id}/boards/", game=game, pupils=names).json()["results"]
    for pupil in taught.pupils:
        assert [one["match"] for one in pupil.get("started-matches/").json()["results"]] == [board["match"]]
        assert "has joined" not in pupil.get("notices/").text


def second_coach(club, taught, name):
    [other] = club.members(name)
    taught.coach.post(f"classes/{taught.id}/invitations/", player=name).raise_for_status()
    other.post(f"class-invitations/{taught.id}/", accept=True).raise_for_status()
    return other


def test_each_coach_opens_the_boards_of_members_until_they_leave_the_class(club):
    taught, joiners = make_class(club, 0), club.members("lesson-ann", "lesson-bo", "lesson-cy")
    of_class, other = f"classes/{taught.id}/", second_coach(club, taught, "lesson-helper")
    code = taught.coach.post(f"{of_class}code/").json()["code"]
    for joiner in joiners:
        joiner.post("classes/join/", code=code).raise_for_status()
    paired = taught.coach.post(f"{of_class}boards/", game="chomp", pupils=["lesson-ann", "lesson-bo"])
    route = f"matches/{paired.json()['results'][0]['match']}/"
    own = joiners[0].create(joiners[1], game="chomp", visibility="private")
    assert other.get(route).status_code == 200
    assert other.get(f"matches/{own}/").status_code == 404
    assert joiners[2].get(route).status_code == 404
    other.delete(f"{of_class}members/lesson-helper/").raise_for_status()
    assert other.get(route).status_code == 404


def test_two_coaches_who_pair_at_once_seat_each_pupil_once(club, monkeypatch):
    taught = make_class(club, 4)
    coaches, route = [taught.coach, second_coach(club, taught, "rival-coach")], f"classes/{taught.id}/boards/"
    here = set(User.objects.filter(class_places__school_class=taught.id).values_list("pk", flat=True))
    monkeypatch.setattr(presence, "online", lambda: here)
    with ThreadPoolExecutor(2) as threads:
        replies = threads.map(lambda coach: coach.post(route, game="drop-four", key=coach.name), coaches)
    first, second = sorted(replies, key=lambda reply: reply.status_code)
    assert "playing already" in second.text
    assert taught.coach.get(route).json()["results"][::-1] == first.json()["results"]
    assert len(first.json()["results"]) == 2
