"""What sockets send to managed pupils, and about them."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.accounts import say
from tests.support.classes import make_class


def test_only_coaches_watch_a_pupil_and_only_while_they_coach(club):
    made, (second, outsider) = make_class(club, 1), club.members("watching-coach", "watching-outsider")
    made.coach.post(f"classes/{made.id}/invitations/", player=second.name)
    second.post(f"class-invitations/{made.id}/", accept=True)
    match = made.pupils[0].create(made.coach)
    with pytest.raises(InvalidStatus), outsider.socket(match):
        pass
    with second.socket(match) as socket:
        socket.wait_for("state")
        made.pupils[0].move(match, "d")
        socket.wait_for("event")
        second.delete(f"classes/{made.id}/members/{second.name}/")
        with pytest.raises(ConnectionClosed):
            socket.wait_for("nothing")


def test_a_pupil_who_watches_a_public_match_is_sent_no_chat(club):
    pupil, (first, second) = make_class(club, 1).pupils[0], club.members("talker", "listener")
    match = first.create(second)
    with pupil.socket(match) as silent, second.socket(match) as socket:
        say(first, match, "Hello")
        socket.wait_for("chat")
        for player in first, second:
            player.move(match, "d")
            silent.wait_for("event")
    assert "chat" not in {frame["type"] for frame in silent.frames}
