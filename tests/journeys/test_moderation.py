"""The club's door, suspension, reports, blocks and members' bots."""

import os
import re
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.accounts import admin_page, bot_of, heard, invitation, member, new_token, say, send_csrf
from tests.support.client import Client, refusal
from tests.support.club import eventually
from tests.support.events import Event
from tests.support.shared import ROOT

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def set_club(admin):
    yield lambda sign_up, name="Yonder": admin.submit("/club/", name=name, sign_up=sign_up)
    admin.submit("/club/", name="Yonder", sign_up="open")


@pytest.fixture(scope="module")
def rude(club):
    return member(club, "rude")


@pytest.fixture(scope="module")
def rude_bot(rude):
    return bot_of(rude, "rusty")


@pytest.fixture(scope="module")
def polite(club):
    return member(club, "polite")


def challenge(client, other, **terms):
    return client.post("matches/", game="tafl", seats=[{"user": client.name}, {"user": other.name}], **terms)


def test_the_clubs_name_is_on_its_pages_as_text(club, admin, set_club):
    set_club("open", "Rook\r\n<&> Pawn")
    assert "Lobby · Rook &lt;&amp;&gt; Pawn</title>" in club.visitor().http.get("/").text
    assert "Rook &lt;&amp;&gt; Pawn" in admin.http.get("/admin/").text
    assert "required" in set_club("open", " ").text.partition("errorlist")[2]


def test_an_invitation_lets_one_person_in_unless_the_club_is_closed(club, admin, set_club):
    def sign_up(name, page):
        return club.visitor().submit("/accounts/login/", to=page, username=name, password="x y z 1 2 3")

    link, expired, revoked = (invitation(admin) for _ in range(3))
    admin.submit("/club/", revoke=re.search(r'name="revoke" value="(\w+)', admin.http.get("/club/").text)[1])
    with club.database() as database:
        database.execute(
            "UPDATE accounts_invitation SET expires_at = now() WHERE digest = encode(sha256(%s), 'hex')",
            [expired.split("/")[-2].encode()],
        )
    set_club("closed")
    assert "no new members" in sign_up("invited", link).text
    set_club("invitation")
    assert sign_up("invited", "/accounts/signup/").status_code == 403
    assert "taken" in sign_up("admin", link).text
    assert "Welcome to the club" in sign_up("invited", link).text
    assert [sign_up("latecomer", spent).status_code for spent in (link, expired, revoked)] == [404] * 3


def test_guests_start_nothing_while_sign_up_is_not_open(club, north, set_club):
    guest, waiting = club.visitor(), north.create({"open": True})
    begun = guest.submit("/games/drop-four/").url.path.split("/")[2]
    set_club("invitation")
    for one in guest, club.visitor():
        for page in "/games/tafl/", f"/matches/{waiting}/join/":
            assert "Only members play" in one.submit("/accounts/login/", to=page).text
    send_csrf(guest)
    assert guest.move(begun, "a").status_code == 201
    north.act(waiting, "abort")


def test_the_admins_pages_are_for_admins(club, admin, rude):
    own = admin_page(admin, "rude")
    for page in "/club/", "/club/members/", own, f"{own}erase/", "/club/reports/", "/club/reports/1/":
        assert rude.http.get(page).status_code == 403
        assert rude.submit("/accounts/", to=page).status_code == 403
        assert club.visitor().http.get(page).status_code == 302


def test_a_suspension_stops_a_member_and_their_bots_until_it_is_lifted(club, admin, rude, rude_bot, north):
    page, match, waiting = admin_page(admin, "rude"), rude.create(north), rude.create({"open": True})
    assert "after today" in admin.submit(page, reason="Abuse", until="2001-01-01").text
    notes = f"{club.url.replace('http', 'ws')}/ws/notes/{match}/"
    with (
        rude.socket(match) as own,
        rude_bot.socket(match) as bots,
        connect(notes, additional_headers=rude.headers, proxy=None) as news,
    ):
        admin.submit(page, reason="Abuse in <chat>", until="2999-01-02")
        for wait in (
            (lambda: own.wait_for("never")),
            (lambda: bots.wait_for("never")),
            (lambda: news.recv(20)),
        ):
            with pytest.raises(ConnectionClosed, match="1008"):
                wait()
    for client in rude, rude_bot:
        assert "suspended until 2 January 2999" in client.get("account/").json()["detail"]
    assert rude.http.get("/accounts/").status_code == 302
    assert "Abuse in &lt;chat&gt;" in club.visitor().log_in("RUDE").text
    assert "suspended" not in club.visitor().log_in("rude", "a guess").text
    assert [north.state(one)["status"] for one in (match, waiting)] == ["playing", "aborted"]

    admin.submit(bots_page := admin_page(admin, rude_bot.name), reason="Spam")
    admin.submit(page, lift="")
    assert [client.get("account/").status_code for client in (rude, rude_bot)] == [200, 401]
    admin.submit(bots_page, lift="")
    assert rude_bot.get("account/").json() == {"name": "rusty[bot]", "owner": "rude"}


def test_a_suspension_ends_on_its_date_and_spares_admins(club, admin, rude):
    admin.submit("/club/", to=admin_page(admin, "admin"), reason="Oops")
    assert admin.http.get("/club/").status_code == 200
    admin.submit(admin_page(admin, "rude"), reason="Abuse", until="2999-01-01")
    assert rude.get("account/").status_code == 401
    with club.database() as database:
        database.execute("UPDATE accounts_suspension SET until = '2001-01-01'")
    eventually(lambda: rude.get("account/").status_code == 200)


def test_reports_are_queued_with_their_context_and_dealt_with(admin, rude, polite, stranger):
    match = polite.create(rude)
    own, mild, harsh = say(polite, match, "Good luck"), say(rude, match, "Meh"), say(rude, match, "<b>Fool")
    unheard = say(stranger, match, "Play d")

    def report(message, **body):
        return polite.post(f"matches/{match}/chat/{message}/report/", **body).status_code

    assert [report(one) for one in (own, unheard, 10**30, mild, mild)] == [422, 404, 404, 201, 200]
    assert report(harsh, remark="Name-calling") == 201
    queue = admin.http.get("/club/reports/").text
    assert all(text in queue for text in (match, "Good luck", "&lt;b&gt;Fool", "Name-calling"))
    admin.submit("/club/", to=f"/club/reports/{mild}/", dismiss="")
    with polite.socket(match) as socket:
        admin.submit("/club/", to=f"/club/reports/{harsh}/", remove="")
        assert socket.wait_for("chat_removed")["id"] == harsh
    assert (heard(polite, match), report(mild)) == (["Good luck", "Meh"], 200)
    assert match not in admin.http.get("/club/reports/").text
    assert admin.submit("/club/", to=f"/club/reports/{mild}/", remove="").status_code == 404


@pytest.fixture
def block(polite):
    yield lambda: polite.post("blocks/", player="RUDE")
    assert polite.delete("blocks/rude/").status_code == 204


def test_a_block_ends_challenges_both_ways_but_not_pairings(polite, rude, rude_bot, organisers, block):
    played, pending = polite.create(rude), challenge(rude, polite).json()["id"]
    rude.act(played, "resign")
    assert [block().status_code, block().status_code] == [201, 200]
    assert [one["player"] for one in polite.get("blocks/").json()["results"]] == ["rude"]
    assert polite.state(pending)["status"] == "aborted"
    for one, other in (rude, polite), (polite, rude), (rude_bot, polite):
        assert refusal(challenge(one, other)) == FORBIDDEN
        seat = other.create({"open": True}, visibility="unlisted")
        assert refusal(one.post(f"matches/{seat}/join/")) == FORBIDDEN
    assert refusal(rude.post(f"matches/{played}/rematch/")) == FORBIDDEN
    posted = rude.create({"open": True})
    assert posted not in polite.http.get("/").text
    rude.act(posted, "abort")
    pairs = Event(organisers[0], [], game="bughouse")
    assert refusal(pairs.post("join/", by=rude, partner="polite")) == FORBIDDEN
    [pairing] = Event(organisers[0], [polite, rude]).pair(1)
    assert polite.state(pairing["matches"][0])["status"] == "playing"
    assert refusal(polite.post("blocks/", player="polite")) == (422, "not_allowed")
    assert refusal(polite.post("blocks/", player="nobody-at-all")) == (400, "bad_request")
    polite.delete("blocks/rude/")
    assert challenge(rude, polite).status_code == 201


def test_a_block_hides_chat_and_ends_sharing(polite, rude, rude_bot, north, block):
    match = north.create(rude)
    rude.note(match, seq=1, text="For you", shared_with=["polite"])
    study = rude.post("studies/", title="For you", visibility="private", readers=["polite"]).json()["id"]
    assert (len(polite.notes(match)), polite.get(f"studies/{study}/").status_code) == (1, 200)
    block()
    assert (polite.notes(match), polite.get(f"studies/{study}/").status_code) == ([], 404)
    assert refusal(rude.patch(f"studies/{study}/", contributors=["polite"])) == FORBIDDEN
    assert refusal(rude.post(f"matches/{match}/notes/", seq=1, text="!", shared_with=["polite"])) == FORBIDDEN
    with polite.socket(match) as socket:
        socket.wait_for("state")
        for client in rude, rude_bot, north:
            say(client, match, client.name)
        assert socket.wait_for("chat")["message"]["text"] == "north"
    assert (heard(polite, match), heard(north, match)) == (["north"], ["rude", "north"])


def test_bots_are_marked_limited_and_kept_from_easy_points(club, polite, rude, rude_bot, north):
    for name, why in (
        ("RUSTY", "taken"),
        ("north", "another member"),
        ("a b", "Use a–z"),
        ("x" * 26, "at most 25"),
    ):
        assert why in polite.submit("/accounts/bots/", name=name).text
    assert "Use a–z" in club.visitor().sign_up("fake[bot]").text
    first, second, _ = (bot_of(polite, name) for name in ("one", "two", "three"))
    assert "at most 3 bots" in polite.submit("/accounts/bots/", name="four").text
    assert north.get("players/one[bot]/").json()["owner"] == "polite"
    assert refusal(challenge(polite, first, rated=True)) == FORBIDDEN
    assert refusal(challenge(first, second, rated=True)) == FORBIDDEN
    assert challenge(first, rude_bot, rated=True).status_code == 201
    posted = north.create({"open": True})
    assert refusal(first.post(f"matches/{posted}/join/")) == FORBIDDEN
    north.act(posted, "abort")
    assert rude.submit("/accounts/bots/", new_token=first.name).status_code == 404
    renewed = Client(club.url, token=new_token(polite.submit("/accounts/bots/", new_token=first.name)))
    assert [client.get("account/").status_code for client in (first, renewed)] == [401, 200]


def test_the_documented_bot_plays_a_challenge_and_a_tournament(club, rude, north, organisers):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    assert len(program.splitlines()) < 40
    bot, cup = bot_of(rude, "documented"), Event(organisers[0], [north], check_in=True)
    cup.post("check-in/", by=north)
    challenged = north.create({"user": bot.name})
    settings = os.environ | {"CLUB": club.url, "TOKEN": bot.token, "no_proxy": "*"}
    with subprocess.Popen([sys.executable, "-c", program, cup.id], env=settings) as process:
        try:
            eventually(lambda: north.state(challenged)["status"] == "playing")
            [paired] = cup.pair(1)[0]["matches"]
            for _ in range(2):
                for match in challenged, paired:
                    north.move(match, eventually(lambda m=match: north.state(m)["legal_moves"])[0])
        finally:
            process.terminate()
    north.act(paired, "resign")
    assert cup.points() == {"documented[bot]": 1, "north": 0}
