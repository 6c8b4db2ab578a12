"""A managed pupil meets only their class, and nobody else learns of them."""

import re
from itertools import product

import pytest
from django.urls import resolve

from tests.access.backstage import _routes, get_resolver
from tests.support.accounts import heard, member, say, send_csrf, set_member
from tests.support.classes import make_class
from tests.support.client import refusal

FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")
TWO = {"game": "drop-four"}


def seats(*people):
    return [one if isinstance(one, dict) else {"user": one.name} for one in people]


def played(first, second):
    match = first.create(second, game="chess")
    for player, move in zip((first, second) * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
        assert player.move(match, move).status_code == 201
    return match


def joiner_of(club, made, name):
    [joiner] = club.members(name)
    joiner.post("classes/join/", code=made.coach.post(f"classes/{made.id}/code/").json()["code"])
    return joiner


@pytest.fixture(scope="module")
def made(club):
    return make_class(club)


def test_a_pupils_matches_are_private_unrated_and_open_to_their_coaches(club, made, stranger):
    pupil, classmate = made.pupils
    joiner = joiner_of(club, made, "own-account")
    for first, second in (pupil, classmate), (joiner, pupil), (pupil, {"bot": 1}):
        match = first.create(second, visibility="public", rated=True)
        assert [made.coach.state(match)[key] for key in ("visibility", "rated")] == ["private", False]
        assert match in made.coach.get("matches/", player=pupil.name).text
        assert refusal(stranger.get(f"matches/{match}/")) == NOT_FOUND
    assert refusal(classmate.get(f"matches/{match}/")) == NOT_FOUND
    own = joiner.create(stranger, visibility="private")
    assert refusal(made.coach.get(f"matches/{own}/")) == NOT_FOUND


def test_no_challenge_link_or_seek_crosses_the_classs_edge(club, made, stranger):
    pupil, classmate = made.pupils
    assert refusal(pupil.post("matches/", **TWO, seats=seats(pupil, stranger))) == FORBIDDEN
    assert "Nobody here" in stranger.post("matches/", **TWO, seats=seats(stranger, pupil)).text
    other = make_class(club, 1, made.coach).pupils[0]
    assert refusal(made.coach.post("matches/", **TWO, seats=seats(pupil, other))) == FORBIDDEN

    offer = pupil.post("matches/", **TWO, seats=seats(pupil, {"open": True})).json()
    for outsider in stranger, other, club.visitor():
        assert outsider.http.get(f"/matches/{offer['id']}/?invite={offer['invite']}").status_code == 404
    assert refusal(stranger.post(f"matches/{offer['id']}/join/", invite=offer["invite"])) == NOT_FOUND
    assert classmate.post(f"matches/{offer['id']}/join/", invite=offer["invite"]).status_code == 200

    for host, visibility in (stranger, "public"), (stranger, "private"), (made.coach, "public"):
        offer = host.post("matches/", **TWO, seats=seats(host, {"open": True}), visibility=visibility).json()
        assert (
            refusal(pupil.post(f"matches/{offer['id']}/join/", invite=offer.get("invite", "none")))
            == FORBIDDEN
        )
        host.act(offer["id"], "abort")
    seek = stranger.post("seeks/", game="chomp", clock={"days": 47}).json()["id"]
    assert pupil.get("seeks/").json()["results"] == []
    assert refusal(pupil.post(f"seeks/{seek}/take/")) == refusal(pupil.post("seeks/", **TWO)) == FORBIDDEN
    stranger.delete(f"seeks/{seek}/")


def test_a_pupil_neither_reads_nor_writes_to_strangers(made, north, south):
    pupil, match = made.pupils[0], north.create(south)
    say(north, match, "Hello")
    north.note(match, seq=1, text="Hello", visibility="public")
    assert (heard(pupil, match), pupil.notes(match)) == ([], [])
    study = pupil.post("studies/", title="Mine").json()
    assert study["visibility"] == "private"
    for reply in (
        pupil.post(f"matches/{match}/chat/", text="Hi"),
        pupil.post(f"matches/{match}/notes/", seq=1, text="Hi", shared_with=["north"]),
        pupil.post("follows/", player="north"),
        pupil.patch(f"studies/{study['id']}/", visibility="unlisted"),
        pupil.patch(f"studies/{study['id']}/", readers=["north"]),
        pupil.post("imports/", text="1. e4 *", visibility="public"),
    ):
        assert refusal(reply) == FORBIDDEN
    assert pupil.patch(f"studies/{study['id']}/", readers=[made.coach.name]).status_code == 200


def test_a_pupil_enters_no_event_and_has_no_bot_or_token(club, made):
    pupil, coach = made.pupils[0], made.coach
    set_member(club, coach.name, is_organiser=True)
    cup = coach.post("tournaments/", name="Cup", format="swiss", **TWO).json()["id"]
    league = coach.post("leagues/", name="Ladder", **TWO).json()["id"]
    for route in f"tournaments/{cup}/join/", f"leagues/{league}/join/":
        assert refusal(pupil.post(route)) == FORBIDDEN
        assert coach.post(route, player=pupil.name).status_code in (400, 404)
    assert pupil.submit("/accounts/", new_token="").status_code == 403
    assert "cannot have bots" in pupil.submit("/accounts/bots/", name="helper").text


def test_whoever_leaves_the_class_loses_touch_with_its_pupils(club, made):
    pupil, leaver = made.pupils[0], joiner_of(club, made, "leaver")
    match, challenge = played(pupil, leaver), leaver.create({"user": pupil.name})
    study = leaver.post("studies/", title="Ours", visibility="private", readers=[pupil.name]).json()["id"]
    assert leaver.delete(f"classes/{made.id}/members/leaver/").status_code == 204
    assert pupil.state(challenge)["status"] == "aborted"
    assert refusal(pupil.get(f"studies/{study}/")) == NOT_FOUND
    for one in leaver, pupil:
        assert refusal(one.post(f"matches/{match}/chat/", text="Hi")) == FORBIDDEN
        assert one.post(f"matches/{match}/rematch/").status_code in (400, 403)


def test_a_guests_games_do_not_pass_to_a_pupil(club, made):
    pupil, browser = made.pupils[0], club.visitor()
    match = browser.submit("/games/drop-four/").url.path.split("/")[2]
    browser.log_in(pupil.name, pupil.password)
    assert pupil.name not in club.visitor().get(f"matches/{match}/").text


def publish_everything(made, outsider):
    """All that a class could do to show a pupil. Returns the secrets, and what an outsider could guess."""
    coach, (pupil, classmate) = made.coach, made.pupils
    match, public = played(pupil, classmate), played(coach, outsider)
    running = pupil.create({"open": True})
    say(pupil, match, "Good game")
    pupil.note(public, seq=3, text="A pupil’s remark", visibility="public")
    pupil.post("follows/", player=coach.name)
    people = {"contributors": [pupil.name, outsider.name], "readers": [classmate.name]}
    study = coach.post("studies/", title="Our class", visibility="public", **people).json()["id"]
    chapters = [coach.post(f"studies/{study}/chapters/", match=one).json()["id"] for one in (match, public)]
    pupil.note(public, chapters[1], seq=3, text="A pupil’s remark")
    assert refusal(pupil.post(f"studies/{study}/presenter/", chapter=chapters[1])) == FORBIDDEN
    page = pupil.http.get(f"/studies/{study}/{chapters[1]}/").text
    assert "Add a chapter" in page
    assert 'id="present"' not in page
    for player in made.pupils:
        consent = {"match_ids": [match], "visibility": "public"}
        assert refusal(player.post(f"studies/{study}/consents/", **consent)) == FORBIDDEN
        assert player.post(f"studies/{study}/consents/", **consent | {"visibility": "private"}).is_success
    twin = coach.post(f"studies/{study}/clone/").json()["id"]
    coach.patch(f"studies/{twin}/", visibility="public")
    imports = set()
    for form in "pgn", "json":
        file = coach.get(f"matches/{match}/export/", format=form).content
        for importer, fields in (coach, {"visibility": "public", "study": study}), (classmate, {}):
            assert importer.imported(file, **fields)["errors"] == []
            imports |= {one["id"] for one in importer.get("matches/", origin="imports").json()["results"]}
    assert len(imports) >= 2
    assert match in coach.get(f"studies/{study}/").text
    known = {
        "match_id": [match, public],
        "study_id": [study, twin],
        "chapter_id": [one["id"] for one in coach.get(f"studies/{study}/").json()["chapters"]],
        "class_id": [made.id],
        "name": [pupil.name, coach.name],
        "slug": ["chess"],
    }
    names = [name for one in made.pupils for name in (one.name, one.real_name)]
    return [*names, match, running, *imports, "A pupil’s remark", "Good game"], known


def addresses(known):
    """Every GET route, with all that is known for its parts."""
    for method, route in (door.split(" ", 1) for door in _routes(get_resolver())):
        parts = re.findall(r"<(?:\w+:)?(\w+)>", route)
        if method == "GET" and set(parts) <= known.keys() and not re.search(r"admin/|schema|\^", route):
            for values in product(*(known[part] for part in parts)):
                yield "/" + re.sub(r"<.*?>", "{}", route).format(*values)


def test_no_route_tells_an_outsider_or_a_visitor_of_a_pupil(club):
    made, outsider = make_class(club, ["Quilla Hidden", "xanthippe"]), member(club, "outsider")
    send_csrf(outsider)
    secrets, known = publish_everything(made, outsider)
    pupil, paths = made.pupils[0], list(addresses(known))
    searches = "/archive/", "/api/v1/matches/", "/api/v1/archive/export/", "/games/chess/search/"
    paths += [f"{path}?player={name}" for path in searches for name in (pupil.name, made.coach.name)]
    assert len({resolve(path.partition("?")[0]).route for path in paths}) > 90
    for client, path in product((outsider, club.visitor()), paths):
        reply = client.http.get(path)
        assert reply.status_code < 500, path
        assert [one for one in secrets if one in reply.text and one not in path] == [], path
        for secret in (one for one in secrets if one in path):
            assert reply.status_code == client.http.get(path.replace(secret, "nothing0")).status_code, path
