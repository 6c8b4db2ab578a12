"""Pushes, as a push service on loopback gets them."""

from datetime import timedelta
from io import BytesIO
from itertools import count
from threading import Event
from zipfile import ZipFile

import pytest
import time_machine
from django.utils import timezone

from tests.support.accounts import send_csrf, set_member
from tests.support.client import PASSWORD
from tests.support.in_process import sweep
from tests.support.push import encoded, push_service
from yonder.accounts.models import User
from yonder.notices import web_push
from yonder.notices.actions import devices, pushing
from yonder.notices.actions.notices import notify
from yonder.notices.models import Device, Notice
from yonder.notices.phrases import MatchNews
from yonder.web import limits

DAILY = {"days": 14}
numbers = count()


@pytest.fixture
def clock(club):
    """It stands still, so nothing is pushed until a test lets time pass."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def new_phone(clock, settings):
    settings.PUSH_HOSTS = ["127.0.0.1"]
    with push_service() as make:
        yield make
        devices.drop(Device.objects.all())  # before the port is given up


@pytest.fixture
def subscribe(new_phone):
    def add(client, phone=None):
        phone = phone or new_phone(client.get("push-key/").json()["key"])
        reply = client.post("devices/", **phone.subscription, name="Phone")
        assert reply.status_code == 201, reply.text
        phone.id = reply.json()["id"]
        return phone

    return add


@pytest.fixture
def wait(clock):
    def let_pass(**span):
        clock.shift(timedelta(**span) or pushing.DELAY)
        sweep()

    return let_pass


@pytest.fixture
def pair(club):
    return club.members(*(f"pushed{next(numbers)}" for _ in range(2)))


def browser_of(club, name):
    client = club.logged_in(name)
    send_csrf(client)
    return client


def tell(name, kind="turn", text="Chess", about=None):
    reader = User.objects.get(username=name).pk
    notify([reader], kind, f"key{next(numbers)}", MatchNews.TURN(match=text), "/leagues/", about)


def listed(client):
    return client.get("devices/").json()["results"]


def test_a_challenge_and_a_turn_reach_each_device_once(pair, subscribe, wait):
    one, other = pair
    phones = [subscribe(other), subscribe(other)]
    match = one.post(
        "matches/", game="drop-four", seats=[{"user": one.name}, {"user": other.name}], clock=DAILY
    )
    match = match.json()["id"]
    wait()
    assert other.post(f"matches/{match}/join/").is_success
    assert one.move(match, "a").is_success
    wait()
    other.act(match, "offer_pause")  # which has the match followed again
    wait()
    for phone in phones:
        challenge, turn = phone.pushes()
        assert challenge["text"].startswith(f"{one.name} challenges you to Drop Four")
        assert turn["text"] == f"It is your turn in Drop Four against {one.name}."
        assert [(push["path"], push["turns"]) for push in (challenge, turn)] == [
            (f"/matches/{match}/", 0),
            (f"/matches/{match}/", 1),
        ]
    assert [(one["service"], bool(one["pushed_at"])) for one in listed(other)] == [("127.0.0.1", True)] * 2
    assert other.post("notices/seen/").json()["turns"] == 1


def test_what_is_seen_or_answered_is_not_pushed(pair, subscribe, wait):
    one, other = pair
    phone = subscribe(other)
    seen, answered = (one.create(other, clock=DAILY) for _ in range(2))
    for match in seen, answered:
        assert one.move(match, "a").is_success
    other.post("notices/seen/", path=f"/matches/{seen}/")
    assert other.move(answered, "b").is_success
    wait()
    assert phone.posts == []


def test_a_time_that_has_passed_is_not_pushed(pair, subscribe, wait):
    phone = subscribe(pair[0])
    for minutes in 1, 3:
        tell(pair[0].name, "reminder", about=timezone.now() + timedelta(minutes=minutes))
    wait(minutes=2)
    assert [headers["TTL"] for headers, _ in phone.posts] == ["60"]


def test_the_preferences_hold_kind_by_kind_and_at_once(pair, subscribe, wait):
    reader = pair[0]
    phone = subscribe(reader)
    tell(reader.name, "turn")
    assert reader.patch("preferences/", off_by_push=["turn"], off_in_page=["fixture"]).is_success
    for kind in "turn", "fixture":
        tell(reader.name, kind, text="𝄞" * 5000)
    wait()
    assert phone.kinds() == ["fixture"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_device_is_dropped(pair, subscribe, wait, status):
    phone = subscribe(pair[0])
    phone.answer = lambda: status
    tell(pair[0].name)
    tell(pair[0].name)
    wait()
    assert (len(phone.posts), listed(pair[0])) == (1, [])
    assert not Notice.objects.filter(push_to__contains=[phone.id])


@pytest.mark.parametrize("status", [307, 429, 500])
def test_a_push_that_fails_is_tried_again_and_no_redirect_is_followed(pair, subscribe, wait, status):
    phone = subscribe(pair[0])
    phone.answer = lambda: status
    tell(pair[0].name)
    wait()
    assert (len(phone.posts), listed(pair[0])[0]["trouble"]) == (1, f"It answered with status {status}.")
    phone.answer = lambda: 201
    for _ in range(2):
        wait(seconds=11)
    assert (len(phone.posts), listed(pair[0])[0]["trouble"]) == (2, "")


def test_a_device_that_has_failed_for_a_week_is_dropped(pair, subscribe, wait):
    phone = subscribe(pair[0])
    phone.answer = lambda: 500
    for days, left in (6, 1), (8, 0):
        Device.objects.filter(pk=phone.id).update(failing_since=timezone.now() - timedelta(days=days))
        assert pair[0].post(f"devices/{phone.id}/test/").status_code == 204
        assert len(listed(pair[0])) == left


def test_slow_devices_hold_up_no_other_member_and_lock_no_row(club, pair, subscribe, wait):
    slow, quick = [subscribe(pair[0]) for _ in range(limits.DEVICES_A_MEMBER)], subscribe(pair[1])
    has_come, were_in_time = Event(), []

    def answer_slowly():
        were_in_time.append(has_come.wait(web_push.TIMEOUT - 1))
        return 201

    def answer_quickly():
        if len(quick.posts) == 2:  # which was chosen while the slow ones were under way
            with club.database() as database:
                for table in "notices_notice", "notices_device":
                    database.execute(f"SELECT FROM {table} FOR UPDATE NOWAIT")
            has_come.set()
        return 201

    for phone in slow:
        phone.answer = answer_slowly
    quick.answer = answer_quickly
    for reader in *pair, pair[1]:
        tell(reader.name)
    wait()
    assert were_in_time == [True] * len(slow)


def test_a_browser_that_logs_out_or_changes_accounts_gets_no_more(club, pair, subscribe, wait):
    one, other = pair
    leaving, changing, staying = browsers = [browser_of(club, one.name) for _ in range(3)]
    phones = [subscribe(browser) for browser in browsers]
    assert [device["is_this"] for device in listed(staying)] == [False, False, True]
    tell(one.name)
    leaving.submit("/accounts/", to="/accounts/logout/")
    club.logged_in(other.name)  # which gives them a password
    changing.log_in(other.name)
    wait()
    assert [len(phone.posts) for phone in phones] == [0, 0, 1]


def test_an_address_belongs_to_the_last_who_gave_it(pair, subscribe, wait):
    one, other = pair
    phone = subscribe(one)
    assert subscribe(one, phone).id == listed(one)[0]["id"]
    tell(one.name, "turn")
    subscribe(other, phone)
    tell(other.name, "result")
    wait()
    assert (phone.kinds(), listed(one)) == (["result"], [])


def test_a_new_password_ends_all_but_the_browser_that_set_it(club, pair, subscribe, wait):
    reader = pair[0]
    here, there = (browser_of(club, reader.name) for _ in range(2))
    phones = [subscribe(client) for client in (here, there, reader)]
    new = "another long password"
    here.submit("/accounts/password/", old_password=PASSWORD, new_password1=new, new_password2=new)
    tell(reader.name)
    wait()
    assert [len(phone.posts) for phone in phones] == [1, 0, 0]


def test_a_member_tests_and_removes_only_their_own_devices(pair, subscribe):
    one, other = pair
    phone = subscribe(one)
    for client, status in (other, 404), (one, 204):
        assert client.post(f"devices/{phone.id}/test/").status_code == status
        assert client.delete(f"devices/{phone.id}/").status_code == status
    assert (phone.kinds(), listed(one)) == (["test"], [])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("p256dh", encoded(b"\4" + bytes(64))),
        ("p256dh", "not base64!"),
        ("p256dh", "é"),
        ("auth", encoded(bytes(15))),
    ],
)
def test_a_bad_key_is_refused(pair, new_phone, key, value):
    subscription = new_phone().subscription
    subscription["keys"][key] = value
    assert pair[0].post("devices/", **subscription).json()["detail"].startswith(f"keys.{key}: ")


def test_only_an_admin_may_name_a_private_address(club, pair, new_phone, subscribe, settings, wait):
    reader, settings.PUSH_HOSTS = pair[0], []
    refused = reader.post("devices/", **new_phone().subscription)
    assert refused.json()["detail"] == "endpoint: It must be an https address on the public internet."
    set_member(club, reader.name, is_staff=True)
    phone = subscribe(reader)
    set_member(club, reader.name, is_staff=False)
    tell(reader.name)
    wait()
    assert (phone.posts, listed(reader)[0]["trouble"][:18]) == ([], "It was not called.")


def test_the_clubs_key_follows_from_its_secret_key_alone(settings):
    """If this changes, every club's subscriptions stop working."""
    settings.SECRET_KEY = "one"
    assert web_push.public_key().startswith("BB_JXYSE3ZdgCGhYArdDeXhR")
    settings.SECRET_KEY = "another"
    assert not web_push.public_key().startswith("BB_JXYSE3ZdgCGhYArdDeXhR")


def test_the_badge_leaves_out_an_untimed_game_against_a_bot(club):
    one, other = club.members("badged", "badging")
    counts = []
    for opponent, clock in ({"bot": 1}, None), ({"bot": 1}, DAILY), (other, None):
        one.create(opponent, clock=clock)
        counts.append(one.post("notices/seen/").json()["turns"])
    assert counts == [0, 1, 2]


def test_a_device_is_in_the_download_without_its_address_and_goes_with_the_account(club, pair, subscribe):
    phone = subscribe(pair[0])
    listed = ZipFile(BytesIO(pair[0].get("account/export/").content)).read("devices.jsonl").decode()
    assert ("Phone" in listed, phone.path in listed) == (True, False)
    assert "is erased" in club.logged_in(pair[0].name).submit("/accounts/erase/", password=PASSWORD).text
    assert not Device.objects.filter(pk=phone.id).exists()
