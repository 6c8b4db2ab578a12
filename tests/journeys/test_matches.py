import base64
import json
import textwrap

from tests.support.accounts import told
from tests.support.client import refusal
from tests.support.club import eventually


def test_a_flag_falls_with_nobody_connected(club, north, south):
    match = north.create(south, clock={"initial": 5, "increment": 0})
    for player in north, south:
        assert player.move(match, "a").is_success
    with club.database() as database:
        ended = "SELECT outcome FROM records_match WHERE id = %s AND status = 'finished'"
        [outcome] = eventually(lambda: database.execute(ended, [match]).fetchone())
    assert (outcome["winners"], outcome["reason"]) == ([1], "time")


def test_a_day_a_move_match_that_nobody_opens_for_two_days_has_ended_in_the_lists(club):
    [absent] = club.members("absent")
    two_days_ago = """
        from records import heartbeat, seating
        from records.match_settings import MatchSettings
        from records.table import Sitter
        then = heartbeat.now() - 2 * 86_400_000
        heartbeat.now = lambda: then
        sitter = Sitter(User.objects.get(username="absent").pk, "absent", None, True)
        settings = MatchSettings.checked("tafl", clock={"days": 1})
        seating.create_match(settings, [sitter] * 2, visibility="public")"""
    assert club.run("manage", "shell", "-c", textwrap.dedent(two_days_ago)).returncode == 0
    [listed] = eventually(lambda: absent.get("matches/", player="absent", status="aborted").json()["results"])
    assert listed["outcome"] is None


def test_other_errors_have_the_same_shape(club, north):
    far_future = {"cursor": base64.b64encode(b"p=9999-12-31 23:59:59-23:00").decode()}
    huge = json.dumps({"game": "x" * 2_000_000}).encode()
    assert refusal(north.http.post("/api/v1/matches/", content=huge)) == (413, "too_large")
    assert refusal(north.http.post("/api/v1/matches/", content=iter([huge]))) == (413, "too_large")
    for query in {"cursor": "x"}, {"cursor": "cD14"}, far_future, {"player": "\0"}, {"status": "x"}:
        assert refusal(north.get("matches/", **query)) == (400, "bad_request")
    for route in "nothing/", "matches", "matches/nothing/", "matches/%00/":
        assert refusal(north.get(route)) == (404, "not_found")
    assert refusal(north.http.delete("/api/v1/matches/")) == (405, "method_not_allowed")
    for token in None, b"Token wrong", b"Token \xff":
        reply = club.visitor().http.post(
            "/api/v1/matches/", headers={"Authorization": token} if token else {}
        )
        assert refusal(reply) == (401, "not_authenticated")


def test_the_schema_is_valid_and_describes_the_state_as_it_is(club, north, south):
    checked = club.run("manage", "spectacular", "--validate", "--fail-on-warn")
    assert checked.returncode == 0, checked.stderr
    described = club.visitor().get("schema/").json()["components"]["schemas"]["State"]
    assert club.visitor().get("schema/", version="\0").status_code == 200
    assert set(described["required"]) == north.state(north.create(south)).keys()


def test_a_challenger_hears_of_the_start_and_loses_nothing_by_missing_it(club):
    host, guest = club.members("challenger", "challenged")
    match = host.create(guest, clock={"initial": 600, "increment": 5})
    told(host, f"Your game of Drop Four against {guest.name} has started.")
    assert [one["match"] for one in host.get("started-matches/").json()["results"]] == [match]
    host.move(match, "d")
    assert host.get("started-matches/").json()["results"] == []

    missed = host.create(guest, clock={"initial": 1}, rated=True)
    told(host, "was aborted: you made no first move in time.")
    told(guest, f"was aborted: {host.name} made no first move in time.")
    assert (host.state(missed)["status"], host.state(missed)["outcome"]) == ("aborted", None)
