import pytest

import games
from records.verify import verify
from tests.support.client import refusal

BOTH = [{"user": "north"}, {"user": "south"}]
STATE = "id game options seats status seq head to_move legal_moves actions offers view clocks outcome"


def test_anyone_can_list_the_games(club):
    listed = {game["slug"]: game for game in club.visitor().get("games/").json()["results"]}
    assert list(listed) == games.slugs()
    assert (listed["tafl"]["seats"], listed["tafl"]["options"]["size"]["enum"]) == ([2], [7, 9, 11])


def test_a_match_from_creation_to_a_record_that_verifies(club, north, south):
    made = north.post("matches/", game="drop-four", seats=BOTH, clock={"initial": 60, "increment": 1})
    match = made.json()["id"]
    assert (made.status_code, made.json()["status"]) == (201, "waiting")
    assert set(STATE.split()) <= made.json().keys()
    assert refusal(north.move(match, "a")) == (409, "not_in_play")
    assert south.post(f"matches/{match}/join/").json()["status"] == "playing"
    assert [len(who.state(match)["legal_moves"]) for who in (north, south, club.visitor())] == [7, 0, 0]

    for ply, move in enumerate("abababa"):
        assert (state := (north, south)[ply % 2].move(match, move)).status_code == 201
    assert state.json()["outcome"] == {
        "winners": [0],
        "reason": "four in a row",
        "ranks": [1, 2],
        "scores": None,
    }
    events = south.events(match)
    assert [event["seq"] for event in events] == list(range(1, state.json()["seq"] + 1))
    assert events[-1]["hash"] == state.json()["head"]
    assert south.events(match, after=9) == events[9:]
    assert north.state(match, at=5)["view"]["rows"][-1] == "r......"

    record = club.visitor().get(f"matches/{match}/export/", **{"as": "json"}).json()
    assert record["players"] == ["north", "south"]
    assert verify(record).seed


def test_refusals_of_a_move_come_in_order_and_store_nothing(north, south, stranger):
    match = north.create(south, game="tafl", options={"size": 7})
    seen = north.state(match)["seq"]
    north.move(match, "d1-b1")
    assert refusal(stranger.move(match, "x", seq=seen)) == (403, "no_seat")
    assert refusal(north.move(match, "c4-c5", seat=1)) == (403, "no_seat")
    assert refusal(north.move(match, "x", seq=seen)) == (409, "stale")
    assert refusal(north.move(match, "b1-c1")) == (422, "out_of_turn")
    south.move(match, "c4-c5")
    assert north.move(match, "b1-a1").json() == {
        "code": "illegal",
        "detail": "Only the king may enter a corner.",
    }
    assert north.state(match)["seq"] == seen + 2


def test_a_key_is_checked_first_and_belongs_to_one_seat(north, south):
    match = north.create(south)
    assert [north.move(match, "a", key="k").status_code for _ in range(2)] == [201, 200]
    assert refusal(north.move(match, "b", key="k")) == (409, "key_reused")
    assert refusal(north.act(match, "resign", key="k")) == (409, "key_reused")
    assert [south.act(match, "resign", key="k").status_code for _ in range(2)] == [201, 200]
    assert north.move(match, "a", key="k").status_code == 200
    assert refusal(north.move(match, "a", key="k", seq=5)) == (409, "key_reused")
    assert len([event for event in north.events(match) if event["kind"] in ("move", "resign")]) == 2


def test_one_user_can_hold_several_seats(north):
    match = north.create({"user": "north"})
    assert [north.move(match, "a", key="k").status_code for _ in range(2)] == [201, 200]
    assert north.state(match, seat=0)["legal_moves"] == []
    assert refusal(north.move(match, "a", seat=0)) == (422, "out_of_turn")
    assert refusal(north.act(match, "resign")) == (400, "bad_request")
    assert north.post(f"matches/{match}/actions/?seat=0", action="resign").json()["outcome"]["winners"] == [1]


def test_a_takeback(north, south):
    match = north.create(south, game="chess")
    start = north.state(match)["view"]
    north.move(match, "e4")
    [offer] = north.act(match, "offer_takeback").json()["offers"]
    assert (offer["kind"], offer["seat"]) == ("takeback", 0)
    assert south.act(match, "accept", offer=offer["seq"]).json()["view"] == start
    assert refusal(south.act(match, "accept", offer=offer["seq"])) == (409, "no_offer")


def test_a_private_match_does_not_exist_for_others(club, north, south, stranger):
    match = north.create(south, visibility="private")
    for outsider in stranger, club.visitor():
        for route in "", "events/", "export/", "chat/":
            assert refusal(outsider.get(f"matches/{match}/{route}")) == (404, "not_found")
        for page in "", "picture.svg":
            assert outsider.http.get(f"/matches/{match}/{page}").status_code == 404
    for route in "join/", "moves/", "actions/", "chat/", "rematch/":
        reply = stranger.post(f"matches/{match}/{route}", move="a", action="resign", text="hello")
        assert refusal(reply) == (404, "not_found")
    assert south.state(match)["visibility"] == "private"


def test_an_open_seat_of_a_private_match_needs_the_invitation(north, south, stranger):
    made = north.post("matches/", game="chess", seats=[BOTH[0], {"open": True}], visibility="private").json()
    join = f"matches/{made['id']}/join/"
    assert south.post(join, invite="guess").status_code == 404
    assert south.post(join, invite=made["invite"]).json()["status"] == "playing"
    assert stranger.post(join, invite=made["invite"]).status_code == 404


def test_a_named_seat_is_kept_for_its_user_and_joining_again_changes_nothing(north, south, stranger):
    match = north.create({"user": "SOUTH"})
    assert refusal(stranger.post(f"matches/{match}/join/")) == (409, "seat_taken")
    assert refusal(stranger.post(f"matches/{match}/join/", seat=1)) == (409, "seat_taken")
    assert north.post(f"matches/{match}/join/").json()["status"] == "waiting"
    assert south.post(f"matches/{match}/join/").json() == south.post(f"matches/{match}/join/").json()


def test_lists_are_filtered_paged_and_newest_first(club, south):
    [lister] = club.members("lister")
    public = [lister.create({"open": True}) for _ in range(52)]
    hidden = [lister.create(south, game="chess", visibility=level) for level in ("unlisted", "private")]
    first = club.visitor().get("matches/", player="lister").json()
    second = lister.http.get(first["next"]).json()
    assert [match["id"] for match in first["results"] + second["results"]] == public[::-1]
    assert second["next"] is None
    own = south.get("matches/", player="lister", game="chess", status="playing").json()["results"]
    assert [match["id"] for match in own] == hidden[::-1]


def test_a_rematch_swaps_sides_and_is_made_once(north, south, stranger):
    match = north.create(south, game="tafl", options={"size": 7}, clock={"days": 2})
    route = f"matches/{match}/rematch/"
    assert refusal(north.post(route)) == (422, "not_allowed")
    north.act(match, "resign")
    assert refusal(stranger.post(route)) == (403, "no_seat")
    offered, accepted = north.post(route).json(), south.post(route).json()
    assert (offered["status"], accepted["status"], accepted["id"]) == ("waiting", "playing", offered["id"])
    assert [seat["user"] for seat in accepted["seats"]] == ["south", "north"]
    assert (accepted["options"], accepted["clock"]) == ({"rules": "yonder", "size": 7}, {"days": 2})


def test_a_bughouse_rematch_keeps_the_partners_and_a_live_clock(north, south):
    match = north.create(south, {"bot": 1}, {"bot": 2}, game="bughouse")
    north.act(match, "resign")
    again = north.post(f"matches/{match}/rematch/").json()
    assert [seat.get("user") or seat["bot"] for seat in again["seats"]] == ["south", "north", 2, 1]
    assert again["clock"] == {"initial": 300, "increment": 3}


def test_a_creator_without_a_seat_can_call_off_a_match_until_it_starts(north, south, stranger):
    waiting, started = (stranger.post("matches/", game="chess", seats=BOTH).json()["id"] for _ in range(2))
    for player in north, south:
        player.post(f"matches/{started}/join/")
    assert refusal(stranger.act(started, "abort")) == (403, "no_seat")
    assert stranger.act(waiting, "abort").json()["status"] == "aborted"
    assert verify(stranger.get(f"matches/{waiting}/export/").json()).seed


def test_players_hear_spectators_only_after_the_game(north, south, stranger):
    match = north.create(south)

    def heard(client):
        return [message["text"] for message in client.get(f"matches/{match}/chat/").json()["results"]]

    stranger.post(f"matches/{match}/chat/", text="play d!")
    south.post(f"matches/{match}/chat/", text="good luck")
    assert (heard(north), heard(stranger)) == (["good luck"], ["play d!", "good luck"])
    north.act(match, "resign")
    assert heard(north) == heard(stranger)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"game": "go"}, "'go'"),
        ({"game": ["tafl"]}, "game"),
        ({"options": {"size": 8}}, "size"),
        ({"options": "big"}, "options"),
        ({"game": "chess", "options": {"fen": "7k/8/8/8/8/8/8/K7 w - - 0 1"}}, "already over"),
        ({"seats": BOTH[:1]}, "2 seats"),
        ({"seats": [BOTH[0], {"user": "nobody-here"}]}, "nobody-here"),
        ({"seats": [BOTH[0], {"user": "a\0b"}]}, "seats.1.user"),
        ({"seats": [BOTH[0], {"bot": 6}]}, "seats.1.bot"),
        ({"seats": [BOTH[0], {"bot": 1, "open": True}]}, "seats.1"),
        ({"seats": [BOTH[0], None]}, "seats.1"),
        ({"seats": [BOTH[0]] * 2, "rated": True}, "two seats"),
        ({"clock": {"initial": 0, "increment": 0}}, "clock.initial"),
        ({"clock": {"initial": 60, "days": 1}}, "clock"),
        ({"clock": {}}, "clock"),
        ({"game": "bughouse", "seats": BOTH * 2, "clock": {"days": 1}}, "live clock"),
        ({"visibility": "secret"}, "visibility"),
    ],
)
def test_a_bad_proposal_is_a_400_that_names_the_cause(north, changes, named):
    reply = north.post("matches/", **{"game": "tafl", "seats": BOTH} | changes)
    assert refusal(reply) == (400, "bad_request")
    assert named in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b'{"move": 5}',
        b'{"move": "\\ud800"}',
        b'{"move": "a", "key": "\\u0000"}',
        b'{"move": "a", "seq": 1e99}',
        b'{"move": "a", "seat": []}',
        b"[" * 50_000,
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_body_is_a_400(north, south, body):
    reply = north.http.post(f"/api/v1/matches/{north.create(south)}/moves/", content=body)
    assert refusal(reply) == (400, "bad_request")


@pytest.mark.parametrize("query", ["at=0", "at=99", "at=x", "seat=x"])
def test_a_bad_query_is_a_400(north, south, query):
    assert refusal(north.http.get(f"/api/v1/matches/{north.create(south)}/?{query}")) == (400, "bad_request")
