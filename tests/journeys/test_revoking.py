"""No socket outlives what let it in, in whichever web process it is."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.accounts import admin_page, member, session_header


@pytest.fixture
def sockets(second_web):
    """Opens one on the other web process."""
    with ExitStack() as stack:
        yield lambda topic, **headers: stack.enter_context(
            connect(f"ws://127.0.0.1:{second_web.port}/ws/{topic}/", additional_headers=headers, proxy=None)
        )


def is_closed(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.recv(60)
    return closed.value.rcvd.code == 1008


def is_open(socket):
    return socket.ping().wait(60)


@pytest.fixture(scope="module")
def leaver(club):
    return member(club, "revoked")


def cookie_of(client, web):
    return {"Cookie": session_header(client), "Origin": web.url}


def test_a_revoked_token_and_then_a_suspension_close_every_kind(
    club, second_web, admin, north, leaver, sockets
):
    [other] = club.members(leaver.name)
    match, study = leaver.create(north), leaver.post("studies/", title="Mine").json()["id"]
    topics = f"matches/{match}", f"notes/{match}", f"studies/{study}", "tournaments/a", "leagues/a", "notices"
    by_token, by_other_token, by_cookie, of_north = (
        [sockets(topic, **headers) for topic in topics]
        for headers in (other.headers, leaver.headers, cookie_of(leaver, second_web), north.headers)
    )
    leaver.submit("/accounts/", revoke=other.token[:15])
    assert all(map(is_closed, by_token))
    assert all(map(is_open, by_other_token + by_cookie))
    admin.submit(page := admin_page(admin, leaver.name), reason="Abuse")
    assert all(map(is_closed, by_other_token + by_cookie))
    assert all(map(is_open, of_north))
    admin.submit(page, lift="")


def test_they_close_even_if_the_news_is_lost(club, second_web, north, leaver, sockets):
    """Changes made straight in the database tell nobody."""
    tokenless, inactive = club.members("tokenless", "inactive")
    match = north.create({"open": True}, visibility="unlisted")
    doomed = [
        sockets(topic, **headers)
        for topic in (f"matches/{match}", "notices")
        for headers in (tokenless.headers, inactive.headers, cookie_of(leaver, second_web))
    ]
    kept = sockets("notices", **leaver.headers)
    with club.database() as database:
        database.execute("DELETE FROM knox_authtoken WHERE token_key = %s", [tokenless.token[:15]])
        database.execute("UPDATE accounts_user SET is_active = false WHERE username = 'inactive'")
        database.execute("UPDATE accounts_user SET password = 'changed' WHERE username = %s", [leaver.name])
    assert all(map(is_closed, doomed))
    assert is_open(kept)


def test_a_study_that_is_made_private_keeps_only_its_readers(north, south, stranger, sockets):
    study = north.post("studies/", title="Ours").json()["id"]
    reader, *others = (sockets(f"studies/{study}", **h) for h in (south.headers, stranger.headers, {}))
    north.patch(f"studies/{study}/", visibility="private", readers=["south"])
    assert all(map(is_closed, others))
    assert "study" in reader.recv(60)
    north.patch(f"studies/{study}/", readers=[])
    assert is_closed(reader)
