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

from tests.support.club import Club, eventually
from tests.support.events import Event


class PostOffice:
    def __init__(self):
        self.mails, self.refusals, self.is_stuck, self.callers = [], {}, False, 0

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.callers += 1
        while self.is_stuck:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.last_as_sent = envelope.content
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def open(self):
        self.server = Controller(self, "127.0.0.1", self.port)
        self.server.start()

    def to(self, member):
        return [mail for mail in self.mails if mail["To"] == f"{member.name}@example.org"]


@pytest.fixture(scope="module")
def post():
    office = PostOffice()
    with socket.create_server(("127.0.0.1", 0)) as free:
        office.port = free.getsockname()[1]
    office.open()
    yield office
    office.server.stop()


@pytest.fixture(scope="module")
def club(post, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("mailing")) as club:
        with socket.create_server(("127.0.0.1", 0)) as free:
            club.port = free.getsockname()[1]
        club.environment |= {"YONDER_SMTP_URL": f"smtp://127.0.0.1:{post.port}", "YONDER_URL": club.url}
        yield club.start()
        assert "Traceback" not in club.output()


@pytest.fixture(scope="module")
def readers(club):
    made = club.members(*(f"reader{number}" for number in range(13)))
    sql(club, "UPDATE accounts_user SET email = username || '@example.org', is_organiser = true")
    return made


def sql(club, query, *values):
    with club.database() as database:
        cursor = database.execute(query, values)
        return cursor.fetchall() if cursor.description else None


def followed(club):
    eventually(lambda: not sql(club, "SELECT 1 FROM records_match WHERE told_seq < seq"))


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


@pytest.mark.thorough
def test_a_password_is_reset_by_mail(club, post):
    member, visitor, phrase = club.visitor(), club.visitor(), "quite another phrase"
    member.sign_up("mailed", email="mailed@example.org")
    visitor.submit("/accounts/reset/", email="mailed@example.org")
    [mail] = eventually(lambda: post.to(member))
    visitor.submit(re.search(r"http\S+", mail.get_content())[0], new_password1=phrase, new_password2=phrase)
    assert visitor.http.get("/accounts/").status_code == 200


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
    matches = {member: host.create({"user": member.name}) for member in invited}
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
