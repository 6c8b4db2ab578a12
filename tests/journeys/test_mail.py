"""A club that sends mail, to a real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re
import socket
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from aiosmtpd.controller import Controller

from tests.support.accounts import OpenForm, is_logged_in, number_of
from tests.support.client import PASSWORD
from tests.support.club import Club, eventually
from tests.support.events import Event, upload
from tests.support.leagues import League


class PostOffice:
    def __init__(self):
        self.mails, self.refusals, self.is_stuck, self.callers = [], {}, False, 0
        self.verdicts = []  # for the next mails, in place of taking them

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.callers += 1
        while self.is_stuck:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.verdicts:
            return self.verdicts.pop()
        self.last_as_sent = envelope.content
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def open(self):
        self.server = Controller(self, "127.0.0.1", self.port)
        self.server.start()

    def to(self, member):
        return self.at(f"{member.name}@example.org")

    def at(self, address):
        return [mail for mail in self.mails if mail["To"] == address]


@pytest.fixture(scope="module")
def post():
    office = PostOffice()
    with socket.create_server(("127.0.0.1", 0)) as free:
        office.port = free.getsockname()[1]
    office.open()
    yield office
    office.server.stop()


@pytest.fixture(scope="module")
def club(post, tmp_path_factory, template):
    with Club(tmp_path_factory.mktemp("mailing"), template=template) as club:
        with socket.create_server(("127.0.0.1", 0)) as free:
            club.port = free.getsockname()[1]
        club.environment |= {"YONDER_SMTP_URL": f"smtp://127.0.0.1:{post.port}", "YONDER_URL": club.url}
        yield club.start()
        assert "Traceback" not in club.output()


@pytest.fixture(scope="module")
def admin(club):
    admin = club.visitor()
    admin.sign_up("admin", page=club.admin_link())
    return admin


@pytest.fixture(scope="module")
def readers(club):
    made = club.members(*(f"reader{number}" for number in range(24)))
    sql(
        club,
        "UPDATE accounts_user SET email = username || '@example.org', is_organiser = true"
        " WHERE starts_with(username, 'reader')",
    )
    return made


def sql(club, query, *values):
    with club.database() as database:
        cursor = database.execute(query, values)
        return cursor.fetchall() if cursor.description else None


def followed(club):
    eventually(lambda: not sql(club, "SELECT 1 FROM records_backlog WHERE due_at <= now()"))


def hurry(club):
    """Spares the test the wait before a first or further attempt."""
    followed(club)
    sql(club, "UPDATE notices_notice SET mail_at = now() WHERE mail_at IS NOT NULL")


def waiting(club):
    """Those whose mail waits, once no attempt is due or under way."""
    busy = """SELECT 1 FROM notices_notice WHERE mail_at <= now()
        UNION SELECT 1 FROM pg_locks WHERE locktype = 'advisory'
        AND classid IN (hashtext('follow_matches')::oid, hashtext('mail_notices')::oid)"""
    eventually(lambda: not sql(club, busy))
    query = (
        "SELECT username FROM notices_notice, accounts_user AS u WHERE u.id = user_id AND mail_at IS NOT NULL"
    )
    return {name for (name,) in sql(club, query)}


def link_in(mail):
    return re.search(r"http\S+", mail.get_content())[0]


def address_of(club, name):
    return sql(club, "SELECT email FROM accounts_user WHERE username = %s", name)[0][0]


def test_a_reset_that_is_asked_for_while_the_server_is_down_comes_when_it_is_back(club, post, admin):
    member, visitor, phrase = club.visitor(), club.visitor(), "quite another phrase"
    member.sign_up("mailed", email="mailed@example.org")
    post.server.stop()
    try:
        visitor.submit("/accounts/reset/", email="Mailed@example.org")
        eventually(lambda: "cannot be reached" in admin.http.get("/club/mail/").text)
    finally:
        post.open()
    sql(club, "UPDATE accounts_letter SET mail_at = now()")
    [mail] = eventually(lambda: post.to(member))
    visitor.submit(link_in(mail), new_password1=phrase, new_password2=phrase)
    assert is_logged_in(visitor)
    eventually(lambda: "has taken all" in admin.http.get("/club/mail/").text)


def test_a_new_address_takes_the_password_and_a_confirmation_and_the_old_one_is_told(club, post):
    member, stranger, new = club.visitor(), club.visitor(), "moved@example.org"
    member.sign_up("mover", email="mover@example.org")
    for password in "", "a guess":
        assert "errorlist" in member.submit("/accounts/", email=new, password=password).text
    old_page = OpenForm(member, "/accounts/", "email")
    member.submit("/accounts/", email=new, password=PASSWORD)
    stranger.submit("/accounts/reset/", email=new)
    [warning], [confirmation] = eventually(lambda: post.to(member)), eventually(lambda: post.at(new))
    assert new in warning.get_content()
    link = link_in(confirmation)
    assert stranger.http.get(link).status_code == 200  # as a scanner would
    assert address_of(club, "mover") == "mover@example.org"

    stranger.submit(link)
    old_page.send(password=PASSWORD)
    assert (address_of(club, "mover"), is_logged_in(stranger)) == (new, False)
    assert stranger.http.get(link).status_code == 404
    assert f"changed to {new}" in eventually(lambda: post.to(member)[1:])[0].get_content()
    assert len(post.at(new)) == 1

    member.submit("/accounts/", email="", password=PASSWORD)
    assert "removed" in eventually(lambda: post.at(new)[1:])[0].get_content()
    assert address_of(club, "mover") == ""


def test_a_new_password_or_a_later_request_cancels_a_change_of_address(club, post):
    member, phrase = club.visitor(), "quite another phrase"
    member.sign_up("wary", email="wary@example.org")
    links = []
    for address in "first@example.org", "second@example.org":
        member.submit("/accounts/", email=address, password=PASSWORD)
        links.append(link_in(eventually(lambda address=address: post.at(address))[0]))
    assert [club.visitor().http.get(link).status_code for link in links] == [404, 200]
    member.submit("/accounts/password/", old_password=PASSWORD, new_password1=phrase, new_password2=phrase)
    assert member.http.get(links[1]).status_code == 404
    assert address_of(club, "wary") == "wary@example.org"


def test_the_database_pages_tell_an_old_address_and_do_not_change_the_admins_own(club, post, admin, readers):
    member = readers.pop()
    for name in member.name, "admin":
        page = f"/admin/accounts/user/{number_of(admin, name)}/change/"
        OpenForm(admin, page, "username").send(email="given@example.org")
    assert [address_of(club, name) == "given@example.org" for name in (member.name, "admin")] == [True, False]
    assert "given@example.org" in eventually(lambda: post.to(member))[0].get_content()


def test_notices_come_in_one_mail_in_the_readers_zone_and_its_link_stops_more(club, post, readers):
    reader, other = readers.pop(), readers.pop()
    reader.patch("preferences/", browser_zone="Europe/Paris", zone="Asia/Kathmandu")
    cup = Event(other, [reader, other], clock={"days": 1}, no_show_minutes=60, legs=2)
    sql(club, "UPDATE tournaments_tournament SET name = %s", "Café <b>&\r\nBcc: x@example.org")
    cup.pair(1)
    hurry(club)
    assert not waiting(club)
    assert re.search(rb"List-Unsubscribe:\s+<http\S+>\r\n", post.last_as_sent)  # neither encoded nor broken
    [mail], told = post.to(reader), reader.get("notices/").json()["results"]
    [low], body = [notice for notice in told if notice["kind"] == "time_low"], mail.get_content()
    assert (mail["Bcc"], mail["Subject"].endswith(f"(and {len(told) - 1} more)")) == (None, True)
    assert "Café <b>&" in body
    assert f"{datetime.fromisoformat(low['about']).astimezone(ZoneInfo('Asia/Kathmandu')):%H:%M}" in body
    assert club.url + low["path"] in body

    link, visitor = mail["List-Unsubscribe"].strip("<> "), club.visitor().http
    assert link in body
    assert (visitor.get(link).status_code, visitor.post(link[:-2] + "/").status_code) == (200, 404)
    assert reader.get("preferences/").json()["off_by_mail"] == []
    assert visitor.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    other.create({"user": reader.name})
    followed(club)
    assert not waiting(club)
    assert reader.get("notices/").json()["results"][0]["kind"] == "challenge"


def test_no_mail_goes_out_for_what_was_seen_answered_or_turned_off_nor_to_the_suspended(club, post, readers):
    host, *invited = (readers.pop() for _ in range(6))
    seeing, answering, declining, suspended, only_by_mail = invited
    only_by_mail.patch("preferences/", off_in_page=["challenge"])
    matches = {member: host.create({"user": member.name}, clock={"days": 3}) for member in invited}
    followed(club)
    assert waiting(club) == {member.name for member in invited}
    seeing.post("notices/seen/", path=f"/matches/{matches[seeing]}/")
    answering.post(f"matches/{matches[answering]}/join/")
    declining.patch("preferences/", off_by_mail=["challenge"])
    sql(club, "UPDATE accounts_user SET is_active = false WHERE username = %s", suspended.name)
    hurry(club)
    assert not waiting(club)
    assert [len(post.to(member)) for member in invited] == [0, 0, 0, 0, 1]


def test_mail_is_tried_again_unless_it_is_refused_for_good(club, post, readers):
    host, delayed, unknown = (readers.pop() for _ in range(3))
    post.server.stop()
    for member in delayed, unknown:
        host.create({"user": member.name})
    hurry(club)
    assert waiting(club) == {delayed.name, unknown.name}
    post.refusals = {f"{delayed.name}@example.org": "451 Later", f"{unknown.name}@example.org": "550 Who?"}
    post.open()
    hurry(club)
    assert waiting(club) == {delayed.name}
    hurry(club)
    assert (waiting(club), len(post.to(delayed)), post.to(unknown)) == (set(), 1, [])


def test_a_server_that_hangs_holds_up_no_other_job_and_repeated_tasks_send_nothing_twice(club, post, readers):
    host, invited = readers.pop(), readers.pop()
    post.is_stuck, post.callers = True, 0
    host.create({"user": invited.name})
    hurry(club)
    eventually(lambda: post.callers)
    invited.create({"user": host.name})
    for _ in range(2):  # each makes the sweep ask again
        hurry(club)
        host.create({"open": True})
    followed(club)
    assert post.callers == 1
    post.is_stuck = False
    assert (waiting(club), len(post.to(invited)), len(post.to(host))) == (set(), 1, 1)


def test_a_refusal_by_the_relay_is_tried_again_and_the_admin_sees_what_is_given_up(
    club, post, admin, readers
):
    host, invited = readers.pop(), readers.pop()
    post.verdicts = ["554 Try <elsewhere>"] * 2
    host.create({"user": invited.name})
    hurry(club)
    assert waiting(club) == {invited.name}
    sql(club, "UPDATE notices_notice SET created_at = now() - interval '3 days' WHERE mail_at IS NOT NULL")
    hurry(club)
    assert (waiting(club), post.to(invited)) == (set(), [])
    assert "Sending has failed" in admin.http.get("/club/").text
    failed = admin.http.get("/club/mail/").text.partition("Failed for good")[2]
    assert invited.name in failed
    assert "554 Try &lt;elsewhere&gt;" in failed
    admin.submit("/club/mail/", again="")
    assert (waiting(club), len(post.to(invited))) == (set(), 1)
    assert invited.name not in admin.http.get("/club/mail/").text


def test_discarding_spares_what_failed_after_the_page_was_drawn(club, post, admin, readers):
    host, *unknown = (readers.pop() for _ in range(3))
    pages = []
    for member in unknown:
        post.refusals[f"{member.name}@example.org"] = "550 Who?"
        host.create({"user": member.name})
        hurry(club)
        assert not waiting(club)
        pages.append(admin.http.get("/club/mail/").text)
    left = admin.submit("/club/mail/", discard=re.search(r'name="discard" value="([^"]+)', pages[0])[1]).text
    assert [f">{member.name}<" in left for member in unknown] == [False, True]


def test_a_message_id_is_not_used_again_when_the_database_goes_back(club, post, readers):
    host, invited = readers.pop(), readers.pop()
    for _ in range(2):
        # As a restore leaves it: the later rows are gone, and their ids are free.
        followed(club)
        sql(club, "DELETE FROM notices_notice")
        sql(club, "SELECT setval(pg_get_serial_sequence('notices_notice', 'id'), 1000)")
        host.create({"user": invited.name})
        hurry(club)
        assert not waiting(club)
    assert len({mail["Message-ID"] for mail in post.to(invited)}) == 2


@pytest.mark.thorough
def test_mail_that_is_on_its_way_when_the_worker_dies_is_sent_afterwards(club, post, readers):
    host, invited = readers.pop(), readers.pop()
    post.is_stuck, post.callers = True, 0
    host.create({"user": invited.name})
    hurry(club)
    eventually(lambda: post.callers)
    club.kill("jobs")
    post.is_stuck = False
    eventually(lambda: post.to(invited), seconds=120)


def test_a_rosters_invitation_is_mailed_once_and_its_link_claims_the_place(club, post, readers):
    head = readers.pop()
    league = League(head, [], name="Kings & <Queens>")
    for _ in range(2):
        upload(head, f"{league.route}roster/", b"name,email\nAnn O'Ash,invited@example.org\n")
    [mail] = eventually(lambda: post.at("invited@example.org"))
    assert mail["Subject"].endswith("Your place in Kings & <Queens>")
    assert mail.get_content().startswith("Hello Ann O'Ash,")
    eventually(lambda: not sql(club, "SELECT FROM accounts_letter WHERE claim_id IS NOT NULL"))
    club.visitor().sign_up("invited", page=re.search(r"http\S+", mail.get_content())[0])
    assert (league.get()["players"], len(post.at("invited@example.org"))) == (["invited"], 1)
