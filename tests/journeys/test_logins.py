"""What carries on through a login, and what a new password ends."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import (
    OpenForm,
    bot_of,
    cookie,
    heard,
    is_logged_in,
    member,
    reset_link,
    say,
    send_csrf,
    session_header,
)
from tests.support.client import PASSWORD, Client
from tests.support.club import eventually

OTHER = "quite another phrase"
NEW = {"new_password1": OTHER, "new_password2": OTHER}


def guest_against(club, host, **terms):
    """A guest in the second seat of a new match, whose page can write."""
    guest, match = club.visitor(), host.create({"open": True}, visibility="unlisted", **terms)
    guest.submit("/accounts/login/", to=f"/matches/{match}/join/")
    send_csrf(guest)
    return guest, match


def with_cookies(club, header):
    client = club.visitor()
    client.http.headers["Cookie"] = header
    return client


def by_signing_up(club, admin, guest, name):
    guest.sign_up(name)


def by_logging_in(club, admin, guest, name):
    club.visitor().sign_up(name)
    guest.log_in(name)


def by_a_reset(club, admin, guest, name):
    club.members(name)
    guest.submit(reset_link(admin, name), **NEW)


@pytest.mark.parametrize("enter", [by_signing_up, by_logging_in, by_a_reset])
def test_a_guests_open_match_goes_on_when_they_become_a_member(club, admin, north, enter):
    name, (guest, match) = enter.__name__, guest_against(club, north, clock={"initial": 600, "increment": 0})
    old = session_header(guest)
    say(guest, match, "Before")
    with guest.socket(match, Cookie=old, Origin=club.url) as socket:
        socket.wait_for("state")
        enter(club, admin, guest, name)
        north.move(match, "a")
        assert socket.state_when(lambda state: state["to_move"] == [1])["seat"] == 1
        socket.send(type="move", move="b")
        assert socket.answer()["type"] == "ack"
        say(guest, match, "After")  # with the page's old CSRF token
        assert (guest.state(match)["seats"][1]["user"], heard(north, match)) == (name, ["Before", "After"])
        assert {said["author"] for said in north.get(f"matches/{match}/chat/").json()["results"]} == {name}

        late = with_cookies(club, old).http.get("/accounts/")
        assert (late.status_code, "sessionid" in late.headers.get("Set-Cookie", "")) == (302, False)
        guest.submit("/accounts/", to="/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.wait_for("never")
    north.act(match, "resign")


def test_a_guests_old_cookie_opens_none_of_the_members_other_seats(club, north):
    own = member(club, "has-a-past")
    other, (guest, match) = own.create(north), guest_against(club, north)
    old = session_header(guest)
    guest.log_in(own.name)
    seats = []
    for one in match, other:
        with club.visitor().socket(one, Cookie=old, Origin=club.url) as socket:
            seats.append(socket.wait_for("state")["state"]["seat"])
    assert seats == [1, None]


def test_a_page_from_before_a_logout_does_not_act_for_the_next_member(club, north):
    browser = club.visitor()
    browser.sign_up("first-at-the-desk")
    old = OpenForm(browser, "/accounts/blocks/", "player")
    browser.submit("/accounts/", to="/accounts/logout/")
    browser.sign_up("next-at-the-desk")
    assert old.send(player=north.name).status_code == 403


def test_a_finished_game_counts_in_the_profile_of_the_member_who_played_it_as_a_guest(club, north):
    def counted(name):
        with club.database() as database:
            query = """SELECT sum(games) FROM ratings_score JOIN accounts_player AS p ON p.id = player_id
                JOIN accounts_user AS u ON u.id = user_id
                WHERE username = %s AND opponent = 0 AND viewer = user_id"""
            return database.execute(query, [name]).fetchone()[0]

    club.visitor().sign_up("late-claimer")
    guest, match = guest_against(club, north)
    north.move(match, "a")
    guest.move(match, "b")
    north.act(match, "resign")
    eventually(lambda: counted(guest.state(match)["seats"][1]["user"]))
    guest.log_in("late-claimer")
    assert eventually(lambda: counted("late-claimer")) == 1


def test_a_login_under_the_plain_cookie_name_is_taken_over(club, north):
    guest, match = guest_against(club, north)
    name, key = cookie(guest, "sessionid")
    reply = with_cookies(club, f"sessionid_of_another={'x' * 32}; sessionid={key}").get(f"matches/{match}/")
    assert (reply.json()["seat"], dict(reply.cookies)) == (1, {name: key})


def test_a_reply_to_the_cookie_from_before_a_change_of_password_deletes_nothing(club):
    changer = member(club, "two-tabs")
    old = session_header(changer)
    changer.submit("/accounts/password/", old_password=PASSWORD, **NEW)
    assert "sessionid" not in with_cookies(club, old).http.get("/").headers.get("Set-Cookie", "")
    assert is_logged_in(changer)


def by_a_link(club, admin, owner):
    club.visitor().submit(reset_link(admin, owner.name), **NEW)


def by_a_change(club, admin, owner):
    owner.submit("/accounts/password/", old_password=PASSWORD, **NEW)


def by_command(club, admin, owner):
    done = club.run("manage", "changepassword", owner.name, input=f"{OTHER}\n" * 2, start_new_session=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("replace", [by_a_link, by_a_change, by_command])
def test_a_new_password_ends_tokens_and_their_sockets_but_not_a_bots(club, admin, replace):
    owner = member(club, replace.__name__)
    program, bot = Client(club.url, owner.name, owner.token), bot_of(owner, f"{owner.name}-bot")
    with program.socket(owner.create({"open": True}, visibility="unlisted")) as socket:
        replace(club, admin, owner)
        assert [client.get("account/").status_code for client in (program, bot)] == [401, 200]
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.wait_for("never")


def test_the_name_cannot_become_the_password(club, admin):
    name = "Kaleidoskop"
    owner, same = member(club, name), {"new_password1": name, "new_password2": name}
    changed = owner.submit("/accounts/password/", old_password=PASSWORD, **same)
    reset = club.visitor().submit(reset_link(admin, name), **same)
    assert ["similar to the name" in reply.text for reply in (changed, reset)] == [True, True]


def test_a_club_without_mail_stores_no_address_that_it_cannot_confirm(club, admin):
    owner = member(club, "unconfirmed")
    assert owner.submit("/accounts/", email="planted@example.org", password=PASSWORD).status_code == 422
    assert "unconfirmed<" not in admin.http.get("/club/members/?q=planted").text
