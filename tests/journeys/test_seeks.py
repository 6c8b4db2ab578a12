"""Seeks and presence across two web processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

from tests.support.club import eventually


def at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def test_a_crowd_that_seeks_at_once_in_two_processes_is_paired_once(club, second_web):
    members = club.members(*(f"crowding{n}" for n in range(12)))
    terms = {"game": "chomp", "clock": {"days": 41}, "key": "one tap"}
    callers = [one.at(web) for one in members for web in (club, second_web)]
    replies = at_once(*(lambda one=one: one.post("seeks/", **terms).json() for one in callers))
    seeks = {reply["player"]: reply["id"] for reply in replies}
    assert len({reply["id"] for reply in replies}) == len(members)
    matches = [one.get(f"seeks/{seeks[one.name]}/").json()["match"] for one in members]
    assert list(Counter(matches).values()) == [2] * 6
    for one, match in zip(members, matches, strict=True):
        listed = one.get("matches/", player=one.name).json()["results"]
        assert [(row["id"], row["status"]) for row in listed] == [(match, "playing")]


def test_a_seek_is_either_cancelled_or_paired(club, second_web):
    one, other = club.members("wavering", "taking")
    for _ in range(8):
        route = f"seeks/{one.post('seeks/', game='chomp', clock={'days': 42}).json()['id']}/"
        replies = at_once(
            lambda route=route: one.delete(route),
            lambda route=route: other.at(second_web).post(f"{route}take/"),
        )
        assert [reply.status_code for reply in replies] in ([204, 409], [409, 200])
        assert one.get(route).json().get("match") == replies[1].json().get("match")


def test_who_is_online_is_known_in_another_process_unless_they_hide_or_block(club, second_web):
    watcher, present = club.members("looking-out", "dropping-in")

    def is_online():
        return present.name in [one["player"] for one in watcher.get("online/").json()["results"]]

    assert watcher.post("follows/", player=present.name).json()["online"] is False
    address = f"{second_web.url.replace('http', 'ws')}/ws/notices/"
    with connect(address, additional_headers=present.headers, proxy=None):
        eventually(is_online)
        present.patch("presence/", shown=False)
        assert (is_online(), watcher.get("follows/").json()["results"][0]["online"]) == (False, False)
        present.patch("presence/", shown=True)
        present.post("blocks/", player=watcher.name)
        assert not is_online()
        present.delete(f"blocks/{watcher.name}/")
        eventually(is_online)
    eventually(lambda: not is_online())
