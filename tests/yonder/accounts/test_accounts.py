import re

import pytest

from tests.support.accounts import is_logged_in, reset_link, send_csrf
from tests.support.client import PASSWORD, Client, refusal

OTHER = "quite another phrase"


def test_sign_up_change_the_password_and_log_in_with_it(club):
    member = club.visitor()
    member.sign_up("Changer")
    member.submit("/accounts/password/", old_password=PASSWORD, new_password1=OTHER, new_password2=OTHER)
    member.submit("/accounts/", to="/accounts/logout/")
    assert not is_logged_in(member)
    assert "do not match" in member.log_in("Changer").text
    member.log_in("changer", OTHER)
    assert is_logged_in(member)


@pytest.mark.usefixtures("north")
@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("NORTH", PASSWORD, "taken"),
        ("<b>", PASSWORD, "Use a–z"),
        ("guest-1", PASSWORD, "for guests"),
        ("fine", "short", "too short"),
        ("Wolkenkratzer", "wolkenkratzer", "similar to the name"),
    ],
)
def test_a_bad_sign_up_says_why(club, name, password, reason):
    visitor = club.visitor()
    assert reason in visitor.sign_up(name, password=password).text
    assert not is_logged_in(visitor)


def test_a_guest_keeps_their_games_on_signing_up_and_on_logging_in(club):
    guest, later = club.visitor(), club.visitor()
    first = guest.submit("/games/tafl/").url.path
    guest.sign_up("was-a-guest")
    second = later.submit("/games/chess/").url.path
    later.log_in("was-a-guest")
    for page in first, second:
        state = later.state(page.split("/")[2])
        assert (state["seat"], state["seats"][0]["user"]) == (0, "was-a-guest")


def test_a_guest_cannot_challenge_members_or_take_a_rated_seat(club, north):
    guest = club.visitor()
    name = guest.state(guest.submit("/games/tafl/").url.path.split("/")[2])["seats"][0]["user"]
    send_csrf(guest)
    for other in {"user": "north"}, {"open": True}:
        assert refusal(guest.post("matches/", game="tafl", seats=[{"user": name}, other])) == (
            403,
            "forbidden",
        )
    assert refusal(guest.post(f"matches/{north.create({'open': True}, rated=True)}/join/")) == (
        403,
        "forbidden",
    )


def test_a_cookie_without_the_csrf_token_writes_nothing(club):
    guest = club.visitor()
    match = guest.submit("/games/drop-four/").url.path.split("/")[2]
    assert refusal(guest.move(match, "a")) == (403, "forbidden")
    assert guest.http.post("/games/drop-four/").status_code == 403


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(club):
    member = club.visitor()
    member.sign_up("programmer")
    token = re.search(r'id="new-token">(\w+)', member.submit("/accounts/", new_token="").text)[1]
    program = Client(club.url, "programmer", token)
    program.create({"open": True})
    page = member.http.get("/accounts/").text
    with club.database() as database:
        assert token not in page + str(database.execute("SELECT * FROM knox_authtoken").fetchall())
    member.submit("/accounts/", revoke=re.search(r'name="revoke" value="(\w+)"', page)[1])
    assert program.get("matches/").status_code == 401


def test_an_admins_link_sets_a_password_once(club, admin):
    [forgetful] = club.members("forgetful")
    link, visitor = reset_link(admin, forgetful.name), club.visitor()
    visitor.submit(link, new_password1=OTHER, new_password2=OTHER)
    assert forgetful.name in visitor.http.get("/accounts/").text
    assert "has been used" in club.visitor().http.get(link, follow_redirects=True).text


def test_the_admin_shows_matches_and_events_read_only_and_no_seed(club, admin, north, south):
    match = north.create(south, game="chess")
    north.move(match, "e4")
    with club.database() as database:
        [seed] = database.execute("SELECT seed FROM records_match WHERE id = %s", [match]).fetchone()
    page = admin.http.get(f"/admin/records/match/{match}/change/").text
    assert "north" in page
    assert not re.search(f"field-seed|{seed.hex()}|_save", page)
    assert "e2e4" in admin.http.get(f"/admin/records/event/?match__id__exact={match}").text
    for route in f"match/{match}/change/", f"match/{match}/delete/", "event/add/":
        assert admin.submit("/admin/", to=f"/admin/records/{route}").status_code == 403
