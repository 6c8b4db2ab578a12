import re

from tests.support.client import refusal


def followed(member):
    return [one["player"] for one in member.get("follows/").json()["results"]]


def test_following_is_one_way_and_a_block_ends_it_for_both(seekers):
    one, other = seekers(2)
    assert [one.post("follows/", player=other.name.upper()).status_code for _ in range(2)] == [201, 200]
    assert (followed(one), followed(other)) == ([other.name], [])
    assert refusal(one.post("follows/", player=one.name)) == (422, "not_allowed")
    other.post("follows/", player=one.name)
    other.post("blocks/", player=one.name)
    assert refusal(one.post("follows/", player=other.name)) == (403, "forbidden")
    other.delete(f"blocks/{one.name}/")
    assert (followed(one), followed(other)) == ([], [])


def test_every_open_challenge_can_be_reached_from_the_lobby(club, seekers):
    (poster,) = seekers(1)
    matches = [poster.create({"open": True}) for _ in range(52)]
    visitor, seen = club.visitor(), set()
    lobby = visitor.http.get("/").text
    assert all(match in lobby for match in matches[2:])
    more = re.search(r'href="([^"]+)">All open challenges', lobby)
    while more:
        page = visitor.http.get(more[1]).text
        seen.update(re.findall(r'id="table-(\w+)"', page))
        more = re.search(r'href="([^"]+)">Older challenges', page)
    assert seen >= set(matches)
    for match in matches:
        poster.act(match, "abort")
