import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.accounts import session_header
from tests.support.client import Client


def test_every_event_arrives_once_and_in_order_across_processes(club, second_web, north, south):
    match = north.create(south)
    with north.socket(match) as first, south.at(second_web).socket(match) as second:
        start = first.wait_for("state")["state"]["seq"]
        for ply, move in enumerate("abababa"):
            mover, other = (first, second) if ply % 2 == 0 else (second, first)
            mover.send(type="move", move=move, key=f"k{ply}")
            assert mover.answer() == {"type": "ack", "key": f"k{ply}", "seq": start + ply + 1}
            last = other.state_when(lambda state, ply=ply: state["seq"] == start + ply + 1)
        first.state_when(lambda state: state["outcome"])
    assert first.seqs == second.seqs == list(range(start + 1, start + 8))
    assert last == south.state(match)


def test_missed_events_come_first_and_then_the_state(club, north, south):
    match = north.create(south)
    north.move(match, "d")
    with club.visitor().socket(match, "?after=2") as socket:
        socket.wait_for("state")
    assert [frame["event"] for frame in socket.frames[:-1]] == north.events(match, after=2)
    assert socket.frames[-1]["state"]["legal_moves"] == []


def test_a_waiting_player_sees_the_other_sit_down(second_web, north, south):
    match = north.create({"open": True})
    with north.socket(match) as socket:
        socket.wait_for("state")
        south.at(second_web).post(f"matches/{match}/join/")
        state = socket.state_when(lambda state: state["status"] == "playing")
    assert state["seats"][1]["user"] == "south"


def test_bad_frames_get_errors_and_the_socket_lives(north, south):
    frames = {
        "{": "bad_request",
        "": "bad_request",
        "[]": "bad_request",
        b"\xff\x00": "bad_request",
        '{"type": ["move"]}': "bad_request",
        '{"type": "move"}': "bad_request",
        '{"type": "move", "move": "a", "key": {}}': "bad_request",
        '{"type": "action", "action": "win"}': "bad_request",
        '{"type": "action", "action": "accept"}': "bad_request",
        '{"type": "move", "move": "z"}': "illegal",
        '{"type": "move", "move": "a", "seat": 1}': "no_seat",
        '{"type": ' + "[" * 1000 + "]" * 1000 + "}": "bad_request",
        "[" * 10_000: "bad_request",
        "x" * 2_000_000: "too_large",
    }
    with north.socket(north.create(south)) as socket:
        for frame, code in frames.items():
            socket.connection.send(frame)
            assert socket.answer()["code"] == code
        socket.send(type="move", move="a")
        assert socket.answer()["type"] == "ack"


def test_a_spectator_cannot_move(club, north, south):
    with club.visitor().socket(north.create(south)) as socket:
        socket.send(type="move", move="a", key="mine")
        error = socket.answer()
    assert (error["code"], error["key"]) == ("no_seat", "mine")


def test_a_socket_is_refused_for_a_private_match_a_bad_token_or_anothers_seat(club, north, south, stranger):
    private, public = north.create(south, visibility="private"), north.create(south)
    attempts = [
        (stranger, private, ""),
        (club.visitor(), private, ""),
        (Client(club.url, token="wrong"), public, ""),
        (north, public, "?seat=1"),
        (north, public, "?after=x"),
        (north, "no/such", ""),
    ]
    for client, match, query in attempts:
        with pytest.raises(InvalidStatus, match="403"), client.socket(match, query):
            pass


def test_a_cookie_counts_only_from_the_sites_own_origin(club):
    guest = club.visitor()
    match = guest.submit("/games/chess/").url.path.split("/")[2]
    cookie = session_header(guest)
    for origin, seat in (club.url, 0), ("http://127.0.0.1:1", None), ("null", None):
        with guest.socket(match, Cookie=cookie, Origin=origin) as socket:
            assert socket.wait_for("state")["state"]["seat"] == seat


def test_logging_out_or_revoking_a_token_closes_only_that_socket(club, second_web):
    member = club.visitor()
    member.sign_up("leaver")
    revoked, kept = (client.at(second_web) for client in club.members("leaver", "leaver"))
    match, cookie = kept.create({"open": True}), session_header(member)
    with (
        member.socket(match, Cookie=cookie, Origin=club.url) as browser,
        revoked.socket(match) as program,
        kept.socket(match) as other,
    ):
        member.submit("/accounts/", revoke=revoked.token[:15])
        member.submit("/accounts/", to="/accounts/logout/")
        for socket in browser, program:
            with pytest.raises(ConnectionClosed, match="1008"):
                socket.wait_for("nothing")
        other.send(type="action", action="abort")
        assert other.answer()["type"] == "ack"


def test_chat_and_presence_reach_the_other_process(second_web, north, south, stranger):
    match = north.create(south)
    with north.socket(match) as player, stranger.at(second_web).socket(match) as watcher:
        player.wait_for(lambda frame: frame == {"type": "presence", "spectators": 1, "seats": [0]})
        stranger.post(f"matches/{match}/chat/", text="a hint")
        south.post(f"matches/{match}/chat/", text="hello")
        assert [watcher.wait_for("chat")["message"]["text"] for _ in range(2)] == ["a hint", "hello"]
        assert player.wait_for("chat")["message"]["text"] == "hello"
